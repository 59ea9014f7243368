// Usage: npx tsx bench/lost-fixes.ts REPOSITORY…
// Lists which of a project's newest commits would be said to take back a fix. No test runs.
import { basename } from 'node:path';
import { findLostFixes } from '@/server/code/bug-history/lost-fixes';
import { isProductCode } from '@/server/code/bug-history/read-edits';
import { claimsRevert } from '@/server/domain/reviews/claims';
import { shortCommit } from '@/server/domain/words';
import { listChanges } from '@/server/git/changes/list-changes';
import { openSnapshot } from '@/server/git/files/snapshot';
import { listCommits, type LoggedCommit } from '@/server/git/history/list-commits';
import { startLauncher } from '@/server/platform/launcher/launcher';

const COMMITS = 200;

async function lostBy(repo: string, { id, parent }: LoggedCommit): Promise<LoggedCommit[]> {
  const [before, after] = [openSnapshot(repo, parent), openSnapshot(repo, id)];
  const files = (await listChanges(repo, { base: parent, head: id }))
    .filter(({ kind, path }) => kind === 'modified' && isProductCode(path))
    .map(async ({ path }) => ({
      path,
      was: (await before.read(path)) ?? '',
      is: (await after.read(path)) ?? '',
    }));
  return [...(await findLostFixes(repo, parent, await Promise.all(files))).values()];
}

const stopLauncher = startLauncher();
for (const repo of process.argv.slice(2)) {
  const commits = await listCommits(repo, 'HEAD', COMMITS);
  let flagged = 0;
  for (const commit of commits.filter(({ subject }) => !claimsRevert(subject))) {
    const [fix] = await lostBy(repo, commit);
    if (!fix) continue;
    flagged += 1;
    console.log(
      `${shortCommit(commit.id)} ${commit.subject}\n  takes back ${shortCommit(fix.id)} ${fix.subject}`,
    );
  }
  console.log(
    `${basename(repo)} at ${shortCommit(commits[0]?.id ?? '')}: ${flagged} of ${commits.length}`,
  );
}
await stopLauncher();
