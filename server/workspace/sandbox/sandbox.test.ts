import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Config } from '@/server/domain/settings/config';
import { readProc } from '@/server/platform/process-facts';
import { publishServerAddress } from '@/server/platform/server-address';
import { describeExit } from '@/server/workspace/commands';
import { readProduced } from '@/server/workspace/place';
import { withWorkspace } from '@/server/workspace/workspace';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { workContext, type ContextOptions } from '@/testing/work-context';
import { becomeOrdinaryUser, headOf, sandboxOn, serve, setUpAndRun } from '@/testing/workspace';
import { sandboxProblem } from './availability';

// Prints what a server answers, directly or through the proxy that the environment names.
const ASK = `
const [how, url] = process.argv.slice(2);
const proxy = how === 'proxy' && new URL(process.env.HTTP_PROXY ?? 'http://127.0.0.1:1');
require('http').get(proxy ? { host: proxy.hostname, port: proxy.port, path: url } : url, (answer) => {
  process.exitCode = answer.statusCode === 200 ? 0 : 1;
  answer.pipe(process.stdout);
}).on('error', (error) => { console.log(error.code); process.exitCode = 1; });
`;

function put(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), text, { mode: 0o755 });
  }
  return folder;
}

function confined(sandbox: Partial<Config['sandbox']> = {}, options: ContextOptions = {}) {
  const repo = new TestRepository({ 'ask.cjs': ASK, '.gitignore': '.env\n' });
  const config = { ...options.config, sandbox: sandboxOn(sandbox) };
  return workContext(repo.path, { ...options, config });
}

const running = (mark: string) =>
  fs.readdirSync('/proc').filter((pid) => readProc(Number(pid), 'cmdline').includes(mark));
const daemon = (mark: string) =>
  `(env -i setsid /bin/sh -c 'while sleep 0.1; do :; done' ${mark} >/dev/null 2>&1 &)`;

it(
  'fails with the remedy where there is no sandbox, and runs nothing',
  { tags: 'linux' },
  async () => {
    const proof = join(tempFolder(), 'ran');
    const context = confined({}, { env: { PATH: tempFolder() } });
    await expect(setUpAndRun(context, `: > ${proof}`)).rejects.toThrow(
      /not on PATH\. Install it with "apt install bubblewrap".* Nothing was run/,
    );
    expect(fs.existsSync(proof)).toBe(false);

    const PATH = put(tempFolder(), { bwrap: '#!/bin/sh\necho "bwrap: no permission" >&2; exit 1' });
    expect(await sandboxProblem({ PATH })).toMatch(/\(bwrap: no permission\)\. Allow it to make/);
  },
);

