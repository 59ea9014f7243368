import { expect } from 'vitest';
import { localContext } from '@/server/api/local-context';
import { appRouter } from '@/server/api/router';
import { PRIORITIES } from '@/server/domain/findings/priority';
import type { ReviewType } from '@/server/domain/reviews/review-type';
import type { App } from '@/server/services/app';
import type { TopicDetail } from '@/server/services/browse/topic-page';
import { settle, withEnv } from '@/testing/app';
import { importFiles } from '@/testing/import-files';
import type { ScriptedModel } from '@/testing/scripted-model';
import { Expected, type Made } from './expected';
import { KINDS, MOST_FAULTS, numberIn, PlantedCode, type Kind } from './planted-code';

export const PLACES = ['branch', 'main', 'detached'] as const;

export interface Models {
  seeing: ScriptedModel;
  failing: ScriptedModel;
}

type Finding = TopicDetail['findings'][number];

function pick<T>(items: readonly T[], choice: number): T | undefined {
  return items[choice % items.length];
}

/** One topic, and all that a developer and a lead can do to it. A step that does not apply is passed over. */
export class Sequence {
  readonly code = new PlantedCode();
  readonly expected = new Expected(this.code.kinds);
  /** What was done, for the report of a failure and for the tally. */
  readonly log: string[] = [];
  private readonly api;
  private topic?: TopicDetail;
  private hasCommitted = false;

  constructor(
    private readonly app: App,
    private readonly models: Models,
    private readonly place: (typeof PLACES)[number],
  ) {
    this.api = appRouter.createCaller(localContext(app));
    if (place === 'branch') this.code.repo.git('checkout', '--quiet', '-b', 'feat/work');
    if (place === 'detached') this.code.repo.git('checkout', '--quiet', '--detach');
  }

  private async look(topicId = this.topic!.id) {
    return (this.topic = await this.api.browse.topic({ id: topicId }));
  }

  private get run() {
    return this.topic?.runs.find(({ id }) => id === this.topic?.runId);
  }

  private committed(what: string) {
    this.hasCommitted = true;
    this.log.push(what);
  }

  private somePresent(choice: number) {
    return pick([...this.code.present().keys()], choice);
  }

  private async reviewed(on: App, run: { id: string }, sees: (kind: Kind) => boolean) {
    const { run: done } = await settle(on, run);
    expect(done.reviewerStatuses, done.problem ?? '').not.toEqual([]);
    const topic = await this.look(done.topicId);
    const { repo } = this.code;
    const present = this.code.present();
    const isCurrent = done.commit === repo.git('rev-parse', 'HEAD');
    const atCommit = isCurrent
      ? new Set(present.keys())
      : this.faultsIn(repo.git('grep', '-h', '', done.commit), '');
    this.expected.reviewed(topic, atCommit);

    const written = this.faultsIn(repo.git('diff', '-M', done.baseCommit!, done.commit), '+');
    for (const n of written)
      if (sees(this.code.kinds[n]!)) expect(this.expected.found).toContain(n);
    for (const { evidence, file, lines, status } of isCurrent ? topic.findings : []) {
      if (status !== 'resolved')
        expect({ file, line: lines?.[0] }).toEqual(present.get(numberIn(evidence)));
    }
  }

  private faultsIn(text: string, prefix: string) {
    const lines = new Set(text.split('\n'));
    return new Set(
      this.code.kinds.flatMap((kind, n) => (lines.has(prefix + KINDS[kind].line(n)) ? n : [])),
    );
  }

  private async review(
    name: string,
    order: { reviewers?: ReviewType[]; base?: string },
    model?: ScriptedModel,
  ) {
    const on = model ? withEnv(this.app, model.env) : this.app;
    const run = await this.api.runs
      .start({ source: this.code.repo.path, ...order })
      .catch((error: Error) => {
        if (!error.message.startsWith('There is nothing to review')) throw error;
      });
    if (!run) return;
    this.log.push(name);
    const sees = (kind: Kind) =>
      (order.reviewers?.includes(KINDS[kind].reviewer) ?? true) &&
      (kind !== 'logic' || model === this.models.seeing);
    await this.reviewed(on, run, sees);
  }

