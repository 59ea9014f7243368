import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT } from '@/server/cli/exit-status';
import { interruption } from '@/server/cli/interruption';
import { withSession } from '@/server/cli/session/open-session';
import { print, printJson, tell } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/report/print-run';
import type { Session } from '@/server/cli/session/session';
import { FixpointError } from '@/server/domain/errors';
import { locationOf } from '@/server/domain/findings/finding';
import type { Citation } from '@/server/domain/findings/questions';
import { shortCommit } from '@/server/domain/words';

const POLL_MS = 250;

type Api = Session['api']['findings'];
type Ref = Parameters<Api['questions']['query']>[0];
type Question = Awaited<ReturnType<Api['questions']['query']>>[number];

function citationText(citation: Citation): string {
  const lines = citation.code.split('\n').map((line) => `  | ${line}`);
  return [locationOf(citation), ...lines].join('\n');
}

function outcomeText(question: Question): string {
  const { model, commit, usage } = question;
  if (question.status === 'waiting') return `${model} is still answering.`;
  if (question.status === 'failed') return `Not answered. ${question.problem}`;
  const { text, citations, ungrounded } = question.answer;
  const cost = usage.costUsd === null ? 'cost unknown' : `$${usage.costUsd.toFixed(2)}`;
  return [
    text,
    ...citations.map(citationText),
    ...ungrounded.map((reason) => `Warning: it cites code that was not found. ${reason}`),
    ...(citations.length === 0 ? ['It quotes no code of the commit.'] : []),
    `Answered by ${model} at ${shortCommit(commit)}, ${cost}`,
  ].join('\n\n');
}

function conversationText(questions: Question[]): string {
  const exchanges = questions.map(
    (one) => `${one.actor} asked: ${one.text}\n\n${outcomeText(one)}`,
  );
  return exchanges.join('\n\n---\n\n') || 'Nobody has asked about this finding.';
}

/** The conversation up to the new question, once that has ended. */
async function askAndWait(api: Api, ref: Ref, question: string): Promise<Question[]> {
  const stop = interruption();
  const { id, model } = await api.ask.mutate({ ...ref, question });
  tell(`Asking ${model}…`);
  while (!stop.aborted) {
    const questions = (await api.questions.query(ref)).filter((one) => one.id <= id);
    if (questions.at(-1)?.status !== 'waiting') return questions;
    await sleep(POLL_MS);
  }
  const message = `Interrupted. "fixpoint ask ${ref.runId} ${ref.finding}" shows what became of the question.`;
  throw new FixpointError('unavailable', message);
}

export async function ask(
  runId: string,
  finding: string,
  words: string[],
  { json }: JsonOption,
): Promise<number> {
  const ref = { runId, finding };
  const isAsking = words.length > 0;
  const questions = await withSession(({ api: { findings } }) =>
    isAsking ? askAndWait(findings, ref, words.join(' ')) : findings.questions.query(ref),
  );
  const own = isAsking ? questions.at(-1) : undefined;
  if (json) printJson({ questions });
  if (own?.status === 'failed') throw new FixpointError('unavailable', own.problem);
  if (!json) print(own ? outcomeText(own) : conversationText(questions));
  return EXIT.complete;
}
