import { expect } from 'vitest';
import type { Priority } from '@/server/domain/findings/priority';
import type { TopicDetail } from '@/server/services/browse/topic-page';
import { KINDS, numberIn, type Kind } from './planted-code';

export interface Made {
  id: number;
  kind: 'dismiss' | 'waive' | 'reopen' | 'task' | 'priority';
  priority?: Priority;
}

const STATUS_AFTER = { dismiss: 'dismissed', waive: 'waived', reopen: 'open', task: 'open' };

/** What should be true of a topic, worked out without any of Fixpoint's own rules. */
export class Expected {
  /** The faults that a review has found, and that none has since shown to be gone. */
  readonly found = new Set<number>();
  /** Faults whose fix was applied, until a review has looked at the result. */
  readonly fixed = new Set<number>();
  readonly decisions = new Map<number, Made[]>();

  constructor(private readonly kinds: Kind[]) {}

  decide(n: number, made: Made) {
    this.decisions.set(n, [...(this.decisions.get(n) ?? []), made]);
  }

  forget(n: number, isForgotten: (made: Made) => boolean) {
    this.decisions.set(
      n,
      (this.decisions.get(n) ?? []).filter((made) => !isForgotten(made)),
    );
  }

  standing(n: number) {
    const made = this.decisions.get(n) ?? [];
    const last = made.findLast(({ kind }) => kind !== 'priority')?.kind as
      keyof typeof STATUS_AFTER | undefined;
    const status = last ? STATUS_AFTER[last] : 'open';
    const priority =
      made.findLast(({ kind }) => kind === 'priority')?.priority ?? KINDS[this.kinds[n]!].priority;
    const isTask = made.some(({ kind }) => kind === 'task');
    return { status, priority, blocks: status === 'open' && (isTask || priority <= 'P1') };
  }

  /** A waiver ends with its fault. */
  end(n: number) {
    if (this.standing(n).status !== 'dismissed') this.forget(n, ({ kind }) => kind === 'waive');
    this.found.delete(n);
  }

  applied(faults: number[]) {
    for (const n of faults) {
      this.end(n);
      this.fixed.add(n);
    }
  }

  /** `present` are the faults in the reviewed commit. */
  reviewed(topic: TopicDetail, present: Set<number>) {
    for (const n of this.found) if (!present.has(n)) this.end(n);
    for (const n of this.fixed) if (present.has(n)) this.found.add(n);
    this.fixed.clear();
    for (const finding of topic.findings.filter(({ runId }) => runId === topic.runId)) {
      const n = numberIn(finding.evidence);
      expect(present, `"${finding.title}" is about a planted fault`).toContain(n);
      // One that was gone and is back may count as new, and then nothing is decided about it.
      if (!this.found.has(n) && finding.lifecycle === 'new') this.decisions.delete(n);
      this.found.add(n);
    }
  }

  /** The topic holds exactly the found faults, each as it was decided, and its verdict follows. */
  check(topic: TopicDetail) {
    const held = topic.findings
      .filter(({ status }) => status !== 'resolved' && status !== 'filtered')
      .map(({ evidence, status, priority, blocks }) => ({
        n: numberIn(evidence),
        status,
        priority,
        blocks,
      }));
    const wanted = [...this.found].map((n) => ({ n, ...this.standing(n) }));
    const byNumber = (a: { n: number }, b: { n: number }) => a.n - b.n;
    expect(held.sort(byNumber)).toEqual(wanted.sort(byNumber));

    const isBlocked = wanted.some(({ blocks }) => blocks);
    expect(topic.verdict.kind === 'blocked').toBe(isBlocked);
    const { state } = topic.runs.find(({ id }) => id === topic.runId)!;
    if (state === 'complete') expect(isBlocked).toBe(false);
    if (!['awaiting_approval', 'ready_to_apply', 'escalated', 'complete'].includes(state)) return;
    for (const { blocks, task } of topic.findings) {
      const isOpen =
        task?.runId === topic.runId && ['pending', 'in_progress'].includes(task.status);
      expect(isOpen, 'a finding has an open task exactly while it blocks').toBe(blocks);
    }
    if (state === 'awaiting_approval') expect(isBlocked).toBe(true);
  }
}