function limitsHold() {
  it('writes to its worktree and its own temporary folders, and nowhere else', async () => {
    const shown = tempFolder();
    const context = confined({ read: [shown] });
    const name = randomUUID();
    const places = [
      '.',
      '/tmp',
      '$HOME',
      '/',
      '/usr',
      '/etc',
      '/dev',
      shown,
      context.repo,
      context.home,
    ];
    const line = `for place in ${places.join(' ')}; do touch $place/${name} 2>/dev/null && echo $place; done`;
    const { output } = await setUpAndRun(
      context,
      `${line}; [ -w /proc/sys/kernel/hostname ] && echo kernel`,
    );
    expect(output).toBe('.\n/tmp\n/fixpoint-sandbox/home\n');
    expect(fs.existsSync(`/tmp/${name}`)).toBe(false);
    expect(fs.readdirSync(context.scratch)).toEqual([]);
  });

  it('reads neither the home folder, the data folder nor the checkout, even inside a folder that it may read', async () => {
    const HOME = put(tempFolder(), {
      '.ssh/id': 'secret',
      '.cargo/credentials.toml': 'secret',
      '.cargo/bin/tool': '',
    });
    const beside = put(tempFolder(), { fixture: 'shown\n' });
    for (const read of [[beside], [dirname(HOME)]]) {
      const context = confined(
        { read },
        { env: { HOME, PATH: `${HOME}/.cargo/bin:${HOME}:${process.env.PATH}` } },
      );
      put(context.home, { token: 'secret' });
      put(context.repo, { '.env': 'secret' });
      const files = [
        '~/.ssh/id',
        `${HOME}/.ssh/id`,
        `${HOME}/.cargo/credentials.toml`,
        `${context.home}/token`,
        `${context.repo}/.env`,
        `${context.repo}/.git/HEAD`,
        `${beside}/fixture`,
      ];
      expect((await setUpAndRun(context, `cat ${files.join(' ')} 2>/dev/null`)).output).toBe(
        'shown\n',
      );
    }
  });

  it('can read no system setting that is closed to other users', async () => {
    const line = 'find /etc -type f ! -perm -o=r -readable 2>/dev/null; ls /etc/passwd';
    expect((await setUpAndRun(confined(), line)).output).toBe('/etc/passwd\n');
  });

  it('neither sees nor signals another process', async () => {
    const mark = randomUUID();
    const other = spawn('sleep', ['60'], { env: { ...process.env, MARK: mark } });
    onTestFinished(() => void other.kill());
    const line = `cat /proc/*/environ 2>/dev/null | grep -ac 'MARK=${mark}'; kill -0 ${other.pid} 2>/dev/null || echo unseen`;
    expect((await setUpAndRun(confined(), line)).output).toBe('0\nunseen\n');
  });

  it('runs toolchains that are installed under the home folder', async () => {
    const HOME = put(tempFolder(), {
      '.pyenv/shims/snake': '#!/bin/sh\nexec "$HOME/.pyenv/versions/3/bin/snake"',
      '.pyenv/versions/3/bin/snake': '#!/bin/sh\necho pyenv',
      '.cargo/bin/crab': '#!/bin/sh\ncat ~/.rustup/toolchains/stable/name',
      '.rustup/toolchains/stable/name': 'rustup\n',
      '.nvm/versions/node/v20/bin/knot': '#!/bin/sh\necho nvm',
      'tools/x/bin/other': '#!/bin/sh\ncat "$(dirname "$0")/../lib/name"',
      'tools/x/lib/name': 'unpacked\n',
      'tools/y/far': '#!/bin/sh\necho linked',
    });
    fs.symlinkSync(join(HOME, 'tools/y/far'), join(HOME, '.cargo/bin/near'));
    const bins = ['.pyenv/shims', '.cargo/bin', '.nvm/versions/node/v20/bin', 'tools/x/bin'];
    const PATH = [...bins.map((bin) => join(HOME, bin)), process.env.PATH].join(':');
    const line = 'snake; crab; knot; other; near; touch ~/.pyenv/x 2>/dev/null || echo read-only';
    const { output } = await setUpAndRun(confined({}, { env: { HOME, PATH } }), line);
    expect(output).toBe('pyenv\nrustup\nnvm\nunpacked\nlinked\nread-only\n');
  });

  it("has a git that knows its commit, and none of the repository's others", async () => {
    const repo = new TestRepository({ old: 'a secret, since removed' });
    const first = repo.git('rev-parse', 'HEAD');
    const head = repo.commit({ old: null, new: '' });
    const context = workContext(repo.path, { config: { sandbox: sandboxOn() } });
    const line = `git log --format=%H; git status --short; git fsck; git cat-file -e ${first} || echo unknown`;
    expect((await setUpAndRun(context, line)).output).toBe(`${head}\nunknown\n`);
  });

  it('gives checks a loopback of their own, and no other server but a named service', async () => {
    const [other, service] = [await serve(), await serve()];
    const own = `node -e "const s = http.createServer((_, r) => r.end('own\\n')).listen(${other.port}, '127.0.0.1', () => child_process.spawn('node', ['ask.cjs', 'direct', '${other.url}'], { stdio: 'inherit' }).on('exit', () => s.close()))"`;
    const asks = [`direct ${other.url}`, `proxy ${other.url}`, `direct ${service.url}`];
    const line = `${own}; ${asks.map((ask) => `node ask.cjs ${ask}`).join('; ')}`;
    const env = { NPM_CONFIG_REGISTRY: other.url };
    const closed = await setUpAndRun(confined({}, { env }), line);
    expect(closed.output).toMatch(/^own\n(ECONNREFUSED\n){3}$/);
    const open = await setUpAndRun(
      confined({ services: [`localhost:${service.port}`] }, { env }),
      line,
    );
    expect(open.output).toBe('own\nECONNREFUSED\nECONNREFUSED\nreached');
    expect(other.asked).toEqual([]);
  });

  it('carries a service that speaks first, as databases do', async () => {
    const server = createServer((socket) => socket.pipe(socket).write('hello ')).listen(
      0,
      '127.0.0.1',
    );
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const { port } = server.address() as { port: number };
    const line = `node -e "const s = net.connect(${port}, '127.0.0.1'); s.once('data', () => s.write('back')).on('data', (d) => { process.stdout.write(d); if (/back/.test(d)) s.destroy() })"`;
    expect((await setUpAndRun(confined({ services: [`127.0.0.1:${port}`] }), line)).output).toBe(
      'hello back',
    );
  });

  it("lets setup reach the machine's registry and named hosts, without its credentials", async () => {
    const [registry, named, other] = [await serve(), await serve(), await serve()];
    const npmrc = `registry=http://me:hunter2@127.0.0.1:${registry.port}/\n//127.0.0.1/:_authToken=hunter2\n`;
    const env = { HOME: put(tempFolder(), { '.npmrc': npmrc }) };
    const setup = [
      'cat ~/.npmrc',
      ...[registry, named, other].map(({ url }) => `node ask.cjs proxy ${url}`),
    ];
    const context = confined({ hosts: [`127.0.0.1:${named.port}`] }, { env, config: { setup } });
    expect((await setUpAndRun(context, ':')).setup.map(({ output }) => output)).toEqual([
      `registry=${registry.url}/\n`,
      'reached',
      'reached',
      expect.stringContaining(
        `refused 127.0.0.1:${other.port}. To allow a host, add it to sandbox.hosts.`,
      ),
    ]);
    expect(other.asked).toEqual([]);
  });

  it('never reaches Fixpoint, even when a setting names it', async () => {
    const fixpoint = await serve();
    const home = tempFolder();
    publishServerAddress(home, { url: fixpoint.url, instance: 'x' });
    const names = [`localhost:${fixpoint.port}`, `127.0.0.1:${fixpoint.port}`];
    const asks = names.flatMap((name) => [`proxy http://${name}`, `direct http://${name}`]);
    const setup = [asks.map((ask) => `! node ask.cjs ${ask}`).join(' && ')];
    const result = await setUpAndRun(confined({ hosts: names }, { home, config: { setup } }), ':');
    expect(result.setup).toMatchObject([{ passed: true }]);
    await expect(setUpAndRun(confined({ services: names }, { home }), ':')).rejects.toThrow(
      'which is Fixpoint itself',
    );
    expect(fixpoint.asked).toEqual([]);
  });

  it.each([
    [
      'i=0; while [ $i -lt 99 ]; do sleep 60 & i=$((i+1)); done; wait',
      'started more than sandbox.max_processes',
    ],
    [
      'node -e "const b = Buffer.alloc(3e8, 1); setTimeout(() => b.length, 60000)"',
      'used more than sandbox.memory_mb',
    ],
    ['head -c 400000000 /dev/zero; sleep 60', 'was stopped for printing without end'],
  ])('stops %s', async (line, reason) => {
    const result = await setUpAndRun(confined({ max_processes: 50, memory_mb: 150 }), line);
    expect(describeExit(result)).toBe(`\`${line}\` ${reason}`);
    expect(result.passed).toBe(false);
    expect(result.output.length).toBeLessThan(20_000);
  });

  it('leaves no daemon behind, after its end or a cancel', async () => {
    const [ended, cancelled] = [randomUUID(), randomUUID()];
    await setUpAndRun(confined(), daemon(ended));
    await vi.waitFor(() => expect(running(ended)).toEqual([]), 10_000);

    const controller = new AbortController();
    const context = {
      ...confined({}, { signal: controller.signal }),
      onCommand: () => () => controller.abort(new Error('Cancelled')),
    };
    await expect(
      setUpAndRun(context, `${daemon(cancelled)}; echo started; sleep 60`),
    ).rejects.toThrow('Cancelled');
    await vi.waitFor(() => expect(running(cancelled)).toEqual([]), 10_000);
  });

  it('cannot have us read a file for it, through a link or a pipe', async () => {
    const outside = put(tempFolder(), { file: 'secret' });
    const context = confined();
    const found = await withWorkspace(
      context,
      { commit: headOf(context) },
      async ({ root, run }) => {
        await run(`ln -s ${outside}/file a; ln -s ${outside} b; mkfifo c; echo plain > d`);
        return Promise.all(['a', 'b/file', 'c', 'd'].map((name) => readProduced(root, name)));
      },
    );
    expect(found).toEqual([null, null, null, Buffer.from('plain\n')]);
  });
}

