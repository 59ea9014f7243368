import * as z from 'zod';
import type { Config } from '@/server/domain/settings/config';
import type { Environment } from '@/server/platform/environment';
import { apiOf } from './api';
import { endpointOf, lacksKey, type Endpoint } from './endpoint';
import { explainFailure, missingKey } from './model-errors';

const TIMEOUT_MS = 10_000;

// Only Anthropic's catalogue has these fields.
const entrySchema = z.object({
  id: z.string(),
  lifecycle: z.enum(['active', 'deprecated', 'retired']).nullable().catch(null),
  retires_at: z.string().nullable().catch(null),
});

export interface ModelConnection {
  model: string;
  ok: boolean;
  /** Why it is not ok. */
  reason: string | null;
  lifecycle: z.infer<typeof entrySchema>['lifecycle'];
  retiresAt: string | null;
}

async function testEndpoint(endpoint: Endpoint): Promise<ModelConnection> {
  const model = endpoint.id;
  const failed = (reason: string): ModelConnection => {
    return { model, ok: false, reason, lifecycle: null, retiresAt: null };
  };
  if (lacksKey(endpoint)) return failed(missingKey(endpoint).message);
  try {
    const api = await apiOf(endpoint);
    const sent = await api.lookUp(endpoint, AbortSignal.timeout(TIMEOUT_MS));
    const entry = entrySchema.safeParse(sent).data;
    if (!entry)
      return failed(`The answer about ${model} was not from a model API. Check the base URL.`);
    const { lifecycle, retires_at: retiresAt } = entry;
    const reason = lifecycle === 'retired' ? `${model} is retired. Name a current model.` : null;
    return { model, ok: reason === null, reason, lifecycle, retiresAt };
  } catch (error) {
    return failed(explainFailure(error, endpoint).message);
  }
}

/** Asks each configured model's provider about it. This spends no tokens. */
export function testConnection({
  config,
  env,
}: {
  config: Config;
  env: Environment;
}): Promise<ModelConnection[]> {
  const ids = new Set([...config.models.review, ...config.models.fix]);
  return Promise.all([...ids].map((id) => testEndpoint(endpointOf(id, config, env))));
}
