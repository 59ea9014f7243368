import pLimit from 'p-limit';
import { FixpointError } from '@/server/domain/errors';
import type { Experiment } from '@/server/domain/findings/demonstration';
import { blockingPriority } from '@/server/domain/findings/eligibility';
import type { FindingDraft, KnownFinding } from '@/server/domain/findings/finding';
import { spelledOut } from '@/server/domain/settings/commands';
import { count } from '@/server/domain/words';
import type { Coverage } from '@/server/formats/coverage/coverage';
import { draftOf } from '@/server/reviewers/findings/candidate';
import type { Session } from '@/server/reviewers/review-session';
import { checksOf, limitChecks, withChecks, type CheckRun } from '@/server/workspace/checks';
import { describeExit } from '@/server/workspace/commands';
import { Lab } from '@/server/workspace/lab';
import { checkBefore } from '@/server/workspace/tests/remembered-runs';
import { bentTests, editedTests } from './bent-tests';
import { brokenCommand, brokenTests } from './broken-tests';
import { collectCoverage } from './collect-coverage';
import { reproduce, type Reproduced, type WrittenTest } from './reproduce';
import { checkBase, findFailures, type Failures } from './run-suite';
import { passingIn, pathsOf, sourcesOf, type Subject } from './subject';
import { tryMutants, type Mutated } from './try-mutants';
import { testableSources, undoChange, type Undone } from './undo-change';

/** Where a hook waits for the review: only what may block is looked for, and by its deadline. */
export interface Hurry {
  stopAt: number | null;
  /** The gates run the same checks, and their results are then reused. */
  after: Promise<unknown>;
}

/** What mutants may use of the budget, where a model may still want to reproduce a finding. */
const SHARE_BEFORE_MODELS = 2 / 3;

export const REPRODUCING = 'reproducing a finding';

const NO_RESULTS =
  'no check reports its tests one by one, so only a failing command could be seen. Set `junit` for your test command.';

/** What one review learns by running the code. Each part adds to it, so that time may end at any point. */
export class Experiments {
  readonly blocking: FindingDraft[] = [];
  bent: FindingDraft[] = [];
  readonly undone: Undone = {
    findings: [],
    untested: new Set(),
    witnesses: new Set(),
    tried: 0,
    leftOut: 0,
  };
  readonly mutated: Mutated = { findings: [], lines: new Map(), tried: 0, leftOut: 0 };
  readonly coverage: Record<'head' | 'base', Coverage | null> = { head: null, base: null };
  /** The kinds that were looked for to the end. */
  readonly finished = new Set<Experiment>();
  /** What there was no time for. */
  readonly leftOut: string[] = [];
  readonly blindSpots: string[] = [];
  /** Null until the checks have run. */
  subject: Subject | null = null;

  private readonly budget = new AbortController();
  private readonly context: Session['context'];
  private readonly lab: Lab;
  private readonly earlier: KnownFinding[];
  private readonly oneAtATime = pLimit(1);
  private spentMs = 0;
  private clock = 0;

  constructor(
    private readonly session: Session,
    private readonly request: { intent: string | null; hurry?: Hurry },
  ) {
    const { context, change, history } = session;
    this.earlier = history.filter(
      ({ isCurrent, status, demonstration }) =>
        isCurrent && status !== 'resolved' && demonstration?.kind === 'broken_test',
    );
    const lines = [
      ...limitChecks(context, [...pathsOf(change.changed)]).config.checks.map(
        (check) => spelledOut(check).run,
      ),
      ...this.earlier.map(({ demonstration }) => demonstration?.command),
    ];
    const signal = AbortSignal.any([context.signal, this.budget.signal]);
    this.context = withChecks(
      { ...context, signal },
      checksOf(context).filter(({ run }) => lines.includes(run)),
    );
    this.lab = new Lab(this.context, change.headCommit);
  }

  /** Does some work within what is left of the budget. Gives null, and says so, if that runs out. */
  async spend<T>(what: string, work: () => Promise<T>): Promise<T | null> {
    const { config, progress, signal } = this.context;
    this.clock = Date.now();
    const stopAt = this.request.hurry?.stopAt ?? Infinity;
    const left = Math.min(
      config.run_tests.budget_seconds * 1000 - this.spentMs,
      stopAt - this.clock,
    );
    const timer = setTimeout(() => this.budget.abort(), Math.max(0, left));
    try {
      signal.throwIfAborted();
      const result = await progress.span(
        what.replace(/^./, (letter) => letter.toUpperCase()),
        work,
      );
      // A command that was cut short looks like one that failed.
      signal.throwIfAborted();
      return result;
    } catch (error) {
      this.session.context.signal.throwIfAborted();
      if (!this.budget.signal.aborted) throw error;
      this.leftOut.push(what);
      return null;
    } finally {
      clearTimeout(timer);
      this.spentMs += Date.now() - this.clock;
      this.clock = Date.now();
    }
  }

