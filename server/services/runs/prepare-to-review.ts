import { parseAs } from '@/server/code/syntax';
import { maskSecrets } from '@/server/formats/secrets';

/** Loads what a process's first review would wait for. */
export async function prepareToReview(): Promise<void> {
  await Promise.all([
    parseAs('python', ''),
    maskSecrets('token'),
    process.env.ANTHROPIC_API_KEY && import('@anthropic-ai/sdk'),
  ]);
}
