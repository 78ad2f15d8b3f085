import type { Endpoint } from '../../api/endpoints.ts';
import { childPointer } from '../../api/pointer.ts';
import { addressOf } from '../../api/resources.ts';
import { onlyLooks } from '../../api/roles.ts';
import type { User } from '../../http/auth/user.ts';
import type { Fixture } from '../fixtures.ts';
import { type Leaf, leavesOf } from '../leaves.ts';
import { namesSomethingNew } from '../proof-of-creation.ts';
import type { Trace } from '../trace.ts';
import type { Filled } from '../visit.ts';
import { foreignStop } from './foreign-stop.ts';
import { changesSignIn, locksOut, mayBeOwnCredential, takesPassword } from './lockout.ts';
import { mayName } from './may-name.ts';
import { referentOf } from './referents.ts';
import { type Terrain, topResource } from './terrain.ts';

/** Why a call was not sent. */
export interface Objection {
  readonly reason: 'unsafe' | 'lock-out' | 'unresolved';
  /** The input at fault, where it is one input. */
  readonly pointer?: string;
}

export interface Safety {
  readonly disposable: boolean;
  readonly fixtures: readonly Fixture[];
}

/** Stands before every write, and keeps it off what was there before the run and off the run's own account. */
export class Guard {
  constructor(
    readonly disposable: boolean,
    readonly terrain: Terrain,
  ) {}

  /** The objection that holds whatever the input. */
  standingObjection(endpoint: Endpoint, user: User): Objection | undefined {
    if (locksOut(endpoint, user)) return { reason: 'lock-out' };
    if (this.disposable || !needsTargetInInputs(endpoint)) return undefined;
    const { body, parameters } = endpoint.operation;
    const pointers = [
      ...[...(body?.contents[0]?.schema.properties.keys() ?? [])].map((name) => childPointer('/body', name)),
      ...parameters.map((parameter) => childPointer(`/${parameter.in}`, parameter.name)),
    ];
    const namesTarget = pointers.some((pointer) => referentOf(endpoint, pointer)?.kind === 'own-id');
    return namesTarget ? undefined : { reason: 'unsafe' };
  }

  async objection(call: Filled, trace: Trace, user: User): Promise<Objection | undefined> {
    const { endpoint } = call;
    const { disposable, terrain } = this;
    const standing = this.standingObjection(endpoint, user);
    if (standing || (disposable && !user.hasCredentials)) return standing;
    const isLook = endpoint.role === 'read' && onlyLooks(endpoint.operation, endpoint.route);
    if (isLook && !takesPassword(endpoint)) return undefined;

    const leaves = leavesSent(call);
    // With its wire form changed, the server may never see the input that names the target.
    const hasTarget =
      call.step.call.override === undefined && leaves.some((leaf) => this.#isOwnTarget(leaf, endpoint, trace));
    const isAimless = needsTargetInInputs(endpoint) && !hasTarget;
    const signIn = isAimless && user.hasCredentials && leaves.find(({ pointer }) => changesSignIn(endpoint, pointer));
    if (signIn) return { reason: 'lock-out', pointer: signIn.pointer };
    // On a throwaway instance the rules still hold for logins, accounts and tokens, one of which is the run's own.
    const outermost = endpoint.route.stops[0]?.resource ?? topResource(endpoint.nouns, terrain);
    const isLogin = endpoint.role !== 'create' && takesPassword(endpoint) && endpoint.route.stops.length === 0;
    if (disposable && !isLogin && !(outermost && mayBeOwnCredential(outermost))) return undefined;

    const reason = disposable ? 'lock-out' : 'unsafe';
    const isPathFree = isLook || (disposable && endpoint.role === 'create');
    const stop = isPathFree ? undefined : await foreignStop(call, trace, terrain);
    if (stop) return { reason, pointer: childPointer('/path', endpoint.route.parameters[stop.end - 1]?.name ?? '') };
    for (const leaf of leaves) {
      const referent = referentOf(endpoint, leaf.pointer);
      if (referent === undefined || (disposable && referent.kind !== (isLogin ? 'person' : 'own-id'))) continue;
      if (!(await mayName(referent, leaf, call, trace, terrain))) return { reason, pointer: leaf.pointer };
    }
    if (disposable) return undefined;
    if (isAimless) return { reason };
    const mayOverwrite = terrain.isUpsert(endpoint) && !namesSomethingNew(call, trace);
    return mayOverwrite ? { reason, pointer: leaves.find(({ value }) => !trace.isMadeUp(value))?.pointer } : undefined;
  }

  #isOwnTarget({ pointer, value }: Leaf, endpoint: Endpoint, trace: Trace): boolean {
    const referent = pointer.split('/').length === 3 ? referentOf(endpoint, pointer) : undefined;
    if (referent?.kind !== 'own-id') return false;
    const resource = topResource(referent.nouns, this.terrain);
    return resource ? trace.holdings.has(addressOf(resource, [value])) : trace.hasCreated(referent.nouns, [value]);
  }
}

function leavesSent({ inputs, step }: Filled): Leaf[] {
  const rawQuery = step.call.override?.rawQuery;
  const appended = rawQuery === undefined ? [] : leavesOf({ query: Object.fromEntries(new URLSearchParams(rawQuery)) });
  return [...leavesOf(inputs).filter(({ pointer }) => !pointer.startsWith('/path/')), ...appended];
}

/** A change with no id in its path is a bulk change, unless an input names the one thing that it is for. */
function needsTargetInInputs({ role, route }: Endpoint): boolean {
  return role !== 'read' && role !== 'create' && route.stops.length === 0;
}
