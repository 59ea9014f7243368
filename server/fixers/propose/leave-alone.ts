import type { WorkContext } from '@/server/agents/work-context';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { lessShown } from '@/server/domain/runs/old-failures';
import type { LeaveAlone } from '@/server/domain/runs/protocol';
import type { FixJob, FixTask } from '@/server/fixers/fix-job';
import { followTasks } from '@/server/fixers/starting-point';
import { ALWAYS_PROTECTED } from '@/server/fixers/verify/gates/scope';

const MOST_FINDINGS = 50;

/** What is not the business of the fixer that has the tasks `own` and works on `base`. */
export async function whatToLeaveAlone(
  { repo, config }: WorkContext,
  job: FixJob,
  { base, own }: { base: string; own: FixTask[] },
): Promise<LeaveAlone> {
  const isFar = ({ file }: FindingDraft): boolean =>
    !own.some((task) => task.finding.file === file);
  async function places(findings: FindingDraft[]): Promise<LeaveAlone['dismissed_findings']> {
    const nearest = findings
      .toSorted((a, b) => Number(isFar(a)) - Number(isFar(b)))
      .slice(0, MOST_FINDINGS)
      .map((finding) => ({ finding }));
    const moved = await followTasks(repo, { from: job.reviewed.head, to: base }, nearest);
    return moved.map(({ finding: { title, file, lines } }) => ({ title, file, lines }));
  }
  const others = job.tasks.filter((task) => !own.some(({ id }) => id === task.id));
  return {
    dismissed_findings: await places(job.dismissed),
    unapproved_tasks: await places(job.unapproved.map(({ finding }) => finding)),
    other_fixers_tasks: await places(others.map(({ finding }) => finding)),
    protected_paths: [...config.protected_paths, ...ALWAYS_PROTECTED],
    old_failures: lessShown(job.oldFailures, own).map(({ command, tests, total }) => ({
      command,
      tests,
      total,
    })),
  };
}
