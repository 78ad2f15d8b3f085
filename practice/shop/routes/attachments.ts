import { MULTIPART_TYPE } from '../../router/body.ts';
import { refusals, refuse } from '../../router/refusal.ts';
import type { Call, Route } from '../../router/route.ts';
import { BINARY, INT32, named, object, STRING, text } from '../../router/schema.ts';
import { findOwnProduct, findProduct } from '../access.ts';
import { PRODUCT_TEMPLATE } from '../addresses.ts';
import type { Database } from '../database.ts';

const MAX_NAME_LENGTH = 255;
// A file takes the room of one row for each of these.
const ROW_BYTES = 2048;
const BYTES_TYPE = 'application/octet-stream';
const ATTACHMENT = named('Attachment', object({ id: INT32, productId: INT32, fileName: STRING, size: INT32 }));
const FILE_NAME = { ...text(1, MAX_NAME_LENGTH), description: 'Replaces the name that the file was sent under' };

export function attachmentRoutes(db: Database): Route[] {
  return [
    {
      operation: `POST ${PRODUCT_TEMPLATE}/attachments`,
      operationId: 'uploadAttachment',
      summary: 'Attach a file, such as a photo or a manual, to a product',
      body: { mediaType: MULTIPART_TYPE, schema: object({ file: BINARY }, { fileName: FILE_NAME }) },
      responses: { 201: { description: 'The new attachment', schema: ATTACHMENT }, ...refusals(403, 422) },
      handle(call: Call<{ fileName?: string }>) {
        const product = findOwnProduct(db, call);
        const { name, bytes } = call.files.get('file') ?? refuse(422, 'The part "file" must have a filename');
        if (bytes.length === 0) {
          if (!call.planted('empty-upload')) refuse(422, 'The file is empty');
          throw new RangeError('Attempt to access memory outside buffer bounds');
        }
        if (name.length > MAX_NAME_LENGTH) refuse(422, 'The name of the file is too long');
        const ids = { id: db.attachments.nextSerial(), productId: product.id };
        const fileName = call.body.fileName ?? name;
        db.attachments.add({ ...ids, bytes }, Math.ceil(bytes.length / ROW_BYTES));
        product.attachmentCount++;
        return { status: 201, body: { ...ids, fileName, size: bytes.length } };
      },
    },
    {
      operation: `GET ${PRODUCT_TEMPLATE}/attachments/{attachmentId}`,
      operationId: 'downloadAttachment',
      summary: 'Download an attachment',
      public: true,
      responses: { 200: { description: 'The file', mediaType: BYTES_TYPE, schema: BINARY } },
      handle(call) {
        const attachment = db.attachments.get(call.path.attachmentId);
        if (attachment?.productId !== findProduct(db, call).id) refuse(404, 'Attachment not found');
        return { status: 200, mediaType: BYTES_TYPE, body: attachment.bytes };
      },
    },
  ];
}
