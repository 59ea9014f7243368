import { tell } from '@/server/cli/output';
import type { HookEvent, HookStep, GateAnswer } from '@/server/domain/agent-gate';
import { FixpointError, messageOf } from '@/server/domain/errors';
import { readHookPayload, writeHookAnswer } from '@/server/formats/claude-code/hook-payload';
import { fieldsOf, parseFields, textOf, type Fields } from '@/server/formats/loose-json';
import { dataFolder, redactKeys } from '@/server/platform/environment';
import { localAuthorization, readServerAddress } from '@/server/platform/server-address';

// Loading `fetch` or the tRPC client would take longer than all the rest of a quiet hook.
const { request } = process.getBuiltinModule('node:http');

function call(url: string, body?: object): Promise<Fields> {
  const headers = {
    'content-type': 'application/json',
    ...localAuthorization(dataFolder(process.env)),
  };
  const options = { method: body ? 'POST' : 'GET', headers };
  return new Promise((resolve, reject) => {
    const outgoing = request(url, options, (response) => {
      let text = '';
      response.setEncoding('utf8').on('error', reject);
      response.on('data', (chunk: string) => (text += chunk));
      response.on('end', () => resolve(parseFields(text) ?? {}));
    });
    outgoing.on('error', reject).end(body && JSON.stringify(body));
  });
}

/** The answer of the server that runs on the data folder; null where none does. */
async function askServer(event: HookEvent, deadline: number): Promise<HookStep | null> {
  const address = readServerAddress(dataFolder(process.env));
  const health = address && (await call(`${address.url}/api/health`).catch(() => null));
  if (!address || health?.instance !== address.instance) return null;
  const { result, error } = await call(`${address.url}/api/trpc/gate.hook`, { event, deadline });
  if (result) return fieldsOf(result).data as HookStep;
  const message = textOf(fieldsOf(error).message) || `${address.url} refused the request.`;
  throw new FixpointError('unavailable', message);
}

/** Inside the timeouts that `init` writes. Past those, Claude Code lets the agent through unseen. */
const GATE_SECONDS = 570;
const NOTE_SECONDS = 45;
/** For putting a review down tidily once the deadline has come. */
const GRACE_MS = 5000;

function endsWork({ kind }: HookEvent): boolean {
  return kind === 'stop' || kind === 'task_completed';
}

async function readInput(): Promise<string> {
  let text = '';
  if (!process.stdin.isTTY)
    for await (const chunk of process.stdin.setEncoding('utf8')) text += chunk;
  return text;
}

async function askGate(event: HookEvent, deadline: number): Promise<GateAnswer> {
  const first = await askServer(event, deadline);
  if (first && first.kind !== 'wait') return first;
  const { awaitVerdict } = await import('./await-verdict');
  return awaitVerdict(event, { first, deadline });
}

function askInTime(event: HookEvent): Promise<GateAnswer> {
  const chosen = Number(process.env.FIXPOINT_HOOK_SECONDS);
  const usual = endsWork(event) ? GATE_SECONDS : NOTE_SECONDS;
  const seconds = chosen > 0 && endsWork(event) ? chosen : usual;
  const deadline = performance.timeOrigin + seconds * 1000;
  return new Promise((resolve, reject) => {
    const giveUp = (): void =>
      reject(new FixpointError('unavailable', `It gave no answer within ${seconds} seconds.`));
    setTimeout(giveUp, deadline + GRACE_MS - Date.now());
    askGate(event, deadline).then(resolve, reject);
  });
}

async function explainFailure(event: HookEvent | null, error: unknown): Promise<GateAnswer> {
  const cause = redactKeys(messageOf(error), process.env);
  if (!event || !endsWork(event))
    return { kind: 'notice', text: `Fixpoint's hook failed. ${cause}` };
  const { recordMiss } = await import('@/server/cli/record-miss');
  return { kind: 'notice', text: recordMiss(event, cause) };
}

/**
 * Answers the hook payload on standard input. The exit status is always 0: to Claude Code, 2 would
 * mean "block", and an agent would be held for ever by a fault that it cannot mend.
 */
export async function answerPayload(): Promise<void> {
  const input = await readInput();
  if (process.env.FIXPOINT_FIXER) return;
  let event: HookEvent | null = null;
  let answer: GateAnswer = { kind: 'pass' };
  try {
    event = readHookPayload(input, process.cwd());
    if (event) answer = await askInTime(event);
  } catch (error) {
    answer = await explainFailure(event, error);
  }
  if (answer.kind === 'notice') tell(answer.text);
  process.stdout.write(writeHookAnswer(answer));
}
