import { messageOf } from '@/server/domain/errors';
import { redactKeys } from '@/server/platform/environment';
import { exitStatusOfError } from './exit-status';
import { tell } from './output';

function report(error: unknown): number {
  tell(`fixpoint: ${redactKeys(messageOf(error), process.env)}`);
  return exitStatusOfError(error);
}

async function runCommand(args: string[]): Promise<void> {
  // An agent waits for this one at the end of every turn, so it goes without the argument parser.
  if (args.join(' ') === 'hook') return (await import('./hook/answer-payload')).answerPayload();
  (await import('@/server/platform/optimise-later')).optimiseLater();
  return (await import('./program/run-program')).runProgram();
}

function drained(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

// A reader such as `head` may close the pipe early. The run itself should still be finished.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await runCommand(process.argv.slice(2));
} catch (error) {
  process.exitCode = report(error);
}
// Next and idle connections leave timers behind, so the process is ended rather than left to end.
await Promise.all([drained(process.stdout), drained(process.stderr)]);
process.exit();
