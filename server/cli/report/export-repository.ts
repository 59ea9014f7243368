import { resolve } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import { count } from '@/server/domain/words';
import { exportBranches } from '@/server/services/export/export-branches';
import { repositoryIdOf } from '@/server/cli/input/name-repository';
import { print, tell } from '@/server/cli/output';
import type { Session } from '@/server/cli/session/session';

const PROGRESS_MS = 1000;

/** Writes every branch of a repository into `out`, and tells how far it has come. */
export async function exportRepository(
  session: Session,
  { repo, out }: { repo: string; out: string },
): Promise<void> {
  const { reviews } = session.api;
  const repositoryId = await repositoryIdOf(session, repo);
  const branches = await reviews.branches.query({ repositoryId });
  const total = branches.reduce((sum, branch) => sum + branch.reviews, 0);
  if (total === 0) {
    const remedy = 'Check --repo, and that this is the data folder or server that reviewed it.';
    throw new FixpointError('not_found', `The repository "${repo}" has no reviews. ${remedy}`);
  }

  tell(`Exporting ${count(total, 'review')} of ${count(branches.length, 'branch', 'branches')}…`);
  let [written, toldAt] = [0, Date.now()];
  await exportBranches({
    branches,
    out: resolve(out),
    readFirstPage: (branch) => reviews.firstPage.query({ repositoryId, branch }),
    readPage: (page) => reviews.page.query(page),
    onWritten(amount) {
      written += amount;
      if (Date.now() - toldAt < PROGRESS_MS) return;
      toldAt = Date.now();
      tell(`${count(written, 'review')} (${Math.min(100, Math.floor((100 * written) / total))}%)`);
    },
    onIndexing: () => tell('Writing the index…'),
  });
  print(`Exported ${count(written, 'review')} to ${resolve(out)}`);
}
