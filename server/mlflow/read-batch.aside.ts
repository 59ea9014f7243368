import type { Trace } from '@/server/domain/reviews/trace';
import { fieldsOf, listOf } from '@/server/formats/loose-json';
import { findTraces } from '@/server/formats/traces/find-traces';
import { MalformedTrace } from '@/server/formats/traces/json-values';
import { aside } from '@/server/platform/aside/aside';
import { jsonIn } from './request';

/** An agent's trace repeats its whole conversation in each span, so a batch may be very large. */
export const readBatch = aside(
  'server/mlflow/read-batch.aside.ts',
  (body: Uint8Array): { traces: Trace[] } | { malformed: string } => {
    try {
      return { traces: findTraces(listOf(fieldsOf(jsonIn(body)).traces)) };
    } catch (error) {
      if (error instanceof MalformedTrace) return { malformed: error.message };
      throw error;
    }
  },
);
