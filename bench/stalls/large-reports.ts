import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { timeReview, untilResting, withServer, type Server } from '@/bench/support/server';
import { changeOf } from '@/bench/support/change';
import { Fixpoint } from '@/e2e/support/fixpoint';
import { tempFolder } from '@/testing/temp-folder';
import { written, type Input } from './reports';
import { strainOn, type Strain } from './strain';

/** A review that ended with no verdict is no measurement. */
export async function requireVerdict({ done }: ReturnType<Fixpoint['start']>): Promise<void> {
  const { status, stdout, stderr } = await done;
  if (status !== 0 && status !== 1) throw new Error(stdout + stderr);
}

/** The first review loads the analysers, whatever its size. */
export function onWarmServer(
  work: (server: Server, fixpoint: Fixpoint) => Promise<void>,
): Promise<Strain> {
  return withServer({}, async (server, fixpoint) => {
    await timeReview(server.api, changeOf(1).repo.path);
    return strainOn({ pid: server.child.pid, url: server.url }, () => work(server, fixpoint));
  });
}

function reviewCommand(input: Input): string[] {
  return ['review', input.source, `--${input.kind}`, written(input.pieces())];
}

export function byCommand(input: Input): Promise<Strain> {
  const command = reviewCommand(input);
  return onWarmServer((_server, fixpoint) => requireVerdict(fixpoint.start(command)));
}

export async function withoutServer(input: Input): Promise<Strain> {
  const command = reviewCommand(input);
  const started = new Fixpoint(tempFolder()).start(command);
  return strainOn({ pid: started.child.pid }, () => requireVerdict(started));
}

function* orderOf(input: Input): Generator<string> {
  const { source, kind } = input;
  yield `{"source":${JSON.stringify(source)},"attachments":[{"kind":"${kind}","name":"report","text":"`;
  for (const piece of input.pieces()) yield JSON.stringify(piece).slice(1, -1);
  yield '"}]}';
}

/** As a script would send it: uncompressed, inside the request's JSON. */
export function byRequest(input: Input, expectedStatus: number): Promise<Strain> {
  const order = written(orderOf(input));
  return onWarmServer(async ({ url, api }) => {
    const response = await fetch(`${url}/api/trpc/runs.start`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: Readable.toWeb(createReadStream(order)),
      duplex: 'half',
    } as RequestInit);
    const answer = await response.text();
    if (response.status !== expectedStatus) throw new Error(answer);
    if (!response.ok) return;
    const runId: string = JSON.parse(answer).result.data.id;
    await untilResting(api, runId);
    const { run } = await api.runs.report.query({ runId });
    if (run.problem) throw new Error(run.problem);
  });
}
