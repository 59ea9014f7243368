import pLimit from 'p-limit';
import * as z from 'zod';
import { listFolder, lookupSchema, type Lookup } from '@/server/agents/tools/read-tools';
import type { Snapshot } from '@/server/git/files/snapshot';
import { sha256 } from '@/server/platform/hash';
import type { ResultCache } from '@/server/workspace/context';
import type { Ledger, Seen } from './panel';

/** Raise it when the same inputs would give a different prompt or a different stored value. */
const FORMAT = 1;
const SEARCHES_AT_ONCE = 4;

const entrySchema = z.object({
  value: z.unknown(),
  filesRead: z.array(z.string()),
  dependencies: z.array(z.object({ lookup: lookupSchema, fingerprint: z.string() })),
});

export function reuseKey(...inputs: unknown[]): string {
  return sha256(JSON.stringify([FORMAT, ...inputs]));
}

/** Models' answers, valid for as long as all that the model looked up would look the same. */
export interface Reuse {
  recall<Value>(
    keys: string[],
    schema: z.ZodType<Value>,
    ledger: Ledger,
  ): Promise<Map<string, Value>>;
  remember(values: Map<string, unknown>, seen: Seen): Promise<void>;
}

function fingerprinter(snapshot: Snapshot): (lookup: Lookup) => Promise<string> {
  const known = new Map<string, Promise<string>>();
  const limit = pLimit(SEARCHES_AT_ONCE);

  async function compute(lookup: Lookup): Promise<string> {
    if (lookup.kind === 'read') return (await snapshot.files()).get(lookup.path)?.blob ?? 'missing';
    if (lookup.kind === 'list') return reuseKey(await listFolder(snapshot, lookup.folder));
    const hits = await limit(() => snapshot.search(lookup.pattern, lookup));
    // Without line numbers: a match that only moved tells the model nothing new.
    return reuseKey(hits.map(({ path, text }) => [path, text]));
  }

  return (lookup) => {
    const name = JSON.stringify(lookup);
    const fingerprint = known.get(name) ?? compute(lookup);
    known.set(name, fingerprint);
    return fingerprint;
  };
}

export function openReuse(cache: ResultCache, snapshot: Snapshot): Reuse {
  const fingerprintOf = fingerprinter(snapshot);

  async function isFresh({ dependencies }: z.infer<typeof entrySchema>): Promise<boolean> {
    for (const { lookup, fingerprint } of dependencies) {
      if ((await fingerprintOf(lookup)) !== fingerprint) return false;
    }
    return true;
  }

  return {
    async recall<Value>(keys: string[], schema: z.ZodType<Value>, ledger: Ledger) {
      const values = new Map<string, Value>();
      const checks = [...(await cache.get(keys))].map(async ([key, stored]) => {
        const entry = entrySchema.safeParse(stored).data;
        const value = schema.safeParse(entry?.value);
        if (!entry || !value.success || !(await isFresh(entry))) return;
        values.set(key, value.data);
        for (const path of entry.filesRead) ledger.filesRead.add(path);
      });
      await Promise.all(checks);
      return values;
    },

    async remember(values, { lookups, filesRead }) {
      const distinct = new Map(lookups.map((lookup) => [JSON.stringify(lookup), lookup]));
      const dependencies = await Promise.all(
        [...distinct.values()].map(async (lookup) => {
          return { lookup, fingerprint: await fingerprintOf(lookup) };
        }),
      );
      const shared = { dependencies, filesRead: [...new Set(filesRead)] };
      await cache.set(new Map([...values].map(([key, value]) => [key, { value, ...shared }])));
    },
  };
}
