import { openSource } from '@/server/code/code-file';
import { declaresTests } from '@/server/code/tests/list-tests';
import { isTestPath } from '@/server/code/tests/test-paths';
import type { ChangedFile } from '@/server/domain/reviews/change';
import type { ReviewType } from '@/server/domain/reviews/review-type';
import { isProse } from '@/server/reviewers/change/prose';
import type { Session } from '@/server/reviewers/review-session';

/** The one reviewer that needs a file's diff. Null where both do, as for a test's helpers. */
async function readerOf({ change }: Session, file: ChangedFile): Promise<ReviewType | null> {
  const paths = [file.path, file.oldPath ?? file.path];
  if (paths.every(isProse)) return 'value';
  const source = paths.every(isTestPath) && (await openSource(change.head, file.path));
  return source && (await declaresTests(source)) ? 'test' : null;
}

/**
 * The files whose diffs a reviewer's models get. Tests are left to the test reviewer and prose to
 * the value reviewer, if that one runs. Silence about a file ends its findings, so a reviewer
 * keeps each file in which it has one.
 */
export async function ownFiles(session: Session, type: ReviewType): Promise<ChangedFile[]> {
  const { change, history, reviewers = [] } = session;
  const watched = new Set(
    history
      .filter(({ reviewType, origin }) => reviewType === type && origin.kind === 'model')
      .map(({ file }) => file),
  );
  const readers = await Promise.all(change.files.map((file) => readerOf(session, file)));
  const own = change.files.filter(({ path }, at) => {
    const reader = readers[at];
    return !reader || reader === type || !reviewers.includes(reader) || watched.has(path);
  });
  // A change of tests alone may still fall short of its task.
  return own.length > 0 ? own : change.files;
}
