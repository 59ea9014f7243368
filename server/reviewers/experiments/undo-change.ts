import { findLostFixes } from '@/server/code/bug-history/lost-fixes';
import { runnableLanguageOf } from '@/server/code/syntax';
import { splitInlineTests } from '@/server/code/tests/inline-tests';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { claimsBehaviour, claimsRevert } from '@/server/domain/reviews/claims';
import { count, listed, shortCommit } from '@/server/domain/words';
import type { LoggedCommit } from '@/server/git/history/list-commits';
import { takeFiles } from '@/server/git/patches/patches';
import { subjectsWithFiles } from '@/server/git/refs';
import { selectRelated } from '@/server/workspace/tests/related-tests';
import type { Selection } from '@/server/workspace/tests/selection';
import { patchTo, shownFinding, spotIn } from './shown-finding';
import { passingIn, pathsOf, treeWith, type Source, type Subject } from './subject';
import { tryVariant, type Reaction } from './try-variant';

const MOST_FILES = 8;
const MOST_FINDINGS = 3;
const NOT_CODE = /^\s*($|\/\/|\/?\*|#|import\b|from\b|use\b|package\b)/;

/** The changed files that tests of their own language could tell from their old form. */
export function testableSources({ sources, head }: Subject): Source[] {
  const files = new Set(passingIn(head).flatMap((tests) => tests.map(({ file }) => file)));
  const languages = new Set([...files].map((file) => file && runnableLanguageOf(file)));
  const isTested = (path: string): boolean =>
    languages.has(null) || languages.has(runnableLanguageOf(path));
  return sources.filter(({ path, changesBehaviour }) => changesBehaviour && isTested(path));
}

/** For each check, the tests that came with the change or, without any, those that use the files. */
export async function likelyTests(
  { change, head }: Subject,
  files: string[],
): Promise<Selection[]> {
  const changed = pathsOf(change.changed);
  const passing = passingIn(head);
  const own = passing.map((tests) => ({
    tests: tests.filter(({ file }) => changed.has(file ?? '')),
  }));
  if (own.some(({ tests }) => tests.length > 0)) return own;
  return Promise.all(passing.map((tests) => selectRelated(change.head, tests, files)));
}

/** The sources that a commit, or the stated task, claims to fix or add behaviour in, or to revert. */
async function claimsOf(
  { context, change, sources }: Subject,
  intent: string | null,
): Promise<{ claimed: Source[]; reverted: Source[] }> {
  const commits = await subjectsWithFiles(context.repo, change.range);
  const saidOf = (says: (message: string) => boolean): Source[] => {
    if (intent && says(intent)) return sources;
    const paths = commits.filter(({ subject }) => says(subject)).flatMap((commit) => commit.paths);
    return sources.filter(({ path }) => paths.includes(path));
  };
  return { claimed: saidOf(claimsBehaviour), reverted: saidOf(claimsRevert) };
}

/** To take a fix back is no refactoring, whatever it is called. A revert says what it is. */
async function lostFixes(
  subject: Subject,
  reverted: Source[],
  base: string,
): Promise<Map<string, LoggedCommit>> {
  const { context, change } = subject;
  const files = testableSources(subject)
    .filter((source) => source.kind === 'modified' && !reverted.includes(source))
    .map(async ({ path }) => ({
      path,
      was: (await change.before.read(path)) ?? '',
      is: (await change.head.read(path)) ?? '',
    }));
  return findLostFixes(context.repo, base, await Promise.all(files));
}

/** The files' old code, with the tests that they hold now. */
async function treeWithout(subject: Subject, files: Source[], base: string): Promise<string> {
  const { context, change } = subject;
  const texts = new Map<string, string>();
  for (const { path } of files.filter(({ kind }) => kind === 'modified')) {
    const was = await splitInlineTests(path, (await change.before.read(path)) ?? '');
    const is = await splitInlineTests(path, (await change.head.read(path)) ?? '');
    if (was.tests !== is.tests) texts.set(path, `${was.code}\n${is.tests}`);
  }
  const paths = pathsOf(files);
  return treeWith(
    subject,
    texts,
    await takeFiles(context.repo, change.headCommit, base, (path) => paths.has(path)),
  );
}

function wordsFor(
  files: Source[],
  lost: LoggedCommit | undefined,
): Pick<FindingDraft, 'title' | 'description' | 'suggestion'> {
  const where =
    files.length > 3 ? count(files.length, 'file') : listed(files.map(({ path }) => `\`${path}\``));
  if (!lost)
    return {
      title: 'No test notices if this change is undone',
      description: `The change is said to fix or add behaviour, but every test still passes with ${where} as on the base. It could be lost, or be wrong, and no test would say so.`,
      suggestion: 'Add a test that fails without this change.',
    };
  return {
    title: 'This takes back an earlier fix, and no test notices',
    description: `Lines of ${where} are again as they were before ${shortCommit(lost.id)}, “${lost.subject}”. No test tells the two forms apart, so none would say if that bug is back.`,
    suggestion:
      'Bring the fix back, with a test that fails without it. If it is meant to go, add a test of the new behaviour.',
  };
}

async function untested(
  subject: Subject,
  { files, tree, lost }: { files: Source[]; tree: string; lost?: LoggedCommit },
  { command, passed }: Extract<Reaction, { kind: 'unnoticed' }>,
): Promise<FindingDraft[]> {
  const [largest] = files
    .filter(({ kind }) => kind !== 'deleted')
    .sort((a, b) => b.additions + b.deletions - a.additions - a.deletions);
  if (!largest) return [];
  const lines = (await subject.change.head.read(largest.path))?.split('\n') ?? [];
  const words = {
    ...spotIn(largest, (line) => !NOT_CODE.test(lines[line - 1] ?? '')),
    ...wordsFor(files, lost),
  };
  const patch = await patchTo(subject, tree);
  const output = `${count(passed, 'test')} passed, as with the change.`;
  return [
    await shownFinding(subject, words, {
      kind: 'untested_change',
      command,
      output,
      ...(patch && { patch }),
      ...(lost && { lost_fix: lost.id }),
    }),
  ];
}

export interface Undone {
  findings: FindingDraft[];
  /** The files that no test needs the change of. */
  untested: Set<string>;
  /** The ids of the tests that do need it. */
  witnesses: Set<string>;
  tried: number;
  /** Files that were not undone by themselves. */
  leftOut: number;
}

/** Undoes the whole change, then each file. It adds to `undone` as it goes, since time may run out. */
export async function undoChange(
  subject: Subject,
  intent: string | null,
  undone: Undone,
): Promise<void> {
  const { base } = subject.change.range;
  if (!base) return;
  const { claimed, reverted } = await claimsOf(subject, intent);
  const lost = await lostFixes(subject, reverted, base);
  const all = subject.sources.filter((source) => claimed.includes(source) || lost.has(source.path));
  const telling = testableSources(subject).filter((source) => all.includes(source));
  if (telling.length === 0) return;

  const undo = async (files: Source[]): Promise<Reaction> => {
    const tree = await treeWithout(subject, files, base);
    const reaction = await tryVariant(
      subject,
      tree,
      await likelyTests(subject, [...pathsOf(files)]),
    );
    undone.tried += 1;
    if (reaction.kind === 'noticed') for (const id of reaction.tests) undone.witnesses.add(id);
    if (reaction.kind !== 'unnoticed') return reaction;
    const own = files.filter((file) => telling.includes(file));
    for (const { path } of own) undone.untested.add(path);
    const fixes = new Set(own.map(({ path }) => lost.get(path)));
    const variant = { files: own, tree, lost: fixes.size === 1 ? [...fixes][0] : undefined };
    undone.findings.push(...(await untested(subject, variant, reaction)));
    return reaction;
  };
  if ((await undo(all)).kind === 'unnoticed' || telling.length === 1) return;
  const files = telling.filter(({ kind }) => kind === 'modified' || kind === 'added');
  undone.leftOut = Math.max(0, files.length - MOST_FILES);
  for (const file of files.slice(0, MOST_FILES)) {
    if (undone.findings.length < MOST_FINDINGS) await undo([file]);
  }
}
