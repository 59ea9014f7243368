import { FixpointError } from '@/server/domain/errors';
import type { Trace } from '@/server/domain/reviews/trace';
import type { Config } from '@/server/domain/settings/config';
import { MalformedTrace } from '@/server/formats/traces/json-values';
import { experimentIds } from './experiments';
import { fetchSpans } from './fetch-spans';
import type { Connection } from './request';
import { searchTraces } from './search-traces';

export interface NewestTraces {
  traces: Trace[];
  /** Whether there were more than `max_traces`. */
  more: boolean;
}

const HOUR_MS = 3_600_000;

export async function fetchTraces(
  server: Connection,
  settings: Config['mlflow'],
): Promise<NewestTraces> {
  try {
    const summaries = await searchTraces(server, {
      experimentIds: await experimentIds(server, settings.experiments),
      since: Math.max(0, Math.floor(Date.now() - settings.lookback_hours * HOUR_MS)),
      limit: settings.max_traces + 1,
    });
    return {
      traces: await fetchSpans(server, summaries.slice(0, settings.max_traces)),
      more: summaries.length > settings.max_traces,
    };
  } catch (error) {
    if (!(error instanceof MalformedTrace)) throw error;
    throw new FixpointError(
      'unavailable',
      `Cannot read the answer of the MLflow server at ${server.url}: ${error.message}. ` +
        'Export the traces and attach the file instead.',
    );
  }
}
