import { mayBehaveDifferently } from '@/server/code/behaviour';
import { runnableLanguageOf } from '@/server/code/syntax';
import { servesTests } from '@/server/code/tests/test-paths';
import type { ChangedFile } from '@/server/domain/reviews/change';
import type { TestResult } from '@/server/domain/runs/test-results';
import { Draft } from '@/server/git/patches/draft';
import type { Session } from '@/server/reviewers/review-session';
import type { CheckRun } from '@/server/workspace/checks';
import type { Lab } from '@/server/workspace/lab';

/** The reviewed change, with what its checks said of it. */
export interface Subject extends Pick<Session, 'context' | 'change'> {
  lab: Lab;
  /** The checks on the reviewed commit. */
  head: CheckRun;
  /** The ids of the tests that the change broke. */
  broken: Set<string>;
  /** The changed files that hold the product's own code. */
  sources: Source[];
}

export interface Source extends ChangedFile {
  /** Its change is more than layout, comments, types or logging. */
  changesBehaviour: boolean;
}

const NOT_THE_PRODUCT =
  /(^|\/)(docs?|_?examples?|bench(es|marks?)?|scripts|playground)\/|\.(config|bench|stories|d)\.[cm]?[jt]sx?$|(^|\/)(\.[^/]+|setup\.py|noxfile\.py|build\.rs)$/;

export async function sourcesOf({ files, before, head }: Session['change']): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of files) {
    const { path, oldPath, content } = file;
    if (content !== 'text' || !runnableLanguageOf(path)) continue;
    if (servesTests(path) || NOT_THE_PRODUCT.test(path)) continue;
    const [was, is] = await Promise.all([before.read(oldPath ?? path), head.read(path)]);
    sources.push({
      ...file,
      changesBehaviour: await mayBehaveDifferently(path, was ?? '', is ?? ''),
    });
  }
  return sources;
}

export function passingIn({ checks }: CheckRun): TestResult[][] {
  return checks.map(({ tests }) => tests?.filter(({ status }) => status === 'passed') ?? []);
}

export function pathsOf(files: ChangedFile[]): Set<string> {
  return new Set(files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path)));
}

/** A tree with some files' text changed, and no other byte. */
export async function treeWith(
  { context, change }: Subject,
  texts: Map<string, string>,
  from = change.headCommit,
): Promise<string> {
  const draft = new Draft(context.repo, from);
  for (const [path, text] of texts) await draft.edit(path, () => text);
  return draft.tree;
}
