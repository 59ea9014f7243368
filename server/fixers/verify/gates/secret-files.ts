import { posix } from 'node:path';
import { SECRET_RULE } from '@/server/domain/findings/finding';
import type { FixTask } from '@/server/fixers/fix-job';

const SECRETS_FILE =
  /^(\.env(\..+)?|id_\w+|.+\.(env|pem|key)|(credentials|secrets?)\.(json|ya?ml))$/;
const COMPANION = /^(\.gitignore|\.env\.(example|sample|template))$/;

function isAboutSecret({ finding: { origin } }: FixTask): boolean {
  return origin.kind === 'rule' && origin.rule === SECRET_RULE;
}

/** A file that holds nothing but secrets is mended by taking it out of the repository. */
export function isCommittedSecrets(tasksOnIt: FixTask[], path: string): boolean {
  return tasksOnIt.every(isAboutSecret) && SECRETS_FILE.test(posix.basename(path));
}

/** Moving a secret to the environment goes with listing its name, and ignoring its file. */
export function goesWithSecret(tasks: FixTask[], path: string): boolean {
  return tasks.some(isAboutSecret) && COMPANION.test(posix.basename(path));
}
