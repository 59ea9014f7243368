import { hideSecret } from '@/server/domain/settings/settings-changes';

async function* hideInEach(stream: AsyncIterable<unknown>): AsyncGenerator {
  for await (const item of stream) yield hideSecrets(item);
}

/** Settings ride along in runs and repositories, so every answer is searched for secret ones. */
export function hideSecrets(value: unknown): unknown {
  if (!value || typeof value !== 'object') return value;
  if (Symbol.asyncIterator in value) return hideInEach(value as AsyncIterable<unknown>);
  if (Array.isArray(value)) return value.map(hideSecrets);
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, hideSecrets(hideSecret(key, item))]),
  );
}
