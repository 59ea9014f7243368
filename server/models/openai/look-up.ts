import * as z from 'zod';
import { FixpointError } from '@/server/domain/errors';
import type { Endpoint } from '@/server/models/endpoint';
import { isAbsent } from '@/server/models/read-failure';
import { openAiClient } from './client';

const MOST_NAMES_SHOWN = 10;

const entries = z.array(z.object({ id: z.string(), owned_by: z.string().catch('') }));
const listSchema = z.union([z.object({ data: entries }).transform(({ data }) => data), entries]);

function findIn(list: z.infer<typeof entries>, { id, model }: Endpoint): unknown {
  // llama.cpp with one model loaded answers to any name.
  if (list.length === 1 && list[0]?.owned_by === 'llamacpp') return list[0];
  const names = [model, `${model}:latest`, `models/${model}`];
  const entry = list.find((one) => names.includes(one.id));
  if (entry) return entry;
  const served = list.slice(0, MOST_NAMES_SHOWN).map((one) => one.id);
  const more = list.length > served.length ? ' and more' : '';
  throw new FixpointError(
    'not_found',
    `The server does not know the model ${id}. It has ${served.join(', ') || 'none'}${more}. ` +
      'Name one that it has in models.',
  );
}

/** vLLM and llama.cpp have a list of models, but no page for each. */
export async function lookUp(endpoint: Endpoint, signal: AbortSignal): Promise<unknown> {
  const client = openAiClient(endpoint);
  try {
    return await client.models.retrieve(endpoint.model, { signal });
  } catch (error) {
    if (!isAbsent(error)) throw error;
    const list = listSchema.safeParse(await client.get('/models', { signal })).data;
    return list && findIn(list, endpoint);
  }
}
