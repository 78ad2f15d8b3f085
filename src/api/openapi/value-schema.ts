import { child, entriesAt, fieldsOf, type Place } from '../json-schema/place.ts';
import type { Schema } from '../schema.ts';
import type { Reader } from './reader.ts';

/** The place of the schema of a parameter or a header. Swagger writes its keywords on the parameter itself. */
export function schemaPlace(owner: Place): Place {
  const [[, holder] = ['', owner]] = entriesAt(owner, 'content');
  const schema = child(holder, 'schema');
  if (schema.json !== undefined && schema.json !== null) return schema;
  // There `required` is a flag of the parameter, and the examples are read as its notes.
  const {
    required: _required,
    example: _example,
    examples: _examples,
    'x-example': _other,
    ...keywords
  } = fieldsOf(holder);
  return { json: keywords, where: holder.where };
}

/** The schema of a parameter or a header, with the description and examples of its owner. */
export function valueSchema(owner: Place, reader: Reader): Schema {
  const { description, examples } = reader.notesOf(owner);
  const more = entriesAt(owner, 'content').flatMap(([, media]) => reader.notesOf(media).examples);
  return reader.schemas.annotated(schemaPlace(owner), { description, examples: [...examples, ...more] });
}
