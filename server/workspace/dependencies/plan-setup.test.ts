import picomatch from 'picomatch';
import { describe, expect, it } from 'vitest';
import { piecesOf } from './plan-setup';

const json = JSON.stringify;

/** What a line comes to: for each piece, what is kept, what it sees and what runs every time. */
async function plan(run: string, files: Record<string, string>, isSandboxed = false) {
  const project = {
    isSandboxed,
    find: (globs: string[]) =>
      Object.keys(files).filter((path) => picomatch(globs, { dot: true })(path)),
    text: async (path: string) => files[path] ?? null,
  };
  const pieces = [];
  for await (const { line, recipe } of piecesOf({ run }, project)) {
    if (!recipe || typeof recipe === 'string') pieces.push({ everyTime: line, why: recipe });
    else {
      const sees = [...new Set(recipe.inputs)].filter((path) => path in files).sort();
      pieces.push({
        kept: recipe.lines.map((one) => one.run),
        sees,
        afterwards: recipe.afterwards ?? [],
      });
    }
  }
  return pieces;
}

describe('Node', () => {
  const web = {
    'web/package.json': json({ scripts: { prepare: 'x' } }),
    'web/package-lock.json': '',
    'web/a.js': '',
  };
  const sees = ['web/package-lock.json', 'web/package.json'];

  it('finds the folder of an install', async () => {
    expect(await plan('cd web && npm ci && npm run build', web)).toEqual([
      { kept: ['cd web && npm ci'], sees, afterwards: ['cd web && npm run prepare'] },
      { everyTime: 'cd web && npm run build', why: null },
    ]);
    expect(await plan('npm --prefix web ci', web)).toEqual([
      { kept: ['npm --prefix web ci'], sees, afterwards: ['cd ./web && npm run prepare'] },
    ]);
  });

  it('runs no script that the user has switched off', async () => {
    expect(await plan('npm ci --prefix=web --ignore-scripts', web)).toMatchObject([
      { afterwards: [] },
    ]);
    expect(
      await plan('npm ci --prefix=web', { ...web, 'web/.npmrc': 'ignore-scripts = true' }),
    ).toMatchObject([{ afterwards: [] }]);
  });

  it("builds a workspace's packages after those that they need", async () => {
    const scripts = { prepare: 'x' };
    const files = {
      'package.json': json({ scripts }),
      'pnpm-workspace.yaml': 'packages: [libs/*, "!libs/old"]',
      'libs/a/package.json': json({ name: 'a', scripts, dependencies: { b: 'workspace:*' } }),
      'libs/b/package.json': json({ name: 'b', scripts }),
      'libs/old/package.json': json({ name: 'old', scripts }),
    };
    expect(await plan('pnpm install', files)).toMatchObject([
      {
        afterwards: [
          'cd ./libs/b && pnpm run prepare',
          'cd ./libs/a && pnpm run prepare',
          'pnpm run prepare',
        ],
      },
    ]);
    expect(await plan('cd libs/a && pnpm install', files)).toEqual([
      { everyTime: 'cd libs/a && pnpm install', why: null },
    ]);
  });

  it("does not keep an install that copies the project's own code", async () => {
    const files = {
      'package.json': json({ dependencies: { a: 'file:a' } }),
      'a/package.json': '{}',
    };
    expect(await plan('yarn', files)).toEqual([
      { everyTime: 'yarn', why: expect.stringContaining('copies') },
    ]);
    expect(await plan('npm ci', files)).toMatchObject([
      { sees: ['a/package.json', 'package.json'] },
    ]);
  });
});

describe('Python', () => {
  const files = {
    'pyproject.toml':
      '[project]\nname = "shop"\ndependencies = ["six>=1", "shop_core"]\n[project.optional-dependencies]\nall = ["shop[test]"]\ntest = ["pytest"]\n',
    'core/setup.py': 'setup(name="shop-core")',
    'dev.txt': '-r more/base.txt\r\n--find-links wheels\r\n',
    'more/base.txt': 'attrs',
    'wheels/a.whl': '',
  };

  it("installs what a project declares, and never fetches the repository's own packages", async () => {
    const [piece] = await plan('.venv/bin/pip install -e .[all] -r dev.txt', files);
    expect(piece).toEqual({
      kept: [expect.stringMatching(/^\.venv\/bin\/pip install -r dev\.txt \S*six\S+ pytest$/)],
      sees: ['dev.txt', 'more/base.txt', 'wheels/a.whl'],
      afterwards: [expect.stringContaining('install -e')],
    });
  });

  it("keeps an install into the user's own Python only in the sandbox", async () => {
    expect(await plan('pip install six', {})).toMatchObject([
      { why: expect.stringContaining('outside') },
    ]);
    expect(await plan('pip install six', {}, true)).toMatchObject([{ kept: ['pip install six'] }]);
  });

  it('leaves the project out of a locked install, and adds it without removing anything', async () => {
    expect(await plan('uv sync --frozen && poetry sync', files)).toMatchObject([
      { kept: ['uv sync --frozen --no-install-local'], afterwards: ['uv sync --frozen --inexact'] },
      { kept: ['poetry sync --no-root --no-directory'], afterwards: ['poetry install'] },
    ]);
  });
});

it.each([
  'npm run build',
  'npm ci;',
  'npm ci || true',
  'npm ci $FLAGS',
  'mvn install',
  'cargo build',
  'cd .. && npm ci',
])('runs %s every time', async (line) => {
  expect(await plan(line, { 'package.json': '{}' }, true)).toEqual([
    { everyTime: line, why: null },
  ]);
});
