import { parse as parseToml } from 'smol-toml';
import { parseAllDocuments } from 'yaml';
import { grammarOf, syntaxErrors } from '@/server/code/syntax';
import { isTestPath } from '@/server/code/tests/test-paths';
import { messageOf } from '@/server/domain/errors';
import { count } from '@/server/domain/words';
import type { Examined, PatchedFile } from './examine';
import { failed, passed, type Ruling } from './gate';

const MOST_NAMED = 5;

function parseYaml(text: string): void {
  const [error] = parseAllDocuments(text).flatMap((document) => document.errors);
  if (error) throw error;
}

const DATA_FORMATS: [RegExp, (text: string) => unknown][] = [
  [/\.json$/, JSON.parse],
  [/\.ya?ml$/, parseYaml],
  [/\.toml$/, parseToml],
];

function dataParser(path: string): ((text: string) => unknown) | undefined {
  // A fixture may be malformed on purpose.
  return isTestPath(path) ? undefined : DATA_FORMATS.find(([name]) => name.test(path))?.[1];
}

async function parseProblems(path: string, text: string): Promise<string[]> {
  try {
    dataParser(path)?.(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    return [messageOf(error).split('\n')[0] ?? ''];
  }
  return (await syntaxErrors(path, text)).map(({ line, message }) => `line ${line}: ${message}`);
}

async function problemsOf({ path, from, before, after, ...file }: PatchedFile): Promise<string[]> {
  if (after === null) {
    const isFile = file.kind !== 'deleted' && ['text', 'binary'].includes(file.content);
    const hidesText = before !== null || (file.kind === 'added' && !isTestPath(path));
    return isFile && hidesText ? [`${path} is binary or too large, so it cannot be reviewed.`] : [];
  }
  const now = await parseProblems(path, after);
  if (now.length === 0) return [];
  const earlier = before === null ? [] : await parseProblems(from, before);
  return now.length > earlier.length ? [`${path} does not parse (${now[0]}).`] : [];
}

function describeLeftovers(paths: string[]): string {
  if (paths.length === 0) return '';
  const rest = paths.length - MOST_NAMED;
  const names = paths.slice(0, MOST_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
  return ` Left out as logs, backups or build output: ${names}.`;
}

export async function judgePatch({ files }: Examined, leftovers: string[]): Promise<Ruling> {
  const leftOut = describeLeftovers(leftovers);
  if (files.length === 0) {
    return failed('patch', [`The patch is empty: nothing was changed.${leftOut}`]);
  }
  const problems = (await Promise.all(files.map(problemsOf))).flat();
  if (problems.length > 0) return failed('patch', problems);
  const written = files.filter(({ after }) => after !== null).map(({ path }) => path);
  const unparsed = written.filter((path) => !grammarOf(path) && !dataParser(path));
  const parsed = `No new syntax error in ${count(written.length - unparsed.length, 'file')}.`;
  const rest = unparsed.length > 0 ? ` There is no parser for ${unparsed.join(', ')}.` : '';
  return passed('patch', parsed + rest + leftOut);
}
