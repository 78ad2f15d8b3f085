import type { Profile } from '../../learn/profile.ts';
import type { Session } from '../session.ts';

/** One way to spend a turn on an operation. An instance serves one search, and may keep notes on each operation. */
export interface Strategy {
  /** How promising it is now, against the other strategies; zero when it does not apply. */
  appeal(profile: Profile, session: Session): number;
  play(profile: Profile, session: Session): Promise<unknown>;
}
