import type { WorkContext } from '@/server/agents/work-context';
import type { Attachment } from '@/server/domain/reviews/attachment';
import { count } from '@/server/domain/words';
import { bytesIn } from '@/server/formats/packed-report';
import { fetchTraces, type NewestTraces } from '@/server/mlflow/fetch-traces';
import { trackingServer } from '@/server/mlflow/tracking-server';
import { newestTraces } from './newest-traces.aside';

export interface LoadedTraces extends NewestTraces {
  source: 'files' | 'server';
  warnings: string[];
}

async function fromFiles(
  { config, signal }: WorkContext,
  files: Attachment[],
): Promise<LoadedTraces> {
  const { max_traces: most, tracking_uri: uri } = config.mlflow;
  const { emptyFiles, ...newest } = await newestTraces(
    { files, most },
    { bytes: bytesIn(...files), signal },
  );
  const warnings = emptyFiles.map(
    (name) => `${name} holds no traces. Check the experiment and filter of the export.`,
  );
  if (uri) warnings.push('Traces were given as a file, so the tracking server was not read.');
  return { source: 'files', ...newest, warnings };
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
