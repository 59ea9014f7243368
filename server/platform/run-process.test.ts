import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, vi } from 'vitest';
import { isRunning } from '@/testing/fix-attempts';
import { tempFolder } from '@/testing/temp-folder';
import { packagePath } from './package-root';
import { runProcess, type ProcessOptions } from './run-process';

const runShellLine = (line: string, given: ProcessOptions) =>
  runProcess(['/bin/sh', '-c', line], given);

function options(changes: Partial<ProcessOptions> = {}): ProcessOptions {
  const signal = new AbortController().signal;
  return {
    cwd: tempFolder(),
    env: { PATH: process.env.PATH },
    timeoutSeconds: 60,
    signal,
    ...changes,
  };
}

const expectEnded = (pid: string) =>
  vi.waitFor(() => expect(isRunning(parseInt(pid, 10))).toBe(false), 10_000);

it('passes input and arguments as they are, and reports the exit status', async () => {
  const argv = ['sh', '-c', 'cat; printf "%s" "$1"; exit 4', 'name', '$HOME; *'];
  expect(await runProcess(argv, options({ input: 'é\n' }))).toEqual({
    exitCode: 4,
    timedOut: false,
    output: 'é\n$HOME; *',
  });
});

it('copes with a command that never reads a large input', async () => {
  expect((await runShellLine('true', options({ input: 'x'.repeat(2 ** 22) }))).exitCode).toBe(0);
});

it('keeps the start and the end of long output', async () => {
  const { output } = await runShellLine('echo first; yes | head -n 100000; echo last', options());
  expect(output).toMatch(/^first\n[y\n]+\[184011 characters left out\]\n[y\n]+last\n$/);
});

it('ends a command that floods its output', async () => {
  expect(await runShellLine('yes >&2', options({ mostOutput: 1000 }))).toMatchObject({
    flooded: true,
    timedOut: false,
  });
});

it('ends the children that a finished command left running', async () => {
  await expectEnded((await runShellLine('sleep 600 & echo $!', options())).output);
});

it('ends a command that ignores signals at the timeout', async () => {
  const result = await runShellLine(
    "trap '' TERM INT; sleep 600 & echo $!; wait",
    options({ timeoutSeconds: 1 }),
  );
  expect(result).toMatchObject({ exitCode: null, timedOut: true });
  await expectEnded(result.output);
});

const DETACH =
  "const c = child_process.spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }); console.log(c.pid);";

it('ends a child in a session of its own on cancel, and rejects with the reason', async () => {
  const cancel = new AbortController();
  let pid = '';
  const onStdout = (text: string) => {
    pid = text;
    cancel.abort(new Error('Cancelled'));
  };
  const running = runProcess(
    [process.execPath, '-e', DETACH],
    options({ signal: cancel.signal, onStdout }),
  );
  await expect(running).rejects.toThrow('Cancelled');
  await expectEnded(pid);
});

it('ends a daemon that a finished command left', { tags: 'linux' }, async () => {
  await expectEnded(
    (await runProcess([process.execPath, '-e', `${DETACH} c.unref();`], options())).output,
  );
});

it('ends the command when Fixpoint itself is killed', async () => {
  const script = `require('./server/platform/run-process.ts').runProcess(['/bin/sh', '-c', 'echo $$; sleep 600'], {
    cwd: '.', env: process.env, timeoutSeconds: 600, signal: new AbortController().signal, onStdout: console.log })`;
  const host = spawn(process.execPath, ['--require', 'tsx/cjs', '-e', script], {
    cwd: packagePath(),
  });
  const [pid] = await once(host.stdout, 'data');
  host.kill('SIGKILL');
  await expectEnded(String(pid));
});
