// Usage: npx tsx bench/merged-fixes.ts [--reasons] [--prove N --setup LINE --check LINE] REPOSITORY...
// Replays the bug fixes that a project merged through the proof. docs/performance.md has the method.
import { statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import type { WorkContext } from '@/server/agents/work-context';
import { allowancesAfter, OBJECTION_KINDS, type Allowance } from '@/server/domain/runs/objections';
import { count, shortCommit } from '@/server/domain/words';
import type { AttemptResult, FixJob } from '@/server/fixers/fix-job';
import { verifyFix } from '@/server/fixers/verify/verify-fix';
import { patchBetween } from '@/server/git/patches/patches';
import { git } from '@/server/git/run-git';
import { startLauncher } from '@/server/platform/launcher/launcher';
import { isolateEnvironment } from '@/testing/environment';
import { modelFinding, tasksFor } from '@/testing/fix-attempts';
import { tempFolder } from '@/testing/temp-folder';
import { workContext } from '@/testing/work-context';
import { bringsTest, fixesOf, type MergedFix } from './support/merged-fixes';

const ALLOW_ALL = allowancesAfter([], {
  by: 'benchmark',
  allow: OBJECTION_KINDS.filter((kind) => kind !== 'failing_check'),
  hasNewGuidance: false,
});

function jobFor({ base, flagged }: MergedFix, allowances: Allowance[]): FixJob {
  const line = Math.max(1, flagged.hunks[0]?.oldStart ?? 1);
  return {
    reviewed: { base, head: base },
    intent: null,
    oldFailures: [],
    start: base,
    attempt: 1,
    tasks: tasksFor([modelFinding({ file: flagged.path, lines: [line, line] })]),
    kept: { patch: new Uint8Array(), tasks: [] },
    unapproved: [],
    dismissed: [],
    earlier: [],
    guidance: null,
    allowances,
  };
}

async function verify(
  context: WorkContext,
  fix: MergedFix,
  allowed: Allowance[],
): Promise<AttemptResult> {
  const job = jobFor(fix, allowed);
  const patch = await patchBetween(context.repo, fix.base, fix.head);
  const taskIds = job.tasks.map(({ id }) => id);
  return verifyFix(context, job, [{ taskIds, fixer: 'maintainer', patch, note: '', error: null }]);
}

const { values, positionals } = parseArgs({
  options: {
    reasons: { type: 'boolean' },
    prove: { type: 'string' },
    setup: { type: 'string', multiple: true, default: [] },
    check: { type: 'string' },
  },
  allowPositionals: true,
});

function explain({ head, subject }: MergedFix, reasons: string[]): void {
  if (values.reasons) console.log([`${shortCommit(head)} ${subject}`, ...reasons].join('\n    '));
}

async function replay(repo: string): Promise<string> {
  const context = workContext(repo);
  let [all, unasked, allowed] = [0, 0, 0];
  for await (const fix of fixesOf(repo)) {
    all += 1;
    const { outcome, reasons } = await verify(context, fix, []);
    if (outcome === 'accepted') unasked += 1;
    else if ((await verify(context, fix, ALLOW_ALL)).outcome === 'accepted') allowed += 1;
    if (outcome !== 'accepted') explain(fix, reasons);
  }
  return `of ${all}, ${unasked} accepted with no question and ${unasked + allowed} once allowed`;
}

async function prove(repo: string, wanted: number): Promise<string> {
  const [home, counter] = [tempFolder(), join(tempFolder(), 'runs')];
  // The hooks' folder leads PATH, and holds the choice of tests: null for the whole suite.
  const tally = `grep -qx null "\${PATH%%/bin:*}/selection.json" && printf . >> ${counter}`;
  const config = { setup: values.setup, checks: [`${tally}; ${values.check}`] };
  let [all, proven, mostRuns] = [0, 0, 0];
  for await (const fix of fixesOf(repo)) {
    if (!(await bringsTest(repo, fix))) continue;
    writeFileSync(counter, '');
    const context = workContext(repo, { config, home, env: process.env });
    const { proof, reasons } = await verify(context, fix, ALLOW_ALL);
    const runs = statSync(counter).size;
    console.log(
      `${shortCommit(fix.head)} ${proof.level}, ${count(runs, 'run')} of the whole suite`,
    );
    const redGreen = proof.gates.filter(({ name }) => name === 'red_green');
    explain(fix, [...reasons, ...redGreen.map(({ summary }) => summary)]);
    if (proof.level === 'proven') proven += 1;
    mostRuns = Math.max(mostRuns, runs);
    if ((all += 1) === wanted) break;
  }
  return `of ${all}, ${proven} proven, with at most ${count(mostRuns, 'run')} of the whole suite`;
}

isolateEnvironment();
const stopLauncher = startLauncher();
for (const repo of positionals) {
  const head = shortCommit(await git(repo, ['rev-parse', 'HEAD']));
  const result = await (values.prove ? prove(repo, Number(values.prove)) : replay(repo));
  console.log(`${basename(repo)} at ${head}: ${result}`);
}
await stopLauncher();
