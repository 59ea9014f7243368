import { createInterface } from 'node:readline';
import { FixpointError } from '@/server/domain/errors';

/** Ctrl-C and Ctrl-D are a no. */
export function askYesOrNo(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.once('close', () => resolve(false));
    terminal.question(`${question} [y/N] `, (answer) => {
      resolve(/^y/i.test(answer));
      terminal.close();
    });
  });
}

/** For what must not happen unasked. With no terminal to ask at, leaving out --yes is bad usage. */
export async function confirm(question: string, { yes }: { yes?: boolean }): Promise<boolean> {
  if (yes) return true;
  if (process.stdin.isTTY) return askYesOrNo(question);
  throw new FixpointError(
    'bad_input',
    'There is no terminal to ask at. Read the above, then run this again with --yes.',
  );
}
