import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { WorkContext } from '@/server/agents/work-context';
import { blocks } from '@/server/domain/findings/eligibility';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { taskTextFor } from '@/server/domain/findings/task';
import type { Proof } from '@/server/domain/runs/proof';
import type { AttemptResult, FixJob, FixTask } from '@/server/fixers/fix-job';
import { proposeFix } from '@/server/fixers/propose/propose-fix';
import { verifyFix } from '@/server/fixers/verify/verify-fix';
import { sha256 } from '@/server/platform/hash';
import { reviewChange } from '@/server/reviewers/review-change';
import { TestRepository, type Files } from './repository';
import { workContext, type ContextOptions } from './work-context';

/** A finding as a model would report it. */
export function modelFinding(fields: Partial<FindingDraft>): FindingDraft {
  return {
    reviewType: 'value',
    category: 'business_logic_error',
    priority: 'P1',
    confidence: 90,
    file: null,
    lines: null,
    title: 'The result is wrong',
    description: 'The code computes the wrong result.',
    suggestion: 'Compute the right one.',
    evidence: null,
    traces: [],
    origin: { kind: 'model', model: 'claude-opus-5-5' },
    ...fields,
  };
}

export function tasksFor(findings: FindingDraft[]): FixTask[] {
  return findings.map((finding, index) => ({
    id: `TASK-${101 + index}`,
    ...taskTextFor(finding),
    finding,
  }));
}

export async function blockingFindings(repo: TestRepository, range: FixJob['reviewed']) {
  const context = workContext(repo.path);
  const nothing = { intent: null, attachments: [], history: async () => [], external: [] };
  const outcome = await reviewChange(context, {
    ...range,
    ...nothing,
    reviewers: ['test', 'value'],
  });
  return outcome.reviewers
    .flatMap((reviewer) => ('report' in reviewer ? reviewer.report.findings : []))
    .filter((finding) => blocks(finding, context.config))
    .toSorted((a, b) => a.file!.localeCompare(b.file!) || a.lines![0] - b.lines![0]);
}

export function firstJob(reviewed: FixJob['reviewed'], findings: FindingDraft[]): FixJob {
  return {
    reviewed,
    intent: null,
    oldFailures: [],
    start: reviewed.head,
    attempt: 1,
    tasks: tasksFor(findings),
    kept: { patch: new Uint8Array(), tasks: [] },
    unapproved: [],
    dismissed: [],
    earlier: [],
    guidance: null,
    allowances: [],
  };
}

/** A branch and its first fix job: for the given findings, else for what the analysers find. */
export async function faultyBranch(main: Files, change: Files, findings?: FindingDraft[]) {
  const repo = new TestRepository(main);
  const reviewed = repo.branch('feature', change);
  return { repo, job: firstJob(reviewed, findings ?? (await blockingFindings(repo, reviewed))) };
}

export type FaultyBranch = Awaited<ReturnType<typeof faultyBranch>>;

const WRITE_FILES = `
const message = JSON.parse(fs.readFileSync(0, 'utf8'));
const plan = JSON.parse(process.argv[1]);
const chosen = plan.byTask ? message.context.issues.map((issue) => plan.byTask[issue.task_id]) : [plan.files];
for (const [name, text] of chosen.flatMap((files) => Object.entries(files ?? {}))) {
  fs.mkdirSync(path.dirname(name), { recursive: true });
  text === null ? fs.rmSync(name) : fs.writeFileSync(name, text);
}`;

function fixerFor(plan: object, then: string) {
  const script = `node -e "$1" "$2" && ${then}`;
  return { command: ['sh', '-c', script, 'fixer', WRITE_FILES, JSON.stringify(plan)] };
}

/** A `fix_agent` that writes these files, then runs a shell line. */
export function fixerWriting(files: Files, then = 'true') {
  return fixerFor({ files }, then);
}

/** A `fix_agent` that writes the files of the tasks it is given. */
export function fixerByTask(byTask: Record<string, Files>) {
  return fixerFor({ byTask }, 'true');
}

/** Every byte of a checkout and its git folder, less the objects that a fix adds. */
export function fingerprint(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const entries = paths.filter((path) => !path.startsWith('.git/objects'));
  return Object.fromEntries(
    entries.map((path) => {
      const file = join(folder, path);
      const stats = lstatSync(file);
      if (stats.isSymbolicLink()) return [path, readlinkSync(file)];
      return [path, `${stats.mode} ${stats.isFile() ? sha256(readFileSync(file)) : ''}`];
    }),
  );
}

export async function attemptWith(context: WorkContext, job: FixJob) {
  const before = fingerprint(context.repo);
  const result = await verifyFix(context, job, await proposeFix(context, job));
  expect(fingerprint(context.repo)).toEqual(before);
  expect(readdirSync(context.scratch)).toEqual([]);
  return result;
}

/** One attempt. It must leave the checkout as it was, and no worktree behind. */
export function attempt({ repo, job }: FaultyBranch, options: ContextOptions) {
  return attemptWith(workContext(repo.path, options), job);
}

export function afterAttempt({ repo, job }: FaultyBranch, result: AttemptResult): FaultyBranch {
  const all = [...job.kept.tasks, ...job.tasks];
  const kept = all.filter(({ id }) => result.kept.taskIds.includes(id));
  const next = {
    ...job,
    attempt: job.attempt + 1,
    tasks: all.filter((task) => !kept.includes(task)),
    kept: { patch: result.kept.patch, tasks: kept },
    earlier: [...job.earlier, result.groups],
  };
  return { repo, job: next };
}

export function statuses({ gates }: Proof) {
  return Object.fromEntries(gates.map(({ name, status }) => [name, status]));
}

/** The lines that a patch removes and adds. */
export function changedLines(patch: Uint8Array) {
  return (
    Buffer.from(patch)
      .toString()
      .match(/^[-+](?![-+]{2} ).*/gm) ?? []
  );
}

export function isRunning(pid: number) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).includes(
      'Z',
    );
  } catch {
    return false;
  }
}
