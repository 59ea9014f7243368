import { FixpointError } from '@/server/domain/errors';
import { requireReportSize } from '@/server/domain/reviews/attachment';
import type { Trace } from '@/server/domain/reviews/trace';
import { findTraces } from './find-traces';
import { MalformedTrace } from './json-values';
import { lineAt, splitJson } from './split-json';

const REMEDY =
  'Export the traces again as JSON, for example with mlflow.search_traces().to_json("traces.json").';

function tracesIn(text: string): Trace[] {
  if (text.trim() === '') throw new MalformedTrace('it is empty');
  const traces: Trace[][] = [];
  for (const { value, offset, end } of splitJson(text)) {
    try {
      traces.push(findTraces(value));
    } catch (error) {
      const isOnlyValue = traces.length === 0 && text.slice(end).trim() === '';
      if (!(error instanceof MalformedTrace) || isOnlyValue) throw error;
      throw new MalformedTrace(`on line ${lineAt(text, offset)}, ${error.message}`);
    }
  }
  return traces.flat();
}

/** The traces of any JSON or JSON Lines file that MLflow exports. */
export function readTraces(name: string, text: string): Trace[] {
  requireReportSize('traces', name, Buffer.byteLength(text));
  try {
    return tracesIn(text);
  } catch (error) {
    if (!(error instanceof MalformedTrace)) throw error;
    throw new FixpointError('bad_input', `Cannot read ${name}: ${error.message}. ${REMEDY}`);
  }
}
