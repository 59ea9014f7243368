import type { ReportFile } from '@/server/domain/reviews/attachment';
import type { Trace } from '@/server/domain/reviews/trace';
import { textIn } from '@/server/formats/packed-report';
import { readTraces } from '@/server/formats/traces/read-traces';
import { aside } from '@/server/platform/aside/aside';

/** A trace may be in several files: its summary in one and its spans in another. */
function mergeCopies(traces: Trace[]): Trace[] {
  const byId = new Map<string, Trace>();
  for (const trace of traces) {
    const other = byId.get(trace.id) ?? trace;
    const fuller = trace.spans.length >= other.spans.length ? trace : other;
    byId.set(trace.id, {
      ...fuller,
      tokens: trace.tokens ?? other.tokens,
      costUsd: trace.costUsd ?? other.costUsd,
    });
  }
  return [...byId.values()];
}

export const newestTraces = aside(
  'server/reviewers/mlflow/newest-traces.aside.ts',
  ({ files, most }: { files: ReportFile[]; most: number }) => {
    const read = files.map((file) => ({ file, traces: readTraces(file.name, textIn(file)) }));
    const traces = mergeCopies(read.flatMap((each) => each.traces));
    traces.sort((a, b) => b.startedAt - a.startedAt);
    return {
      traces: traces.slice(0, most),
      more: traces.length > most,
      emptyFiles: read.filter((each) => each.traces.length === 0).map(({ file }) => file.name),
    };
  },
);
