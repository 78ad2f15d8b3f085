import type { Endpoint } from '../api/endpoints.ts';
import { kindOf } from '../api/media-type.ts';
import { shortened } from '../api/words.ts';
import type { Objection } from '../scenario/guard/guard.ts';
import type { Visit } from '../scenario/visit.ts';
import type { Random } from '../values/random.ts';
import { type Field, inputTree } from './field.ts';
import type { Plan } from './plan.ts';
import { Preparations } from './preparations.ts';
import { Refusals } from './refusals.ts';
import { Tally, weightOf } from './tally.ts';
import type { Source } from './sources.ts';

/** The operation's inputs with the body in one media type. */
export interface Form {
  readonly root: Field;
  /** Undefined for the operation's first. */
  readonly mediaType: string | undefined;
  readonly tally: Tally;
}

const MOST_REASONS = 20;

/** All that is known about one operation. */
export class Profile {
  /** Counts every request, by status; zero stands for no answer. */
  readonly statuses = new Map<number, number>();
  requests = 0;
  successes = 0;
  /** How long a call that gets anywhere takes, in milliseconds; zero in a run that must not read the clock. */
  duration = 0;
  /** Calls that were meant to succeed, and how many of them were not sent because of their target. */
  attempts = 0;
  objections = 0;
  lastObjection: Objection['reason'] | undefined;
  /** Whether a call that is meant to succeed does. */
  readonly viability = new Tally(0.6);
  /** For an operation that can create its item: whether it works on a new address. */
  readonly onNew = new Tally(0.5);
  readonly acceptedPlans: Plan[] = [];
  /** The refused plan that got furthest lately, with the fields that its refusal named. */
  nearMiss: { readonly plan: Plan; readonly named: ReadonlySet<Field>; progress: number } | undefined;
  readonly preparations = new Preparations();
  readonly refusals: Refusals;
  readonly #denials = new Map<string, Tally>();
  readonly #reasons = new Map<string, { status: number; message: string; count: number }>();
  #forms: Form[] | undefined;

  constructor(
    readonly endpoint: Endpoint,
    addSources: (field: Field, sources: Source[]) => void,
  ) {
    this.refusals = new Refusals(addSources);
  }

  get forms(): readonly Form[] {
    const { operation } = this.endpoint;
    const contents = operation.body?.contents.slice(0, 6) ?? [undefined];
    this.#forms ??= contents.map((content, index) => ({
      root: inputTree(operation, content?.schema),
      mediaType: index === 0 ? undefined : content?.mediaType,
      tally: new Tally(index === 0 ? 1 : kindOf(content?.mediaType ?? '') === 'text' ? 0.05 : 0.15),
    }));
    return this.#forms;
  }

  /** The answer that calls meant to succeed got most often. */
  get usualRefusal(): { readonly status: number; readonly message: string } | undefined {
    return [...this.#reasons.values()].sort((one, other) => other.count - one.count)[0];
  }

  chooseForm(random: Random): Form {
    const { forms } = this;
    return (forms.length === 1 ? forms[0] : random.weighted(forms, weightOf)) as Form;
  }

  /** How well the user is let in, as opposed to denied. */
  admission(user: string): Tally {
    const tally = this.#denials.get(user) ?? new Tally(0.9);
    this.#denials.set(user, tally);
    return tally;
  }

  count(visit: Visit, isTimed: boolean): void {
    this.requests++;
    this.statuses.set(visit.status, (this.statuses.get(visit.status) ?? 0) + 1);
    if (visit.succeeded) this.successes++;
    const isTypical = visit.succeeded || visit.status === 0 || this.successes === 0;
    if (isTimed && isTypical)
      this.duration += (visit.exchange.duration - this.duration) / Math.min(this.successes + 1, 8);
  }

  noteReason(status: number, message: string): void {
    const key = `${status} ${message.replace(/\d+/g, '').slice(0, 24)}`;
    const reason = this.#reasons.get(key) ?? { status, message: shortened(message, 200), count: 0 };
    // Later answers count for more, since earlier complaints have been dealt with.
    for (const older of this.#reasons.values()) older.count *= 0.9;
    // A 404 may only mean that a guessed id was wrong, so any other answer says more.
    reason.count += status === 404 ? 0.2 : 1;
    if (this.#reasons.size < MOST_REASONS) this.#reasons.set(key, reason);
  }
}
