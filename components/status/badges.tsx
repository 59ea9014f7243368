import clsx from 'clsx';
import {
  Ban,
  Bot,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleSlash,
  CircleX,
  Clock,
  Funnel,
  GitMerge,
  Hand,
  History,
  LoaderCircle,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge, TONE_TEXT, type Tone } from '@/components/ui/badge';
import type { FindingStatus, Lifecycle } from '@/server/domain/findings/finding';
import { SEVERITY_OF, type Priority } from '@/server/domain/findings/priority';
import type { TaskStatus } from '@/server/domain/findings/task';
import { STATE_LABELS, type RunState } from '@/server/domain/runs/state-machine';

export interface Look {
  tone: Tone;
  icon?: LucideIcon;
  label: string;
}

export function LookBadge({ look: { tone, icon, label } }: { look: Look }): ReactElement {
  return (
    <Badge tone={tone} icon={icon} className="[&>.lucide-loader-circle]:animate-spin">
      {label}
    </Badge>
  );
}

export const PRIORITY_TONES: Record<Priority, Tone> = {
  P0: 'danger',
  P1: 'warning',
  P2: 'accent',
  P3: 'neutral',
};

/** With `count`, such as "2 P0". */
export function PriorityBadge(props: { priority: Priority; count?: number }): ReactElement {
  const { priority, count } = props;
  return (
    <Badge tone={PRIORITY_TONES[priority]} title={SEVERITY_OF[priority]} className="tabular-nums">
      {count === undefined ? priority : `${count} ${priority}`}
    </Badge>
  );
}

export const RUN_STATE_LOOKS: Record<RunState, { tone: Tone; icon: LucideIcon }> = {
  working: { tone: 'accent', icon: Bot },
  queued: { tone: 'neutral', icon: Clock },
  reviewing: { tone: 'accent', icon: LoaderCircle },
  awaiting_approval: { tone: 'warning', icon: Hand },
  fixing: { tone: 'accent', icon: LoaderCircle },
  verifying: { tone: 'accent', icon: LoaderCircle },
  ready_to_apply: { tone: 'success', icon: GitMerge },
  escalated: { tone: 'danger', icon: TriangleAlert },
  failed: { tone: 'danger', icon: CircleX },
  complete: { tone: 'success', icon: CircleCheck },
  cancelled: { tone: 'neutral', icon: Ban },
  superseded: { tone: 'neutral', icon: History },
};

export function RunStateBadge({ state, tone }: { state: RunState; tone?: Tone }): ReactElement {
  const look = RUN_STATE_LOOKS[state];
  return <LookBadge look={{ ...look, tone: tone ?? look.tone, label: STATE_LABELS[state] }} />;
}

/** For rows that also name the state in words. */
export function RunStateIcon({ state }: { state: RunState }): ReactElement {
  const { tone, icon: Icon } = RUN_STATE_LOOKS[state];
  return <Icon className={clsx(TONE_TEXT[tone], Icon === LoaderCircle && 'animate-spin')} />;
}

const FINDING_LOOKS: Record<FindingStatus, Look> = {
  open: { tone: 'accent', icon: CircleDot, label: 'Open' },
  resolved: { tone: 'success', icon: CircleCheck, label: 'Resolved' },
  dismissed: { tone: 'neutral', icon: CircleSlash, label: 'Dismissed' },
  waived: { tone: 'warning', icon: CircleSlash, label: 'Waived' },
  filtered: { tone: 'neutral', icon: Funnel, label: 'Filtered' },
};

export function FindingStatusBadge({ status }: { status: FindingStatus }): ReactElement {
  return <LookBadge look={FINDING_LOOKS[status]} />;
}

const LIFECYCLE_LOOKS: Record<Lifecycle, Look> = {
  new: { tone: 'neutral', label: 'New' },
  ongoing: { tone: 'neutral', label: 'Ongoing' },
  regressed: { tone: 'danger', icon: History, label: 'Regressed' },
};

export function LifecycleBadge({ lifecycle }: { lifecycle: Lifecycle }): ReactElement {
  return <LookBadge look={LIFECYCLE_LOOKS[lifecycle]} />;
}

const TASK_LOOKS: Record<TaskStatus, Look> = {
  pending: { tone: 'warning', icon: CircleDashed, label: 'Pending' },
  in_progress: { tone: 'accent', icon: CircleDot, label: 'In progress' },
  completed: { tone: 'success', icon: CircleCheck, label: 'Completed' },
  cancelled: { tone: 'neutral', icon: Ban, label: 'Cancelled' },
};

export function TaskStatusBadge({ status }: { status: TaskStatus }): ReactElement {
  return <LookBadge look={TASK_LOOKS[status]} />;
}
