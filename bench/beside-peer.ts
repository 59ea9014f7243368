// Usage: npx tsx bench/beside-peer.ts REPOSITORY BASE HEAD
// Times one review beside Open Code Review's `ocr`, which must be on PATH. docs/performance.md has the method.
import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Fixpoint } from '@/e2e/support/fixpoint';
import { groupBy } from '@/server/domain/collections';
import type { Environment } from '@/server/platform/environment';
import { git } from '@/server/git/run-git';
import { isolateEnvironment } from '@/testing/environment';
import { startScriptedModel, type Reply, type ScriptedRequest } from '@/testing/scripted-model';
import { tempFolder } from '@/testing/temp-folder';
import { milliseconds, percentile, samples, tableRow, type Figure } from './support/figures';
import { withServer } from './support/server';

const REPLY_MS = 2000;
const TIMES = 3;

const [repo = '.', base = 'HEAD~', head = 'HEAD'] = process.argv.slice(2);

/** The peer first asks how to group the files. Without an answer, each file is a group. */
let groupsByFolder = false;

function groupsFor(prompt: string): object[] {
  const files = [...prompt.matchAll(/^\[(\d+)\] \w+ +(\S+)/gm)];
  const folders = groupBy(files, ([, , path = '']) => dirname(path));
  return [...folders].map(([label, own]) => ({ label, files: own.map(([, at]) => Number(at)) }));
}

function nothingFound({ kind, tools, prompt }: ScriptedRequest): Reply {
  if (kind === 'review') return { answer: { findings: [] } };
  if (tools.includes('task_done'))
    return { toolCalls: [{ name: 'task_done', input: { state: 'DONE' } }] };
  return { answer: groupsByFolder ? groupsFor(prompt) : [] };
}

isolateEnvironment();
const model = await startScriptedModel((request) => ({
  ...nothingFound(request),
  delayMs: REPLY_MS,
}));

interface Measured {
  seconds: number;
  tokens: number;
}

/** Each sample gets a new clone, so that nothing is reused. */
async function measure(what: string, review: (clone: string) => Promise<void>): Promise<Measured> {
  const times = await samples(TIMES, async () => {
    const clone = tempFolder();
    await git(clone, ['clone', '--quiet', repo, '.']);
    await git(clone, ['checkout', '--quiet', '-b', 'reviewed', head]);
    model.requests.length = 0;
    return milliseconds(() => review(clone));
  });
  const seconds = percentile(times, 0.5) / 1000;
  const tokens = model.requests.reduce((sum, { inputTokens }) => sum + inputTokens, 0);
  console.log(`| ${what} | ${seconds.toFixed(1)} s | ${model.requests.length} | ${tokens} |`);
  return { seconds, tokens };
}

function peer(what: string, flags: string[] = []): Promise<Measured> {
  const env = {
    PATH: process.env.PATH,
    HOME: tempFolder(),
    OCR_NO_UPDATE: '1',
    OCR_LLM_URL: `${model.url}/v1/messages`,
    OCR_LLM_TOKEN: model.env.ANTHROPIC_API_KEY,
    OCR_LLM_MODEL: 'claude-opus-5-5',
    OCR_USE_ANTHROPIC: 'true',
  } as Environment as NodeJS.ProcessEnv;
  return measure(what, async (cwd) => {
    await promisify(execFile)('ocr', ['review', '--from', base, '--to', head, ...flags], {
      cwd,
      env,
    });
  });
}

async function review(fixpoint: Fixpoint, args: string[], env?: Environment): Promise<void> {
  const { report } = await fixpoint.json(['review', ...args, '--base', base], { env });
  if (report.run.problem) throw new Error(report.run.problem);
}

function ours(what: string, flags: string[] = []): Promise<[Measured, Measured]> {
  return withServer({ env: model.env }, async (_server, fixpoint) => [
    await measure(`${what}, on a server`, (clone) => review(fixpoint, [clone, ...flags])),
    await measure(`${what}, new data folder`, (clone) =>
      review(new Fixpoint(tempFolder()), [clone, ...flags], model.env),
    ),
  ]);
}

function compared(how: string, [warm, cold]: [Measured, Measured], other: Measured): Figure[] {
  return [
    { what: `On a server, ${how}`, value: warm.seconds / other.seconds, unit: '×', atMost: 0.75 },
    { what: `New data folder, ${how}`, value: cold.seconds / other.seconds, unit: '×', atMost: 1 },
    { what: `Input tokens, ${how}`, value: warm.tokens / other.tokens, unit: '×', atMost: 1 },
  ];
}

console.log('| Review | Time | Calls | Input tokens |\n| --- | --- | --- | --- |');
const config = join(tempFolder(), 'equal.yaml');
writeFileSync(config, `code_review_dispatch:\n  max_concurrency: 4\n`);
const figures: Figure[] = [];
const usual = await ours('Fixpoint');
figures.push(...compared('defaults', usual, await peer('The peer')));
const fewer = await ours('Fixpoint, four at once', ['--config', config]);
const four = await peer('The peer, four at once', ['--concurrency', '4']);
figures.push(...compared('four at once', fewer, four));
groupsByFolder = true;
await peer('The peer, files grouped by folder');
const keyless = await measure('Fixpoint, no key, new data folder', (clone) =>
  review(new Fixpoint(tempFolder()), [clone]),
);
figures.push({ what: 'No key, new data folder', value: keyless.seconds, unit: 's', atMost: 3 });
await model.close();
console.log('\n| What | Measured | Target |\n| --- | --- | --- |');
for (const figure of figures) console.log(tableRow(figure));
