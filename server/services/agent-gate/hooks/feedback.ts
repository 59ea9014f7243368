import { locationOf } from '@/server/domain/findings/finding';
import { SEVERITY_OF } from '@/server/domain/findings/priority';
import type { TaskText } from '@/server/domain/findings/task';
import { bounded, count, listed } from '@/server/domain/words';
import { dashboardUrl } from '@/server/platform/server-address';
import type { App } from '@/server/services/app';
import type { Task } from '@/server/store/findings/tasks';
import type { Run } from '@/server/store/runs/runs';
import { disputeOfTask } from './take-disputes';

const MOST_TASKS = 20;
const LONGEST_QUOTE = 600;

/** The parameters of Claude Code's TaskCreate, which refuses any other field. */
export function taskCreateInput({
  key,
  subject,
  description,
  activeForm,
  finding,
}: Task): TaskText {
  const facts = [key, SEVERITY_OF[finding.priority], locationOf(finding)].filter(Boolean);
  return { subject, description: `${description}\n\n(${facts.join(', ')})`, activeForm };
}

export function whereToLook(app: App, run: Run): string {
  const url = dashboardUrl(app.home, app.env);
  return url ? `${url}/runs/${run.id}` : `"fixpoint show ${run.id}"`;
}

/** Gemini CLI hands a block to the agent as a prompt, though no person has spoken. */
export function isBlockText(text: string): boolean {
  return /^(In .+:\n)?Fixpoint reviewed your work in run \w+, /.test(text);
}

/** What a blocked agent is told. */
export function blockText(run: Run, tasks: Task[], attempt: number): string {
  const unlisted = tasks.length - MOST_TASKS;
  return [
    `Fixpoint reviewed your work in run ${run.id}, and it is not complete: ` +
      `${count(tasks.length, 'finding blocks', 'findings block')}. ` +
      `This is fix attempt ${attempt} of ${run.settings.max_fix_iterations}.`,
    'Fix each task below, then finish again, and your changes will be reviewed. Each entry is ' +
      'the input of one TaskCreate call. If you think that a finding is wrong, fix the others, ' +
      'then finish without a change and say why. You will be heard once, and then the user decides.',
    JSON.stringify(tasks.slice(0, MOST_TASKS).map(taskCreateInput), null, 2),
    ...(unlisted > 0 ? [`"fixpoint show ${run.id}" lists ${count(unlisted, 'more task')}.`] : []),
  ].join('\n\n');
}

/** What the user is told of tasks that the agent will not fix. */
export function disputeText(run: Run, tasks: Task[]): string {
  const said = new Set(tasks.flatMap((task) => disputeOfTask(run, task)?.text ?? []));
  const named = tasks.slice(0, MOST_TASKS).map(({ key, finding }) => `${key} (${finding.title})`);
  const hearings = tasks.slice(0, MOST_TASKS).flatMap(({ key, finding }) => {
    const heard = run.workResult?.hearings.find(({ identity }) => identity === finding.identity);
    if (!heard) return [];
    const view = heard.isUpheld ? 'upholds' : 'sides with the agent, but cannot withdraw';
    return `The verifier ${view} ${key}. ${heard.reason}`;
  });
  return [
    `The agent left ${listed(named)} unfixed, so a person decides.`,
    ...[...said].map((text) => `It said: “${bounded(text, LONGEST_QUOTE)}”`),
    ...hearings,
  ].join('\n');
}

export function noticeLines({ workResult }: Run): string[] {
  return (workResult?.notices ?? []).map((notice) => `- ${notice}`);
}

/** What the user is told of work that passed. Nothing where it passed cleanly. */
export function passingText(app: App, run: Run): string[] {
  const lines = noticeLines(run);
  const opening = `Fixpoint let this work through, but look at ${whereToLook(app, run)}:`;
  return lines.length > 0 ? [[opening, ...lines].join('\n')] : [];
}
