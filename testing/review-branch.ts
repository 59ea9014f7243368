import { onTestFinished } from 'vitest';
import type { FindingDraft, FindingStatus, KnownFinding } from '@/server/domain/findings/finding';
import { reviewChange } from '@/server/reviewers/review-change';
import type { ReviewRequest } from '@/server/reviewers/review-outcome';
import { TestRepository, type Files } from './repository';
import {
  reportFindings,
  startScriptedModel,
  type Script,
  type ScriptedFinding,
} from './scripted-model';
import { memoryCache, workContext, type ContextOptions } from './work-context';

/** A scripted model that stops with the test. */
export async function modelForTest(script?: Script) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  return model;
}

/** The value reviewer reports each finding whenever it is given that finding's file. */
export function valueReports(...findings: ScriptedFinding[]): Script {
  return ({ reviewer, files }) => {
    const given = findings.filter(({ file }) => files.includes(file ?? ''));
    return reviewer === 'value' ? reportFindings(...given) : undefined;
  };
}

export function externalFinding(fields: Partial<FindingDraft>): FindingDraft {
  return {
    reviewType: 'value',
    category: 'business_logic_error',
    priority: 'P1',
    confidence: 85,
    file: null,
    lines: null,
    title: 'The result is wrong',
    description: 'Another tool says so.',
    suggestion: 'Mend it.',
    evidence: null,
    traces: [],
    origin: { kind: 'external', source: 'pal' },
    ...fields,
  };
}

/** A branch that is reviewed again and again, with the cache and history that a store would keep. */
export class ReviewedBranch {
  readonly repo: TestRepository;
  readonly base: string;
  private readonly cache = memoryCache();
  private readonly known = new Map<string, KnownFinding>();

  constructor(
    baseFiles: Files,
    branchFiles: Files,
    private readonly options: ContextOptions = {},
  ) {
    this.repo = new TestRepository({ 'README.md': 'A project.\n', ...baseFiles });
    this.base = this.repo.branch('feature', branchFiles, 'Add the feature').base;
  }

  async review(request: Partial<ReviewRequest> = {}, options: ContextOptions = {}) {
    const context = workContext(this.repo.path, { cache: this.cache, ...this.options, ...options });
    const commit = this.repo.git('rev-parse', 'HEAD');
    const outcome = await reviewChange(context, {
      base: this.base,
      head: commit,
      reviewers: ['test', 'value', 'mlflow'],
      intent: null,
      attachments: [],
      history: async () => [...this.known.values()],
      external: [],
      ...request,
    });
    const reports = outcome.reviewers.flatMap((each) => ('report' in each ? each.report : []));
    const findings = reports.flatMap((report) => report.findings);
    for (const finding of findings) {
      const unlessDismissed = finding.filter ? 'filtered' : 'open';
      const status = finding.dismissal ? 'dismissed' : unlessDismissed;
      this.known.set(finding.identity, {
        ...finding,
        commit,
        base: request.base ?? this.base,
        isCurrent: true,
        isOverruled: false,
        status,
        statusReason: finding.dismissal,
      });
    }
    for (const identity of outcome.resolved) {
      const known = this.known.get(identity)!;
      const status = known.status === 'dismissed' ? known.status : 'resolved';
      this.known.set(identity, { ...known, status, isCurrent: false });
    }
    for (const [identity, carried] of outcome.carried) {
      this.known.set(identity, { ...this.known.get(identity)!, ...carried });
    }
    const statuses = Object.fromEntries(
      outcome.reviewers.map(({ type, status }) => [type, status]),
    );
    return { ...outcome, context, reports, findings, statuses };
  }

  mark(identity: string, status: FindingStatus, statusReason: string | null = null) {
    const known = this.known.get(identity);
    if (!known) throw new Error(`No finding is known as ${identity}`);
    this.known.set(identity, { ...known, status, statusReason });
  }
}
