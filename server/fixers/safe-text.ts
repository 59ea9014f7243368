import type { WorkContext } from '@/server/agents/work-context';
import { maskSecrets } from '@/server/formats/secrets';
import { BoundedOutput } from '@/server/platform/bounded-output';
import { redactKeys, type Environment } from '@/server/platform/environment';

/** Masks before it cuts, because half a secret is no longer recognised. */
export async function safeText(env: Environment, text: string, limit: number): Promise<string> {
  const bounded = new BoundedOutput(limit);
  // Postgres refuses a zero byte in text.
  bounded.append(await maskSecrets(redactKeys(text.replaceAll('\0', ''), env)));
  return bounded.toString();
}

/** Every string in a plain value, masked. */
export async function maskStrings<T>(env: Environment, value: T): Promise<T> {
  if (typeof value === 'string') return (await safeText(env, value, Infinity)) as T;
  if (value === null || typeof value !== 'object') return value;
  const entries: [string, unknown][] = [];
  for (const [key, item] of Object.entries(value))
    entries.push([key, await maskStrings(env, item)]);
  return (
    Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries)
  ) as T;
}

const LONGEST_LINE = 2000;

/** Reports a fixer's activity masked and in order, and waits until all of it is out. */
export async function withActivity<T>(
  { env, progress }: WorkContext,
  source: string,
  work: (say: (text: string) => void) => Promise<T>,
): Promise<T> {
  let said = Promise.resolve();
  try {
    return await work((text) => {
      said = said.then(async () => progress.say(source, await safeText(env, text, LONGEST_LINE)));
    });
  } finally {
    await said;
  }
}
