import type { Field } from './field.ts';

/** A rule between sibling inputs that the schema leaves out. */
export interface Rule {
  /** `requires`: the first needs the others. `ordered`: the first is the smaller. */
  readonly kind: 'requires' | 'at-most-one' | 'at-least-one' | 'exactly-one' | 'all-or-none' | 'ordered' | 'equal';
  readonly fields: readonly Field[];
}

const PHRASES: readonly (readonly [RegExp, Rule['kind'] | 'required-by' | 'reversed'])[] = [
  [/exactly one|one and only one|but not both/, 'exactly-one'],
  [
    /only one|at most one|mutually exclusive|not (be )?(used|combined|given|specified|set|provided)|not both|both .* (not|cannot)|(cannot|can't|not) .* (both|together|same time)|conflicts with|incompatible/,
    'at-most-one',
  ],
  [/at least one|either|one of .* (required|must)|neither/, 'at-least-one'],
  [/together|all or none|both/, 'all-or-none'],
  [/(required|needed|mandatory|must be \w+) (when|if|with|for|by)/, 'required-by'],
  [/require|needs|depends on|without|only .* (when|if|with)|^(when|if) /, 'requires'],
  [
    /not (be )?(after|later|greater|exceed|more|above)|(?<!not (be )?)(before|earlier|less than|smaller|lower)|<=?/,
    'ordered',
  ],
  [/before|earlier|less than|after|later|greater|larger|higher|>=?/, 'reversed'],
  [/match|same as|equal/, 'equal'],
];

/** The rule that a message states about the fields that it names, in the order in which it names them. */
export function ruleIn(message: string, fields: readonly Field[]): Rule | undefined {
  const kind = PHRASES.find(([phrase]) => phrase.test(message.toLowerCase()))?.[1];
  if (kind === undefined || fields.length < 2) return undefined;
  if (kind === 'required-by') return { kind: 'requires', fields: fields.toReversed() };
  return kind === 'reversed' ? { kind: 'ordered', fields: fields.toReversed() } : { kind, fields };
}

/** Adds to and takes from the chosen fields until the rule holds. `pick` chooses among equals. */
export function obey(
  { kind, fields }: Rule,
  chosen: Set<Field>,
  pick: (fields: readonly Field[]) => Field | undefined,
): void {
  const present = fields.filter((field) => chosen.has(field));
  const needsAll =
    kind === 'requires'
      ? chosen.has(fields[0] as Field)
      : (kind === 'all-or-none' || kind === 'equal') && present.length > 0;
  if (needsAll) for (const field of fields) chosen.add(field);
  if (present.length === 0 && (kind === 'at-least-one' || kind === 'exactly-one')) chosen.add(pick(fields) as Field);
  if (present.length > 1 && (kind === 'at-most-one' || kind === 'exactly-one')) {
    const kept = pick(present);
    for (const field of present) if (field !== kept) chosen.delete(field);
  }
}