  private async decide(
    offer: keyof Finding['offers'],
    choice: number,
    made: Omit<Made, 'id'>,
    call: (target: { runId: string; findings: string[] }) => Promise<{ decisions: number[] }>,
  ) {
    const finding = pick(this.topic?.findings.filter(({ offers }) => offers[offer]) ?? [], choice);
    if (!finding) return;
    const n = numberIn(finding.evidence);
    this.log.push(`${made.kind} ${n} ${made.priority ?? ''}`);
    const { decisions } = await call({ runId: finding.runId, findings: [finding.id] });
    this.expected.decide(n, { ...made, id: decisions[0]! });
  }

  private async approve(choice: number) {
    const pending = this.topic!.findings.flatMap(({ task }) =>
      task?.status === 'pending' ? task.key : [],
    );
    const tasks = choice % 3 === 0 ? [pick(pending, choice >> 2)!] : undefined;
    this.log.push(`approve ${tasks?.join() ?? 'all'}`);
    const { run } = await settle(this.app, this.api.runs.approve({ runId: this.run!.id, tasks }));
    expect(['ready_to_apply', 'escalated'], run.problem ?? '').toContain(run.state);
  }

  private async apply() {
    const runId = this.run!.id;
    const approved = this.topic!.findings.filter(({ task }) => task?.status === 'in_progress');
    const before = this.code.present();
    const { run } = await settle(this.app, this.api.runs.applyFix({ runId }));
    if (run.state === 'ready_to_apply') {
      this.log.push('apply refused');
      expect(this.code.repo.git('rev-parse', 'HEAD')).not.toBe(run.fixStart);
      expect(run.problem).toContain('Review the branch again');
      return this.reviewAgain();
    }
    this.log.push(run.supersededById ? 'apply over new work' : 'apply');
    const fixed = approved.map(({ evidence }) => numberIn(evidence));
    const left = [...before.keys()].filter((n) => !fixed.includes(n));
    if (!run.supersededById) expect([...this.code.present().keys()]).toEqual(left);
    this.expected.applied(fixed);
    if (run.supersededById)
      await this.reviewed(this.app, { id: run.supersededById }, (kind) => kind !== 'logic');
  }

  private async waive(choice: number) {
    const runId = this.run!.id;
    const { acceptedAttempt, run } = await this.api.runs.get({ runId });
    const isFixed = ({ task }: Finding) =>
      task?.status === 'in_progress' && task.fixCommit !== null;
    const keepFixes = choice % 2 === 0 && this.topic!.findings.some(isFixed);
    if (keepFixes) expect([acceptedAttempt, run.fixCommit]).not.toContain(null);
    const waivable = this.topic!.findings.filter(
      (finding) => finding.blocks && !(keepFixes && isFixed(finding)),
    );
    const chosen = waivable.filter((_, index) => (choice >> (1 + index)) % 4 !== 0);
    const faults = chosen.map(({ evidence }) => numberIn(evidence));
    this.log.push(`waive ${faults.join()}${keepFixes ? ' keeping fixes' : ''}`);
    const findings = chosen.map(({ id }) => id);
    const { decisions } = await this.api.runs.waive({
      runId,
      reason: 'For now',
      keepFixes,
      findings,
    });
    faults.forEach((n, index) => this.expected.decide(n, { kind: 'waive', id: decisions[index]! }));
  }

  private async reviewAgain() {
    const run = await this.api.runs.reviewAgain({ runId: this.run!.id }).catch((error: Error) => {
      if (!error.message.startsWith('There is nothing to review')) throw error;
    });
    if (!run) return;
    this.log.push('review again');
    await this.reviewed(this.app, run, (kind) => kind !== 'logic');
  }

  private async exportAndImport() {
    const before = this.topic!;
    const { files } = await this.api.reviews.tree({ runId: before.runId });
    const assignments = Object.values(
      JSON.parse(files['assignments.json']!).assignments as Record<string, { tasks: string[] }>,
    );
    const open = before.findings.flatMap(({ task }) =>
      task && ['pending', 'in_progress'].includes(task.status) ? task.key : [],
    );
    expect(assignments.flatMap(({ tasks }) => tasks).sort()).toEqual(open.sort());

    this.log.push('export and import');
    this.code.copy();
    const { reviews, errors, warnings } = await importFiles(this.app, this.code.repo, files);
    expect({ errors, warnings }).toEqual({ errors: [], warnings: [] });
    const after = await this.look(
      (await this.api.runs.get({ runId: reviews[0]!.run_id })).topic.id,
    );
    this.expected.check(after);
    const states = ({ runs }: TopicDetail) =>
      runs.slice(1).map(({ state, commit }) => [state, commit]);
    expect(states(after)).toEqual(states(before));
    // A file holds what the decisions came to, and not each of them.
    for (const { evidence, decisions } of after.findings)
      this.expected.decisions.set(numberIn(evidence), decisions);
  }

