import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { FixpointError } from '@/server/domain/errors';

/** With no output to echo to, the terminal shows nothing of what is typed. */
async function askTwice(): Promise<string> {
  const terminal = createInterface({ input: process.stdin, terminal: true, historySize: 0 });
  const lines = terminal[Symbol.asyncIterator]();
  async function ask(prompt: string): Promise<string> {
    process.stderr.write(prompt);
    const line = await lines.next();
    process.stderr.write('\n');
    if (line.done) throw new FixpointError('bad_input', 'No password was given.');
    return line.value;
  }
  try {
    const password = await ask('Password: ');
    if ((await ask('Once more: ')) === password) return password;
    throw new FixpointError('bad_input', 'The two passwords differ. Try again.');
  } finally {
    terminal.close();
  }
}

/** Never from an argument, which other users of the machine and the shell's history would see. */
export async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) return askTwice();
  const password = (await text(process.stdin)).replace(/\r?\n$/, '');
  if (!/[\r\n]/.test(password)) return password;
  throw new FixpointError(
    'bad_input',
    'Standard input has several lines. Give the password alone.',
  );
}
