import { createHmac } from 'node:crypto';
import * as z from 'zod';
import type { Hint, WebhookRequest } from '@/server/forges/forge';
import { isSameSecret, payloadOf } from '@/server/forges/webhook-parts';
import { sha256 } from '@/server/platform/hash';

const numbered = z.object({ number: z.int().positive() });

const eventSchema = z.object({
  repository: z.object({ full_name: z.string() }),
  pull_request: numbered.nullish(),
  issue: numbered.nullish(),
  is_pull: z.boolean().optional(),
});

export async function readWebhook(
  { headers, body }: WebhookRequest,
  secret: string,
): Promise<Hint | null | 'forged'> {
  const signature = createHmac('sha256', secret).update(body).digest('hex');
  if (!secret || !isSameSecret(headers['x-gitea-signature'], signature)) return 'forged';
  const event = payloadOf(body, eventSchema);
  const pull = event?.pull_request ?? (event?.is_pull ? event.issue : null);
  if (!event || !pull) return null;
  const deliveryId = String(headers['x-gitea-delivery'] ?? sha256(body));
  return { deliveryId, path: event.repository.full_name, number: pull.number };
}
