import type { App } from '@/server/services/app';
import { countAttempt, uncountAttempt, type Limit } from '@/server/store/accounts/sign-in-attempts';

const WINDOW_SECONDS = 15 * 60;

/** The first is tight. The others are loose, so that one guesser cannot lock anyone else out. */
const MOST_FAILURES = { accountFromAddress: 5, address: 30, account: 100 };

export interface Attempt {
  email: string;
  address: string;
}

function limitsOn({ email, address }: Attempt): Limit[] {
  return [
    { email, address, most: MOST_FAILURES.accountFromAddress },
    { address, most: MOST_FAILURES.address },
    { email, most: MOST_FAILURES.account },
  ].map((limit) => ({ ...limit, seconds: WINDOW_SECONDS }));
}

/**
 * Zero if a guess at a password may go ahead; else how many seconds to wait. An attempt counts
 * from its start, or a burst would all get in.
 */
export function beginAttempt(app: App, attempt: Attempt): Promise<number> {
  return countAttempt(app.db, limitsOn(attempt));
}

export function attemptSucceeded(app: App, attempt: Attempt): Promise<void> {
  return uncountAttempt(app.db, limitsOn(attempt));
}