  /** Runs the checks, and the old form of the tests that changed. Throws if the checks cannot run. */
  async runTests(): Promise<void> {
    const { context, lab, earlier } = this;
    const { change } = this.session;
    if (this.session.context.config.checks.length === 0) {
      throw new FixpointError(
        'bad_input',
        'run_tests is on, but no checks are set or trusted. Add them, or turn run_tests off.',
      );
    }
    if (context.config.checks.length === 0)
      return void this.blindSpots.push('no check covers the changed files.');
    await this.request.hurry?.after;
    const ran = await this.spend('running the tests', async () => {
      const head = await checkBefore(context, change.headCommit, 'Checks on the branch');
      const subject = {
        context,
        change,
        lab,
        head,
        broken: new Set<string>(),
        sources: await sourcesOf(change),
      };
      return { subject, failures: await findFailures(subject, earlier) };
    });
    if (!ran) {
      const limit = this.request.hurry
        ? "the hook's deadline"
        : `${count(context.config.run_tests.budget_seconds, 'second')}`;
      throw new FixpointError(
        'unavailable',
        `The tests did not finish within ${limit}. Raise run_tests.budget_seconds, or give slow checks \`paths\`.`,
      );
    }
    const { subject, failures } = ran;
    this.subject = subject;
    for (const { id } of failures.tests) subject.broken.add(id);
    await this.reportFailures(subject, failures);
    if (!hasTests(subject.head)) {
      if (this.blocking.length === 0) this.blindSpots.push(NO_RESULTS);
      return;
    }
    const bent =
      editedTests(subject).length === 0
        ? []
        : await this.spend('running the old tests', async () => {
            const found = await bentTests(subject, await checkBase(subject));
            if (!found)
              this.blindSpots.push('the changed tests could not be run in their old form.');
            return found;
          });
    if (bent) this.finished.add('bent_test');
    this.bent = bent ?? [];
  }

  /** Breaks the change on purpose, to see whether the tests notice. */
  async breakCode(): Promise<void> {
    const { subject, undone, mutated, coverage } = this;
    if (!subject || !hasTests(subject.head) || this.request.hurry) return;
    if (testableSources(subject).length === 0) {
      this.finished.add('untested_change').add('mutant');
      return;
    }
    const { headCommit, range, attachments } = subject.change;
    await this.spend('undoing the change', () => undoChange(subject, this.request.intent, undone));
    if (!this.budget.signal.aborted) this.finished.add('untested_change');
    const isMeasured = attachments.some(({ kind }) => kind === 'coverage');
    if (!isMeasured)
      coverage.head = await this.spend('measuring coverage', () =>
        collectCoverage(subject, headCommit, this.lab),
      );

    if (subject.context.config.run_tests.max_mutants > 0) {
      const means = { undone, coverage: coverage.head, hasTime: () => this.hasTime() };
      await this.spend('trying mutants', () => tryMutants(subject, means, mutated));
      if (!this.budget.signal.aborted && mutated.leftOut > 0)
        this.leftOut.push('trying more mutants');
      else if (!this.budget.signal.aborted) this.finished.add('mutant');
    }
    await this.lab.close();
    const { base } = range;
    if (!base || !coverage.head) return;
    if (!this.hasTime()) return void this.leftOut.push("measuring the base's coverage");
    coverage.base = await this.spend("measuring the base's coverage", () =>
      collectCoverage(subject, base, this.lab),
    );
  }

  get findings(): FindingDraft[] {
    return [...this.blocking, ...this.bent, ...this.undone.findings, ...this.mutated.findings];
  }

  /** Whether a model's test could be run. */
  get canReproduce(): boolean {
    return this.subject !== null && hasTests(this.subject.head);
  }

  /** Null where there is no time for it. */
  reproduce(finding: FindingDraft, test: WrittenTest): Promise<Reproduced | null> {
    const { subject } = this;
    return this.oneAtATime(
      () => subject && this.spend(REPRODUCING, () => reproduce(subject, finding, test)),
    );
  }

  close(): Promise<void> {
    return this.lab.close();
  }

  private hasTime(): boolean {
    if (this.session.panel.models.length === 0) return true;
    const spent = this.spentMs + Date.now() - this.clock;
    return spent < this.context.config.run_tests.budget_seconds * 1000 * SHARE_BEFORE_MODELS;
  }

  private async reportFailures(
    subject: Subject,
    { tests, commands, standing, unjudged }: Failures,
  ): Promise<void> {
    const blamed =
      tests.length > 0 &&
      (await this.spend('finding what broke the tests', () =>
        brokenTests(subject, tests, { seeksCause: true }),
      ));
    const findings = [
      ...(blamed || (await brokenTests(subject, tests, { seeksCause: false }))),
      ...(await Promise.all(commands.map((result) => brokenCommand(subject, result)))),
      ...standing.map((known) => ({ ...draftOf(known), reviewType: 'test' as const })),
    ];
    const priority = blockingPriority(subject.context.config);
    this.blocking.push(...findings.map((finding) => ({ ...finding, priority })));
    this.blindSpots.push(
      ...unjudged.map(
        (result) => `${describeExit(result)}, on the base too, so it says nothing of this change.`,
      ),
    );
    this.finished.add('broken_test');
  }
}

function hasTests(run: CheckRun): boolean {
  return passingIn(run).some((tests) => tests.length > 0);
}
