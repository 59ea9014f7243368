import { builtinRules } from '@/server/code/rules/load-rules';
import { parseAs } from '@/server/code/syntax';
import { maskSecrets } from '@/server/formats/secrets';
import { changedPaths } from '@/server/git/history/list-commits';
import { resolveCommit } from '@/server/git/refs';

/** A change is likely to be in the languages of the last commit. */
async function loadLikelyRules(folder: string): Promise<void> {
  const head = await resolveCommit(folder, 'HEAD');
  if (head) await builtinRules((await changedPaths(folder, [head])).get(head) ?? []);
}

/** Loads what a process's first review, of `source`, would wait for. */
export async function prepareToReview(source: string): Promise<void> {
  // Only a guess, and of a source that may be no folder: the review does not wait for it.
  loadLikelyRules(source).catch(() => {});
  await Promise.all([
    parseAs('python', ''),
    maskSecrets('token'),
    process.env.ANTHROPIC_API_KEY && import('@anthropic-ai/sdk'),
  ]);
}
