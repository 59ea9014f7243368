import * as z from 'zod';
import type { Hint, WebhookRequest } from '@/server/forges/forge';
import { isSameSecret, payloadOf } from '@/server/forges/webhook-parts';
import { sha256 } from '@/server/platform/hash';

const numbered = z.object({ iid: z.int().positive().nullish() });

const eventSchema = z.object({
  object_kind: z.string(),
  project: z.object({ path_with_namespace: z.string() }),
  object_attributes: numbered,
  merge_request: numbered.nullish(),
});

/** GitLab sends the secret itself, and signs nothing. */
export async function readWebhook(
  { headers, body }: WebhookRequest,
  secret: string,
): Promise<Hint | null | 'forged'> {
  if (!secret || !isSameSecret(headers['x-gitlab-token'], secret)) return 'forged';
  const event = payloadOf(body, eventSchema);
  if (!event) return null;
  const isItsOwn = event.object_kind === 'merge_request';
  const number = (isItsOwn ? event.object_attributes : event.merge_request)?.iid;
  if (!number) return null;
  // Not X-Gitlab-Event-UUID, which an event shares with those that it causes.
  const deliveryId = String(headers['idempotency-key'] ?? sha256(body));
  return { deliveryId, path: event.project.path_with_namespace, number };
}
