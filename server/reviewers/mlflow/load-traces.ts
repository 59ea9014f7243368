import type { WorkContext } from '@/server/agents/work-context';
import type { Attachment } from '@/server/domain/reviews/attachment';
import type { Trace } from '@/server/domain/reviews/trace';
import { count } from '@/server/domain/words';
import { readTraces } from '@/server/formats/traces/read-traces';
import { fetchTraces, type NewestTraces } from '@/server/mlflow/fetch-traces';
import { trackingServer } from '@/server/mlflow/tracking-server';

export interface LoadedTraces extends NewestTraces {
  source: 'files' | 'server';
  warnings: string[];
}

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

function fromFiles({ config }: WorkContext, files: Attachment[]): LoadedTraces {
  const { max_traces: most, tracking_uri: uri } = config.mlflow;
  const read = files.map(({ name, text }) => ({ name, traces: readTraces(name, text) }));
  const traces = mergeCopies(read.flatMap((file) => file.traces));
  traces.sort((a, b) => b.startedAt - a.startedAt);
  const warnings = read
    .filter((file) => file.traces.length === 0)
    .map((file) => `${file.name} holds no traces. Check the experiment and filter of the export.`);
  if (uri) warnings.push('Traces were given as a file, so the tracking server was not read.');
  return { source: 'files', traces: traces.slice(0, most), more: traces.length > most, warnings };
}

async function fromServer({ config, env, signal }: WorkContext): Promise<LoadedTraces | null> {
  const settings = config.mlflow;
  const server = trackingServer(settings, env);
  if (!server) return null;
  const newest = await fetchTraces({ ...server, signal }, settings);
  const warnings = [];
  if (newest.traces.length === 0) {
    warnings.push(
      `${server.url} has no traces from the last ${count(settings.lookback_hours, 'hour')}. ` +
        'Check mlflow.experiments and mlflow.lookback_hours.',
    );
  } else if (settings.experiments.length === 0) {
    warnings.push('Every experiment on the server was read. Name yours in mlflow.experiments.');
  }
  return { source: 'server', ...newest, warnings };
}

/** The newest traces of the attached files, else of the tracking server; null without either. */
export async function loadTraces(
  context: WorkContext,
  attachments: Attachment[],
): Promise<LoadedTraces | null> {
  const files = attachments.filter(({ kind }) => kind === 'traces');
  return files.length > 0 ? fromFiles(context, files) : fromServer(context);
}
