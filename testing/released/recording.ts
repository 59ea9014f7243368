import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Where the repositories were when the release worked on them. */
export const RECORDED_IN = '/tmp/fixpoint-released';

export const ACCOUNT = { email: 'admin@example.com', password: 'only-for-the-recording' };

/** A file that release 0.1.0 wrote. Never edit one, or record it again, to make a test pass. */
export function releasedPath(name: string) {
  return join(import.meta.dirname, '0.1.0', name);
}

export function releasedText(name: string) {
  return readFileSync(releasedPath(name), 'utf8');
}