describe('the sandbox', { tags: 'sandbox' }, () => {
  limitsHold();

  it('ends with a Fixpoint that is killed', async () => {
    const mark = randomUUID();
    const context = confined();
    const { repo, scratch, home, config, env } = context;
    const script = `
      import { withWorkspace } from '@/server/workspace/workspace';
      const context = { ...JSON.parse(process.env.CONTEXT), signal: new AbortController().signal, onCommand: () => console.log };
      void withWorkspace(context, context, ({ run }) => run(process.env.LINE));`;
    const CONTEXT = JSON.stringify({ repo, scratch, home, config, env, commit: headOf(context) });
    const child = spawn(
      process.execPath,
      ['--import', 'tsx', '--input-type=module', '-e', script],
      {
        env: { ...process.env, CONTEXT, LINE: `${daemon(mark)}; echo started; sleep 60` },
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    await once(child.stdout, 'data');
    expect(running(mark)).not.toEqual([]);
    child.kill('SIGKILL');
    await vi.waitFor(() => expect(running(mark)).toEqual([]), 10_000);
  });

  it('refuses to show the data folder, or a folder that is not there', async () => {
    const home = tempFolder();
    await expect(setUpAndRun(confined({ read: [home] }, { home }), ':')).rejects.toThrow(
      'may never read',
    );
    await expect(setUpAndRun(confined({ read: [`${home}-typo`] }), ':')).rejects.toThrow(
      'does not exist',
    );
  });
});

describe(
  "the sandbox of an ordinary user, where the above was root's",
  { tags: ['sandbox', 'root'] },
  () => {
    beforeAll(becomeOrdinaryUser);

    it('is not root', async () => {
      expect((await setUpAndRun(confined(), 'id -u')).output).toBe('65534\n');
    });

    limitsHold();
  },
);
