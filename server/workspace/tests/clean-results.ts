import { setImmediate as nextTurn } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { inBatches } from '@/server/domain/collections';
import type { TestResult } from '@/server/domain/runs/test-results';
import { bounded } from '@/server/domain/words';
import { maskSecrets, SECRET_MASK } from '@/server/formats/secrets';
import type { ReportedTest } from '@/server/formats/test-reports/reported-test';
import { trimStack } from '@/server/formats/test-reports/trim-stack';
import { BoundedOutput } from '@/server/platform/bounded-output';
import { redactKeys } from '@/server/platform/environment';
import { mapInTurns } from '@/server/platform/map-in-turns';
import type { WorkspaceContext } from '@/server/workspace/context';

const LONGEST_NAME = 300;
const LONGEST_MESSAGE = 2000;
const MOST_MESSAGES = 100;
const NAMES_AT_ONCE = 5000;
/** Text is masked before it is cut to size, because half a secret is no longer recognised. */
const LONGEST_MASKED = 50_000;

const ROOT = '<root>';
const CONTROL = '\uFFFD';

type Secrets = Pick<WorkspaceContext, 'config' | 'env'>;

function redact({ config, env }: Secrets, text: string): string {
  return redactKeys(text, env, config.pass_env);
}

/** Whether a name may differ from the one that its runner knows. */
export function isReworded(name: string): boolean {
  const hasMark = [SECRET_MASK, ROOT, CONTROL].some((mark) => name.includes(mark));
  return hasMark || name.length > LONGEST_NAME;
}

/** Many in one pass, since a suite may have tens of thousands. */
async function cleanNames(
  secrets: Secrets,
  root: string,
  tests: ReportedTest[],
): Promise<Map<string, string>> {
  const distinct = [
    ...new Set(tests.flatMap(({ name, file = '', unit = '' }) => [name, file, unit])),
  ];
  const joined = distinct
    .map((name) => name.slice(0, LONGEST_MASKED).replaceAll('\0', CONTROL))
    .join('\0');
  const lines = redact(secrets, joined.replaceAll(root, ROOT))
    .replace(/(?!\0)[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, CONTROL)
    .replaceAll('\0', '\n');
  const masked = (await maskSecrets(lines)).split('\n');
  return new Map(distinct.map((name, at) => [name, bounded(masked[at] ?? '', LONGEST_NAME)]));
}

async function cleanMessage(secrets: Secrets, root: string, message: string): Promise<string> {
  const long = new BoundedOutput(LONGEST_MASKED);
  long.append(redact(secrets, message));
  const plain = stripVTControlCharacters(long.toString()).replaceAll('\0', '');
  const relative = plain.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, '');
  const short = new BoundedOutput(LONGEST_MESSAGE);
  short.append((await maskSecrets(trimStack(relative))).trim());
  return short.toString().replace(/\p{Cs}/gu, CONTROL);
}

/** Namesakes are told apart by their order. */
export function withIds(tests: Omit<TestResult, 'id'>[]): Promise<TestResult[]> {
  const seen = new Map<string, number>();
  return mapInTurns(tests, (test) => {
    const key = JSON.stringify([test.runner, test.unit ?? '', test.file ?? '', test.name]);
    const number = (seen.get(key) ?? 0) + 1;
    seen.set(key, number);
    return { id: `${key}${number}`, ...test };
  });
}

/** Makes a runner's words safe to keep and show, and the same in every worktree. */
export async function cleanResults(
  secrets: Secrets,
  root: string,
  reported: ReportedTest[],
): Promise<TestResult[]> {
  const tests: Omit<TestResult, 'id'>[] = [];
  let messages = 0;
  for (const batch of inBatches(reported, NAMES_AT_ONCE)) {
    const cleaned = await cleanNames(secrets, root, batch);
    for (const { runner, status, message, flaky, unloaded, ...raw } of batch) {
      const [name, file, unit] = [raw.name, raw.file, raw.unit].map((text = '') =>
        cleaned.get(text),
      );
      const isExplained = status === 'failed' && message && (messages += 1) <= MOST_MESSAGES;
      tests.push({
        runner,
        name: name || file || unit || '(no name)',
        file: file || null,
        status,
        ...(unit && { unit }),
        ...(isExplained && { message: await cleanMessage(secrets, root, message) }),
        ...(flaky && status === 'passed' && { flaky }),
        ...(unloaded && { unloaded }),
      });
    }
    await nextTurn();
  }
  return withIds(tests);
}