  readonly steps = {
    add: (choice: number) => {
      if (this.code.kinds.length === MOST_FAULTS) return;
      const kind = pick(['tls', 'focus', ...(Object.keys(KINDS) as Kind[])] as const, choice)!;
      this.code.add(kind, choice >> 3);
      this.committed(`add ${this.code.kinds.length - 1} ${kind}`);
    },
    remove: (choice: number) => {
      const n = this.somePresent(choice);
      if (n === undefined) return;
      this.code.remove(n);
      this.committed(`remove ${n}`);
    },
    move: (choice: number) => {
      const n = this.somePresent(choice);
      if (n === undefined) return;
      this.code.move(n);
      this.committed(`move ${n}`);
    },
    touch: (choice: number) => {
      const rename = choice % 3 === 0;
      this.code.touch(choice >> 2, rename);
      this.committed(rename ? 'rename' : 'touch');
    },
    revert: () => {
      if (!this.hasCommitted) return;
      this.code.revert();
      this.committed('revert');
    },
    review: (choice: number) =>
      this.review(
        choice % 2 ? 'review' : 'review with a model',
        {},
        choice % 2 ? undefined : this.models.seeing,
      ),
    narrowReview: (choice: number) => {
      const order = pick(
        [{ reviewers: ['test'] }, { reviewers: ['value'] }, { base: 'HEAD~1' }] as {
          reviewers?: ReviewType[];
          base?: string;
        }[],
        choice,
      )!;
      return this.review(
        `narrow review ${JSON.stringify(order)}`,
        order,
        choice % 4 ? undefined : this.models.seeing,
      );
    },
    failingReview: () => this.review('failing review', {}, this.models.failing),
    dismiss: (choice: number) =>
      this.decide('dismiss', choice, { kind: 'dismiss' }, (target) =>
        this.api.findings.dismiss({ ...target, reason: 'Known' }),
      ),
    reopen: (choice: number) =>
      this.decide('reopen', choice, { kind: 'reopen' }, (target) =>
        this.api.findings.reopen(target),
      ),
    makeTask: (choice: number) =>
      this.decide('makeTask', choice, { kind: 'task' }, (target) =>
        this.api.findings.reopen({ ...target, asTask: true }),
      ),
    setPriority: (choice: number) => {
      const priority = pick(PRIORITIES, choice >> 3)!;
      return this.decide('setPriority', choice, { kind: 'priority', priority }, (target) =>
        this.api.findings.setPriority({ ...target, priority }),
      );
    },
    undo: async (choice: number) => {
      const undoable = this.topic?.findings.flatMap(({ offers, decisions, evidence }) =>
        offers.undo ? decisions.map(({ id, kind }) => ({ id, kind, n: numberIn(evidence) })) : [],
      );
      const decision = pick(undoable ?? [], choice);
      if (!decision) return;
      this.log.push(`undo ${decision.kind} ${decision.n}`);
      await this.api.findings.undo({ decisions: [decision.id] });
      this.expected.forget(decision.n, ({ id }) => id === decision.id);
    },
    /** Whatever the page offers as the next action. */
    advance: async (choice: number) => {
      const state = this.run?.state;
      if (state === 'awaiting_approval') await this.approve(choice);
      else if (state === 'ready_to_apply') await this.apply();
      else if (state === 'failed' && choice % 3 === 0) {
        this.log.push('retry');
        const { reviewers } = (await this.api.runs.get({ runId: this.run!.id })).run;
        const sees = (kind: Kind) => kind !== 'logic' && reviewers.includes(KINDS[kind].reviewer);
        await this.reviewed(this.app, await this.api.runs.retry({ runId: this.run!.id }), sees);
      } else if (state === 'failed' || state === 'escalated') await this.waive(choice >> 2);
      else if (state === 'cancelled') await this.reviewAgain();
    },
    cancel: async () => {
      if (!this.run || ['complete', 'cancelled'].includes(this.run.state)) return;
      this.log.push('cancel');
      await this.api.runs.cancel({ runId: this.run.id });
    },
    // A copy of a detached checkout is another topic.
    exportAndImport: async () => this.topic && this.place !== 'detached' && this.exportAndImport(),
  };

  async take(step: keyof Sequence['steps'], choice: number) {
    const done = this.log.length;
    await this.steps[step](choice);
    if (this.topic && this.log.length > done) this.expected.check(await this.look());
  }
}
