import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { SAVED_ANSWERS_BYTES, type SavedAnswer } from '@/server/domain/reviews/saved-answer';
import { count } from '@/server/domain/words';
import { readAnswerFile, writeAnswerFile, type Seal } from '@/server/formats/answer-file';
import { writeIfChanged } from '@/server/platform/write-files';
import { tell } from '@/server/cli/output';
import type { Session } from './session';

export interface AnswerCache {
  /** The folder that `--cache` names, if it was given. */
  folder: string | undefined;
  /** The repository's folder or clone URL, as the review will name it. */
  source: string;
  /** The pull request's URL, where one is reviewed. */
  subject?: string;
}

async function readAnswers(file: string, seal: Seal): Promise<SavedAnswer[]> {
  const stats = await lstat(file).catch(() => null);
  if (!stats) return [];
  const isFit = stats.isFile() && stats.size <= SAVED_ANSWERS_BYTES;
  const answers = isFit && readAnswerFile(await readFile(file), seal);
  if (answers) return answers;
  throw new Error('it is damaged, or was saved for another pull request or FIXPOINT_CACHE_SECRET');
}

/** Loads saved model answers, does the review, and saves them again, however the review ends. */
export async function withAnswerCache<T>(
  { api, sharesFiles, url }: Session,
  { folder, source, subject = '' }: AnswerCache,
  review: () => Promise<T>,
): Promise<T> {
  if (folder === undefined) return review();
  if (!sharesFiles) {
    throw new FixpointError('bad_input', `${url} keeps its own answers. Leave out --cache.`);
  }
  const repositoryId = (await api.repositories.add.mutate({ source })).repository.id;
  const file = join(folder, 'answers.bin');
  const seal = { secret: process.env.FIXPOINT_CACHE_SECRET ?? '', subject };

  async function load(): Promise<void> {
    const answers = await readAnswers(file, seal);
    if (answers.length === 0) return;
    await api.reviews.addAnswers.mutate({ repositoryId, answers });
    tell(`Loaded ${count(answers.length, 'model answer')} from ${file}`);
  }

  async function save(): Promise<void> {
    const answers = (await api.reviews.answers.query({ repositoryId })) as SavedAnswer[];
    await writeIfChanged(file, writeAnswerFile(answers, seal));
  }

  await load().catch((error) => tell(`Warning: ${file} was ignored: ${messageOf(error)}.`));
  try {
    return await review();
  } finally {
    await save().catch((error) => tell(`Warning: ${file} was not saved: ${messageOf(error)}`));
  }
}
