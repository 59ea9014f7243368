import { FixpointError } from '@/server/domain/errors';
import type { Trace } from '@/server/domain/reviews/trace';
import { findTraces } from './find-traces';
import { MalformedTrace } from './json-values';
import { lineAt, splitJson } from './split-json';

export const MAX_TRACES_BYTES = 200 * 1024 * 1024;

const REMEDY =
  'Export the traces again as JSON, for example with mlflow.search_traces().to_json("traces.json").';

function tracesIn(text: string): Trace[] {
  const documents = splitJson(text);
  if (documents.length === 0) throw new MalformedTrace('it is empty');
  return documents.flatMap(({ value, offset }) => {
    try {
      return findTraces(value);
    } catch (error) {
      if (!(error instanceof MalformedTrace) || documents.length === 1) throw error;
      throw new MalformedTrace(`on line ${lineAt(text, offset)}, ${error.message}`);
    }
  });
}

/** The traces of any JSON or JSON Lines file that MLflow exports. */
export function readTraces(name: string, text: string): Trace[] {
  if (Buffer.byteLength(text) > MAX_TRACES_BYTES) {
    throw new FixpointError(
      'bad_input',
      `${name} is larger than ${MAX_TRACES_BYTES / 1024 / 1024} MB. Export fewer traces.`,
    );
  }
  try {
    return tracesIn(text);
  } catch (error) {
    if (!(error instanceof MalformedTrace)) throw error;
    throw new FixpointError('bad_input', `Cannot read ${name}: ${error.message}. ${REMEDY}`);
  }
}
