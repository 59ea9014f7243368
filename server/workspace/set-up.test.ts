import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG, type Config } from '@/server/domain/settings/config';
import { TestRepository, type Files } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { workContext } from '@/testing/work-context';
import { sandboxOn, serve, setUpAndRun } from '@/testing/workspace';

const json = JSON.stringify;

/** A package whose install script leaves a stamp that is new at each install. */
function stampedPackage(script = '') {
  const folder = new TestRepository();
  const postinstall = `node -p "crypto.randomUUID()" > stamp${script}`;
  folder.write({
    'package/package.json': json({ name: 'dep', version: '1.0.0', scripts: { postinstall } }),
  });
  return execFileSync('tar', ['-cz', 'package'], { cwd: folder.path });
}

const STAMP = 'cat node_modules/dep/stamp';
const NPM = 'npm install --no-audit --no-fund';
const manifest = (more = {}) =>
  json({
    name: 'app',
    dependencies: { dep: 'file:dep.tgz' },
    allowScripts: { 'file:dep.tgz': true },
    ...more,
  });
const app = (): Files => ({
  'package.json': manifest(),
  'dep.tgz': stampedPackage(),
  'src.js': 'one\n',
});

function project(files: Files, config: Partial<Config>, variables = {}) {
  const repo = new TestRepository(files);
  const env = { HOME: tempFolder(), ...variables };
  const home = tempFolder();
  const run = async (line: string, isShared = false) => {
    const result = await setUpAndRun(workContext(repo.path, { config, home, env }), line, isShared);
    expect(result.setup.filter(({ passed }) => !passed)).toEqual([]);
    return result;
  };
  return { repo, env, home, run };
}

