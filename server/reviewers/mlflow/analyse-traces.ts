import type { WorkContext } from '@/server/agents/work-context';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { comparePriority } from '@/server/domain/findings/priority';
import type { ReviewMetrics, TraceStats } from '@/server/domain/reviews/review-metrics';
import type { Span, Trace } from '@/server/domain/reviews/trace';
import { count } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import type { Snapshot } from '@/server/git/files/snapshot';
import type { Analysis, AnalysisInput } from '@/server/reviewers/analysis';
import { callsOf, type Call } from './calls';
import { knownSum, sum } from './figures';
import { loadTraces, type LoadedTraces } from './load-traces';
import { codeLocator, type CodePlace } from './locate-code';
import { TRACE_RULES } from './rules/all-rules';
import { traceIds, type Problem, type TraceRule } from './trace-rule';
import { traceStats } from './trace-stats';

// Far beyond what is ever shown, so that a secret cut in two here stays out of sight.
const LONGEST_TEXT = 10_000;

/** Error messages and span names can quote a key, and findings quote them. */
async function maskTraces(traces: Trace[]): Promise<Trace[]> {
  const masked = new Map<string, string>();
  const spans = traces.flatMap((trace) => trace.spans);
  const texts = [
    ...traces.map(({ name }) => name),
    ...spans.flatMap(({ name, error }) => [name, error?.message ?? '']),
  ];
  for (const text of new Set(texts)) {
    masked.set(text, await maskSecrets(text.slice(0, LONGEST_TEXT)));
  }
  const mask = (text: string): string => masked.get(text) ?? '';
  const maskSpan = (span: Span): Span => ({
    ...span,
    name: mask(span.name),
    error: span.error && { ...span.error, message: mask(span.error.message) },
  });
  return traces.map((trace) => ({
    ...trace,
    name: mask(trace.name),
    spans: trace.spans.map(maskSpan),
  }));
}

/** What the figures and findings leave out. */
function traceWarnings({ traces, more, warnings }: LoadedTraces, calls: Call[]): string[] {
  const unfinished = traces.filter(({ state }) => state === 'unfinished').length;
  const summaries = calls.filter(({ trace }) => trace.spans.length === 0).length;
  const unpriced = calls.filter(({ own, total }) => own.tokens && total.costUsd === null).length;
  const limits = [
    more &&
      `There are more traces than mlflow.max_traces, so only the newest ` +
        `${traces.length.toLocaleString('en-US')} were read. Raise it to read more.`,
    unfinished > 0 && `Left out ${count(unfinished, 'trace')} that had not finished.`,
    summaries > 0 &&
      `${count(summaries, 'trace')} came without spans, so only totals were checked there: ` +
        'not steps, repeated calls or instrumentation. Export whole traces to check those.',
    unpriced > 0 &&
      `${count(unpriced, 'call')} recorded tokens but no cost. Cost figures leave that out; ` +
        'mlflow.max_tokens still applies.',
  ];
  return [...warnings, ...limits.filter((warning) => warning !== false)];
}

const MOST_TRACES_NAMED = 20;

async function quote(head: Snapshot, { path, line }: CodePlace): Promise<string | null> {
  const text = (await head.read(path))?.split(/\r?\n/)[line - 1];
  return text ? maskSecrets(text) : null;
}

function findingOf(rule: TraceRule, problem: Problem): FindingDraft {
  const ids = traceIds(problem.calls);
  const some = ids.length > MOST_TRACES_NAMED;
  const note = some ? `\n\n${MOST_TRACES_NAMED} of its ${ids.length} traces are listed.` : '';
  return {
    reviewType: 'mlflow',
    category: rule.category,
    priority: problem.priority,
    confidence: problem.confidence,
    file: null,
    lines: null,
    title: problem.title,
    description: problem.description + note,
    suggestion: problem.suggestion,
    evidence: null,
    traces: ids.slice(0, MOST_TRACES_NAMED),
    origin: { kind: 'traces', rule: rule.id },
  };
}

/** A server holds the traces of all sorts of code, and a branch answers only for its own. */
function outsideChange(finding: FindingDraft): FindingDraft {
  if (finding.priority !== 'P1') return finding;
  const note = 'Lowered from P1: the traces do not lead to a file that this change touches.';
  return { ...finding, priority: 'P2', description: `${finding.description}\n\n${note}` };
}

function metricsOf({ traces, operations }: TraceStats): ReviewMetrics {
  return {
    traces_analyzed: traces,
    total_tokens: sum(operations.map(({ tokens }) => tokens)),
    total_cost_usd: knownSum(operations.map(({ costUsd }) => costUsd)),
  };
}

/** Null when there is no source of traces, and so nothing for this reviewer to do. */
export async function analyseTraces(
  context: WorkContext,
  input: AnalysisInput,
): Promise<Analysis | null> {
  const loaded = await loadTraces(context, input.attachments);
  if (!loaded) return null;
  const finished = loaded.traces.filter(({ state }) => state !== 'unfinished');
  const calls = (await maskTraces(finished)).flatMap(callsOf);
  const changed = new Set(input.files.map(({ path }) => path));
  const locate = codeLocator(input.head, changed);

  const findings: FindingDraft[] = [];
  for (const rule of TRACE_RULES.filter(({ id }) => !context.config.disabled_rules.includes(id))) {
    for (const problem of rule.find(calls, context.config.mlflow)) {
      context.signal.throwIfAborted();
      const finding = findingOf(rule, problem);
      const place = problem.calls[0] && (await locate(problem.calls[0]));
      if (place) {
        finding.file = place.path;
        finding.lines = [place.line, place.line];
        finding.evidence = await quote(input.head, place);
      }
      const concernsChange = loaded.source === 'files' || changed.has(finding.file ?? '');
      findings.push(concernsChange ? finding : outsideChange(finding));
    }
  }
  const stats = traceStats(calls);
  return {
    findings: findings.sort((a, b) => comparePriority(a.priority, b.priority)),
    metrics: metricsOf(stats),
    details: { traceStats: stats },
    warnings: traceWarnings(loaded, calls),
  };
}
