import type { Trace } from '@/server/domain/reviews/trace';
import { listOf, type Fields } from '@/server/formats/loose-json';
import { findTraces } from '@/server/formats/traces/find-traces';
import { textOf } from '@/server/formats/traces/json-values';
import { notMlflow, request, type Connection } from './request';

export interface TraceQuery {
  experimentIds: string[];
  /** Milliseconds since the epoch. */
  since: number;
  limit: number;
}

const LARGEST_PAGE = 500;
const NEWEST_FIRST = 'timestamp_ms DESC';

async function searchPage(
  server: Connection,
  query: TraceQuery,
  token: string | null,
): Promise<Fields> {
  const filter = `trace.timestamp_ms > ${query.since}`;
  const size = Math.min(query.limit, LARGEST_PAGE);
  const page = await request(server, '/api/3.0/mlflow/traces/search', {
    locations: query.experimentIds.map((id) => ({
      type: 'MLFLOW_EXPERIMENT',
      mlflow_experiment: { experiment_id: id },
    })),
    filter,
    max_results: size,
    order_by: [NEWEST_FIRST],
    page_token: token ?? undefined,
  });
  if (page) return page;

  const search = new URLSearchParams({ filter, max_results: `${size}`, order_by: NEWEST_FIRST });
  for (const id of query.experimentIds) search.append('experiment_ids', id);
  if (token) search.set('page_token', token);
  const olderPage = await request(server, `/api/2.0/mlflow/traces?${search}`);
  if (!olderPage) throw notMlflow(server);
  return olderPage;
}

/** Summaries of the newest traces, without their spans. */
export async function searchTraces(server: Connection, query: TraceQuery): Promise<Trace[]> {
  if (query.experimentIds.length === 0) return [];
  // Pages are offsets, so a trace that arrives meanwhile makes the next page repeat one.
  const traces = new Map<string, Trace>();
  const seen = new Set<string | null>();
  let token: string | null = null;
  while (traces.size < query.limit && !seen.has(token)) {
    seen.add(token);
    const page = await searchPage(server, query, token);
    for (const trace of findTraces(listOf(page.traces))) traces.set(trace.id, trace);
    token = textOf(page.next_page_token);
  }
  return [...traces.values()].slice(0, query.limit);
}
