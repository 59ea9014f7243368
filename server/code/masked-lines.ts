import { maskSecrets } from '@/server/formats/secrets';
import type { Snapshot } from '@/server/git/files/snapshot';

// By text and not by path, because a fixer's snapshot changes as it edits.
const known = new WeakMap<Snapshot, Map<string, Promise<string[]>>>();

export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** A file as models and findings may show it. Masked whole, since a private key spans lines. */
export async function maskedLines(snapshot: Snapshot, path: string): Promise<string[] | null> {
  const text = await snapshot.read(path);
  if (text === null) return null;
  const texts = known.get(snapshot) ?? new Map<string, Promise<string[]>>();
  const lines = texts.get(text) ?? maskSecrets(text).then(splitLines);
  known.set(snapshot, texts.set(text, lines));
  return lines;
}
