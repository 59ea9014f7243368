import type { WorkContext } from '@/server/agents/work-context';
import type { DispatchAgent } from '@/server/domain/runs/protocol';
import type { FixTask, GroupProposal } from '@/server/fixers/fix-job';

export interface Assignment {
  /** The commit to work on. The tasks' lines refer to it. */
  base: string;
  /** In the order they are to be done. */
  tasks: FixTask[];
  message: DispatchAgent;
  say: (text: string) => void;
}

export type Work = Pick<GroupProposal, 'patch' | 'note' | 'error'>;

export interface Fixer {
  name: string;
  /** Throws only when the fixer could not be reached, which spends no attempt. */
  fix(context: WorkContext, assignment: Assignment): Promise<Work>;
}
