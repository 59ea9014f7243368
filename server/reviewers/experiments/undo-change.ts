import { runnableLanguageOf } from '@/server/code/syntax';
import { splitInlineTests } from '@/server/code/tests/inline-tests';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { claimsBehaviour } from '@/server/domain/reviews/claims';
import { count, listed } from '@/server/domain/words';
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
  const tests = passingIn(head).flat();
  const languages = new Set(tests.map(({ file }) => file && runnableLanguageOf(file)));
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

/** Those of the sources that a commit, or the stated task, claims to fix or add behaviour in. */
async function claimed(
  { context, change, sources }: Subject,
  intent: string | null,
): Promise<Source[]> {
  if (intent && claimsBehaviour(intent)) return sources;
  const commits = await subjectsWithFiles(context.repo, change.range);
  const paths = commits
    .filter(({ subject }) => claimsBehaviour(subject))
    .flatMap((commit) => commit.paths);
  return sources.filter(({ path }) => paths.includes(path));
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

async function untested(
  subject: Subject,
  { files, tree }: { files: Source[]; tree: string },
  { command, passed }: Extract<Reaction, { kind: 'unnoticed' }>,
): Promise<FindingDraft[]> {
  const [largest] = files
    .filter(({ kind }) => kind !== 'deleted')
    .sort((a, b) => b.additions + b.deletions - a.additions - a.deletions);
  if (!largest) return [];
  const lines = (await subject.change.head.read(largest.path))?.split('\n') ?? [];
  const where =
    files.length > 3 ? count(files.length, 'file') : listed(files.map(({ path }) => `\`${path}\``));
  const words = {
    ...spotIn(largest, (line) => !NOT_CODE.test(lines[line - 1] ?? '')),
    title: 'No test notices if this change is undone',
    description: `The change is said to fix or add behaviour, but every test still passes with ${where} as on the base. It could be lost, or be wrong, and no test would say so.`,
    suggestion: 'Add a test that fails without this change.',
  };
  const patch = await patchTo(subject, tree);
  const output = `${count(passed, 'test')} passed, as with the change.`;
  return [
    await shownFinding(subject, words, {
      kind: 'untested_change',
      command,
      output,
      ...(patch && { patch }),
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
  const all = await claimed(subject, intent);
  const telling = testableSources(subject).filter((source) => all.includes(source));
  if (!base || telling.length === 0) return;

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
    undone.findings.push(...(await untested(subject, { files: own, tree }, reaction)));
    return reaction;
  };
  if ((await undo(all)).kind === 'unnoticed' || telling.length === 1) return;
  const files = telling.filter(({ kind }) => kind === 'modified' || kind === 'added');
  undone.leftOut = Math.max(0, files.length - MOST_FILES);
  for (const file of files.slice(0, MOST_FILES)) {
    if (undone.findings.length < MOST_FINDINGS) await undo([file]);
  }
}
