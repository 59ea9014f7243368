import type { WorkContext } from '@/server/agents/work-context';
import { locationOf } from '@/server/domain/findings/finding';
import { describeLeave } from '@/server/domain/runs/objections';
import {
  describeGateTest,
  describeSandbox,
  describeVerdict,
  GATE_LABELS,
  objectionsOf,
  type GateStatus,
  type Proof,
} from '@/server/domain/runs/proof';
import { count } from '@/server/domain/words';
import type { FixTask, Patch } from '@/server/fixers/fix-job';
import { treeWithFix } from '@/server/fixers/starting-point';
import { pointFixBranch } from '@/server/git/checkouts/fix-branch';
import { commitTree } from '@/server/git/patches/commit-tree';

export interface AcceptedFix {
  branch: string;
  start: string;
  patch: Patch;
  tasks: FixTask[];
  proof: Proof;
  date: Date;
}

const LONGEST_SUBJECT = 72;
const STATUS_WORDS: Record<GateStatus, string> = {
  passed: 'passed',
  failed: 'failed',
  not_run: 'not run',
};

/** A title comes from a model, and must not be able to pose as a line of the proof. */
function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

function subjectOf(tasks: FixTask[]): string {
  const [only] = tasks;
  if (!only || tasks.length > 1) return `Fix ${count(tasks.length, 'review finding')}`;
  const subject = oneLine(only.subject);
  return subject.length > LONGEST_SUBJECT ? `${subject.slice(0, LONGEST_SUBJECT - 1)}…` : subject;
}

function describeTask({ id, finding }: FixTask, proof: Proof): string {
  const place = locationOf(finding);
  const heading = oneLine(
    `${id} ${finding.priority} ${finding.title}${place ? ` (${place})` : ''}`,
  );
  const judged = proof.verdicts.find(({ taskId }) => taskId === id);
  if (!judged) return heading;
  return `${heading}\n  ${describeVerdict(judged)} (${oneLine(judged.judgedBy)})`;
}

function messageOf({ tasks, proof }: AcceptedFix): string {
  const gates = proof.gates.flatMap(({ name, status, summary, tests = [] }) => [
    `- ${GATE_LABELS[name]}: ${STATUS_WORDS[status]}. ${oneLine(summary)}`,
    ...tests.map((test) => `  * ${oneLine(describeGateTest(name, test))}`),
  ]);
  const allowances = objectionsOf(proof).flatMap(({ summary, allowed }) =>
    allowed ? [`- ${oneLine(summary)}`, `  ${oneLine(describeLeave(allowed))}`] : [],
  );
  const besides = proof.alsoFixed?.map(({ taskId }) => taskId) ?? [];
  const paragraphs = [
    subjectOf(tasks),
    tasks.map((task) => describeTask(task, proof)).join('\n'),
    ...(besides.length > 0 ? [`Also resolves, though not approved: ${besides.join(', ')}`] : []),
    [`Proof: ${proof.level}`, ...gates, ...describeSandbox(proof)].join('\n'),
    ...(allowances.length > 0 ? [['Allowed:', ...allowances].join('\n')] : []),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

/** Commits an accepted fix with its proof and points the fix branch at it. Safe to repeat. */
export async function publishFix(
  { repo }: Pick<WorkContext, 'repo'>,
  fix: AcceptedFix,
): Promise<string> {
  const commit = await commitTree(repo, {
    tree: await treeWithFix(repo, fix.start, fix.patch),
    parent: fix.start,
    message: messageOf(fix),
    date: fix.date,
  });
  await pointFixBranch(repo, fix.branch, commit);
  return commit;
}
