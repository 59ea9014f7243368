import pLimit from 'p-limit';
import type { Span, Trace } from '@/server/domain/reviews/trace';
import { MalformedTrace } from '@/server/formats/traces/json-values';
import { readSpans } from '@/server/formats/traces/read-spans';
import { readBatch } from './read-batch.aside';
import { request, tryRequest, type Connection } from './request';

// The ids go in the URL, which servers limit to 4 KB, and each trace may be a megabyte.
const BATCH_SIZE = 20;
const CONCURRENCY = 4;

async function fromDatabase(server: Connection, traces: Trace[]): Promise<Map<string, Span[]>> {
  const ids = new URLSearchParams(traces.map(({ id }) => ['trace_ids', id]));
  // One trace that is kept as an artifact makes the server fail the whole batch.
  const body = await tryRequest(server, `/api/3.0/mlflow/traces/batchGet?${ids}`);
  if (!body) return new Map();
  const batch = await readBatch(body, { bytes: body.length, signal: server.signal });
  if ('malformed' in batch) throw new MalformedTrace(batch.malformed);
  return new Map(batch.traces.map(({ id, spans }) => [id, spans]));
}

/** File stores, older servers and older clients keep a trace's spans as an artifact. */
async function fromArtifact(server: Connection, trace: Trace): Promise<Span[]> {
  const id = encodeURIComponent(trace.id);
  const answer = await request(server, `/ajax-api/2.0/mlflow/get-trace-artifact?request_id=${id}`);
  return readSpans(answer?.spans).spans;
}

async function withSpans(server: Connection, batch: Trace[]): Promise<Trace[]> {
  const stored = await fromDatabase(server, batch);
  const traces = [];
  for (const trace of batch) {
    const spans = stored.get(trace.id) ?? [];
    const look = spans.length === 0 && trace.state !== 'unfinished';
    traces.push({ ...trace, spans: look ? await fromArtifact(server, trace) : spans });
  }
  return traces;
}

/** Fills in the spans of search results. A trace whose spans are gone stays a summary. */
export async function fetchSpans(server: Connection, summaries: Trace[]): Promise<Trace[]> {
  const limit = pLimit(CONCURRENCY);
  const batches = [];
  for (let start = 0; start < summaries.length; start += BATCH_SIZE) {
    batches.push(limit(() => withSpans(server, summaries.slice(start, start + BATCH_SIZE))));
  }
  try {
    return (await Promise.all(batches)).flat();
  } finally {
    limit.clearQueue();
  }
}
