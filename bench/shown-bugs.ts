// Usage: npx tsx bench/shown-bugs.ts (--fixes N | --ordinary N) [--setup LINE] --check LINE REPOSITORY
// Reviews a project's real history by running its tests, with no model. docs/performance.md has the method.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { isTestPath } from '@/server/code/tests/test-paths';
import { blocks } from '@/server/domain/findings/eligibility';
import { locationOf, type TrackedFinding } from '@/server/domain/findings/finding';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { shortCommit } from '@/server/domain/words';
import { commitTree } from '@/server/git/patches/commit-tree';
import { takeFiles, treeOf } from '@/server/git/patches/patches';
import { git } from '@/server/git/run-git';
import { startLauncher } from '@/server/platform/launcher/launcher';
import { reviewChange } from '@/server/reviewers/review-change';
import { isolateEnvironment } from '@/testing/environment';
import { tempFolder } from '@/testing/temp-folder';
import { memoryCache, workContext } from '@/testing/work-context';
import { percentile } from './support/figures';
import { bringsTest, fixesOf } from './support/merged-fixes';

const { values, positionals } = parseArgs({
  options: {
    fixes: { type: 'string' },
    ordinary: { type: 'string' },
    setup: { type: 'string', multiple: true, default: [] },
    check: { type: 'string', default: 'npm test' },
  },
  allowPositionals: true,
});
const [repo = '.'] = positionals;
const shared = { cache: memoryCache(), home: tempFolder() };

/** The findings that were shown. Null where the tests could not run. */
async function review(base: string, head: string): Promise<TrackedFinding[] | null> {
  // A surviving mutant would count as a report by luck.
  const run_tests = {
    ...DEFAULT_CONFIG.run_tests,
    enabled: true,
    ...(values.fixes && { max_mutants: 0 }),
  };
  const config = { setup: values.setup, checks: [values.check], run_tests };
  const context = workContext(repo, { ...shared, config, env: process.env });
  const request = { base, head, intent: null, attachments: [], external: [] };
  const { reviewers } = await reviewChange(context, {
    ...request,
    reviewers: ['test'],
    history: async () => [],
  });
  const [outcome] = reviewers;
  return outcome?.status === 'completed'
    ? outcome.report.findings.filter(({ demonstration }) => demonstration)
    : null;
}

function kindsOf(findings: TrackedFinding[] | null): string[] {
  return findings?.flatMap(({ demonstration }) => demonstration?.kind ?? []) ?? [];
}

async function replayFixes(wanted: number): Promise<string> {
  const tally = { all: 0, untested: 0, wronglyUntested: 0, putBack: 0, unrunnable: 0 };
  const commit = (tree: string, parent: string, message: string): Promise<string> =>
    commitTree(repo, { tree, parent, message, date: new Date(0) });
  for await (const fix of fixesOf(repo)) {
    if (!(await bringsTest(repo, fix))) continue;
    const { base, head, subject } = fix;
    const merged = await review(base, head);
    if (!merged) {
      tally.unrunnable += 1;
      continue;
    }
    const untested = kindsOf(
      await review(
        base,
        await commit(await takeFiles(repo, head, base, isTestPath), base, subject),
      ),
    );
    const putBack = kindsOf(
      await review(head, await commit(await treeOf(repo, base), head, 'Tidy up')),
    );
    console.log(
      `${shortCommit(head)} merged [${kindsOf(merged).join()}] no test [${untested.join()}] put back [${putBack.join()}] ${subject}`,
    );
    tally.untested += Number(untested.length > 0);
    tally.wronglyUntested += Number(kindsOf(merged).includes('untested_change'));
    tally.putBack += Number(putBack.length > 0);
    if ((tally.all += 1) === wanted) break;
  }
  return `of ${tally.all} fixes, ${tally.untested} reported without their test, ${tally.wronglyUntested} called untested as merged, ${tally.putBack} reported when put back; ${tally.unrunnable} more could not run`;
}

async function replayOrdinary(wanted: number): Promise<string> {
  const log = await git(repo, [
    'log',
    '--no-merges',
    '--min-parents=1',
    `-${wanted}`,
    '--format=%H %P %s',
  ]);
  const counts: number[] = [];
  let blocked = 0;
  for (const [head = '', base = '', ...words] of log.split('\n').map((line) => line.split(' '))) {
    const findings = await review(base, head);
    console.log(`${shortCommit(head)} ${words.join(' ')}${findings ? '' : ' (could not run)'}`);
    for (const finding of findings ?? []) {
      console.log(`    ${finding.priority} ${locationOf(finding)} ${finding.title}`);
      if (finding.demonstration?.kind === 'mutant')
        console.log(finding.demonstration.patch?.match(/^[-+](?![-+]{2}).*/gm)?.join('\n'));
    }
    counts.push(findings?.length ?? 0);
    if (!findings || findings.some((finding) => blocks(finding, DEFAULT_CONFIG))) blocked += 1;
  }
  return `of ${counts.length} commits, ${blocked} blocked or failed; findings: median ${percentile(counts, 0.5)}, in all ${counts.reduce((a, b) => a + b, 0)}`;
}

isolateEnvironment();
const stopLauncher = startLauncher();
const result = await (values.fixes
  ? replayFixes(Number(values.fixes))
  : replayOrdinary(Number(values.ordinary)));
console.log(
  `${basename(repo)} at ${shortCommit(await git(repo, ['rev-parse', 'HEAD']))}: ${result}`,
);
await stopLauncher();
