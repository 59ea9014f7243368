import { locationOf } from '@/server/domain/findings/finding';
import { SEVERITY_OF } from '@/server/domain/findings/priority';
import type { TaskText } from '@/server/domain/findings/task';
import { count } from '@/server/domain/words';
import { dashboardUrl } from '@/server/platform/server-address';
import type { App } from '@/server/services/app';
import type { Task } from '@/server/store/findings/tasks';
import type { Run } from '@/server/store/runs/runs';

const MOST_TASKS = 20;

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

/** What a blocked agent is told. */
export function blockText(run: Run, tasks: Task[], attempt: number): string {
  const unlisted = tasks.length - MOST_TASKS;
  return [
    `Fixpoint reviewed your work in run ${run.id}, and it is not complete: ` +
      `${count(tasks.length, 'finding blocks', 'findings block')}. ` +
      `This is fix attempt ${attempt} of ${run.settings.max_fix_iterations}.`,
    'Fix each task below, then finish again, and your changes will be reviewed. Each entry is ' +
      'the input of one TaskCreate call. If you think that a finding is wrong, tell the user ' +
      'why: only a person may dismiss it.',
    JSON.stringify(tasks.slice(0, MOST_TASKS).map(taskCreateInput), null, 2),
    ...(unlisted > 0 ? [`"fixpoint show ${run.id}" lists ${count(unlisted, 'more task')}.`] : []),
  ].join('\n\n');
}