function installsAreKept(sandbox: Config['sandbox']) {
  const inProject = (files: Files, setup: Config['setup'], variables = {}) =>
    project(files, { setup, sandbox }, variables);

  it('installs once for each state of the manifests, even when asked twice at once', async () => {
    const { repo, run } = inProject(app(), ['echo before', `${NPM} && cp src.js built.js`]);
    const [first, beside] = await Promise.all([run(STAMP), run(STAMP, true)]);
    expect(first.output).toMatch(/^[\w-]{36}\n$/);
    expect(beside.output).toBe(first.output);

    repo.commit({ 'src.js': 'two\n' });
    const second = await run(`${STAMP} built.js`);
    expect(second.output).toBe(`${first.output}two\n`);
    expect(second.setup).toMatchObject([{ output: 'before\n', reused: false }, { reused: true }]);

    repo.commit({ 'package.json': manifest({ version: '2.0.0' }) });
    expect((await run(STAMP)).output).not.toBe(first.output);
    repo.commit({ 'package.json': manifest() });
    expect((await run(STAMP)).output).toBe(first.output);
  });

  it('lets nothing that a check or a fixer wrote reach a later run', async () => {
    const { run } = inProject(app(), [NPM]);
    const spoil =
      'echo spoilt >> node_modules/dep/stamp && touch node_modules/new && rm node_modules/dep/package.json';
    const look = `${STAMP}; ls node_modules node_modules/dep`;
    const before = await run(look);
    expect([await run(spoil), await run(spoil, true)]).toMatchObject([
      { passed: true },
      { passed: true },
    ]);
    expect((await run(look)).output).toBe(before.output);
  });

  it("runs the project's own install scripts each time, on its own code, and keeps nothing of them", async () => {
    const scripts = {
      postinstall: 'cat src.js >> node_modules/dep/built',
      prepare: 'cat lib/built >> node_modules/dep/built',
    };
    const lib = {
      name: 'lib',
      bin: { tool: 'tool' },
      scripts: {
        preprepare: 'cat ../src.js >> built',
        prepare: 'printf "#!/bin/sh\\necho tool" > tool',
      },
    };
    const files = {
      ...app(),
      'package.json': manifest({ scripts, workspaces: ['lib'] }),
      'lib/package.json': json(lib),
    };
    const { repo, run } = inProject(files, [NPM]);
    const look = 'cat node_modules/dep/built; node_modules/.bin/tool; git diff --stat';
    expect((await run(look)).output).toBe('one\none\ntool\n');
    repo.commit({ 'src.js': 'two\n' });
    expect(await run(look)).toMatchObject({
      output: 'two\ntwo\ntool\n',
      setup: [{ reused: true }],
    });
  });

  it("keeps a branch's code from a dependency's install script", async () => {
    const files = { ...app(), 'dep.tgz': stampedPackage('; cat ../../src.js > copied; true') };
    expect((await inProject(files, [NPM]).run('cat node_modules/dep/copied')).output).toBe('');
  });

  it('installs again after a line that rewrites a manifest', async () => {
    const { repo, run } = inProject({ ...app(), 'next.json': manifest() }, [
      'cp next.json package.json',
      NPM,
    ]);
    const first = await run(STAMP);
    repo.commit({ 'next.json': manifest({ version: '2.0.0' }) });
    expect((await run(STAMP)).output).not.toBe(first.output);
  });

  it('keeps any line while its depends_on and its script are unchanged, and moves its paths along', async () => {
    const script =
      'mkdir deps; cat lock > deps/lock; echo "cat $PWD/src" > deps/run; ln -s "$PWD/src" deps/link; echo new > table';
    const files = { lock: 'v1\n', 'install.sh': script, src: 'one\n', table: 'committed' };
    const { repo, run } = inProject(files, [{ run: 'sh ./install.sh', depends_on: ['lock'] }]);
    const look = 'sh deps/run; cat deps/link deps/lock table';
    expect(await run(look)).toMatchObject({
      output: 'one\none\nv1\nnew\n',
      setup: [{ reused: false }],
    });
    repo.commit({ src: 'two\n' });
    for (const isShared of [false, true]) {
      expect(await run(look, isShared)).toMatchObject({
        output: 'two\ntwo\nv1\nnew\n',
        setup: [{ reused: true }],
      });
    }
    for (const change of [{ lock: 'v2\n' }, { 'install.sh': `${script}\n` }] as Files[]) {
      repo.commit(change);
      expect((await run(':')).setup).toMatchObject([{ reused: false }]);
    }
  });

  it('runs a build every time, and says so, though its depends_on forgets the source', async () => {
    const files = { ...app(), 'build.sh': 'cp src.js built.js' };
    const { repo, run } = inProject(files, [
      NPM,
      { run: 'sh build.sh', depends_on: ['package.json'] },
    ]);
    await run(':');
    repo.commit({ 'src.js': 'two\n' });
    expect(await run('cat built.js')).toMatchObject({
      output: 'two\n',
      setup: [
        { reused: true },
        { reused: false, notice: expect.stringContaining("without the project's other files") },
      ],
    });
  });

  it('keeps no install that failed', async () => {
    const repo = new TestRepository({ ...app(), 'dep.tgz': stampedPackage('; exit 7') });
    const context = workContext(repo.path, {
      config: { setup: [NPM, 'true'], sandbox },
      env: { HOME: tempFolder() },
    });
    expect((await setUpAndRun(context, ':')).setup).toMatchObject([
      { line: NPM, passed: false, exitCode: 7 },
    ]);
    expect(readdirSync(join(context.home, 'dependencies'))).toEqual(['.locks']);
  });

  it('writes through no link that a branch committed', async () => {
    const outside = tempFolder();
    const { repo, run } = inProject(app(), [NPM]);
    symlinkSync(outside, join(repo.path, 'node_modules'));
    repo.commit({});
    expect([await run(STAMP), await run(STAMP, true)]).toMatchObject([
      { passed: true },
      { passed: true },
    ]);
    expect(readdirSync(outside)).toEqual([]);
  });

  it("installs from the machine's private registry with a token from pass_env", async () => {
    const registry = await serve((request, response) => {
      if (request.headers.authorization !== 'Bearer hunter2') return response.writeHead(401).end();
      const versions = {
        '1.0.0': { name: 'dep', version: '1.0.0', dist: { tarball: `${registry.url}/dep.tgz` } },
      };
      response.end(request.url === '/dep' ? json({ name: 'dep', versions }) : stampedPackage());
    });
    const user = new TestRepository();
    user.write({
      '.npmrc': `registry=${registry.url}/\n//127.0.0.1:${registry.port}/:_authToken=\${NPM_TOKEN}\nupdate-notifier=false\n`,
    });
    const config = { setup: [NPM], sandbox, pass_env: ['NPM_TOKEN'] };
    const { run } = project({ 'package.json': json({ dependencies: { dep: '1.0.0' } }) }, config, {
      HOME: user.path,
      NPM_TOKEN: 'hunter2',
    });
    const look = 'ls node_modules';
    expect([await run(look), await run(look)]).toMatchObject([
      { output: 'dep\n' },
      { output: 'dep\n' },
    ]);
    expect(registry.asked).toEqual(['/dep', '/dep.tgz']);
  });

  it.each(sandbox.enabled ? ['-e .'] : ['-e .', '.', '-r requirements.txt'])(
    'runs the new code after pip install %s',
    { tags: 'pypi' },
    async (what) => {
      const pyproject =
        '[project]\nname = "shop"\nversion = "1"\ndependencies = ["six"]\n[project.scripts]\nshop = "shop:main"\n';
      const code = (word: string) => ({
        'src/shop/__init__.py': `import six\ndef main(): print("${word}")\n`,
      });
      const files = { 'pyproject.toml': pyproject, 'requirements.txt': '-e .\n', ...code('one') };
      const { repo, run } = inProject(
        files,
        ['python3 -m venv .venv', `.venv/bin/pip install ${what}`],
        process.env,
      );
      expect((await run('.venv/bin/shop')).output).toBe('one\n');
      repo.commit(code('two'));
      const { output, setup } = await run('.venv/bin/shop');
      expect(output).toBe('two\n');
      expect(setup).toMatchObject([
        { reused: true },
        { reused: true, output: expect.stringContaining('already satisfied: six') },
      ]);
    },
  );

  it('builds the real crate, however old its files are', { tags: 'cargo' }, async () => {
    const files = {
      'Cargo.toml': '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n',
      'src/lib.rs': '#[test] fn real() {}',
    };
    const { output } = await inProject(files, ['cargo fetch'], process.env).run(
      'touch -t 200101010000 src/lib.rs && cargo test --lib',
    );
    expect(output).toContain('test real ... ok');
  });
}

describe('without the sandbox', () => installsAreKept(DEFAULT_CONFIG.sandbox));

describe('in the sandbox', { tags: 'sandbox' }, () => {
  installsAreKept(sandboxOn());

  it('lets nothing in the private home reach a later run, or come from an unconfined install', async () => {
    const config = { setup: [NPM], sandbox: DEFAULT_CONFIG.sandbox };
    const { run } = project(app(), config);
    await run(':');
    config.sandbox = sandboxOn();
    expect(await run('touch ~/planted')).toMatchObject({
      passed: true,
      setup: [{ reused: false }],
    });
    expect(await run('ls ~/planted')).toMatchObject({ passed: false, setup: [{ reused: true }] });
  });
});
