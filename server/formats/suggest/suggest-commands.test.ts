import fc from 'fast-check';
import { expect, it } from 'vitest';
import { suggestCommands } from './suggest-commands';

/** Null stands for a file that is not text. */
const suggest = (files: Record<string, string | null>) =>
  suggestCommands({ has: (path) => path in files, read: async (path) => files[path] ?? null });
const manifest = (fields: object = {}) => ({
  'package.json': JSON.stringify({
    scripts: { test: 'vitest run' },
    devDependencies: { vitest: '4' },
    ...fields,
  }),
});
const uv = (...lines: string[]) => ({ 'pyproject.toml': lines.join('\n'), 'uv.lock': '' });

it.each([
  [{ ...manifest(), 'package-lock.json': '{}' }, ['npm ci'], ['npm test']],
  [manifest(), ['npm install'], ['npm test']],
  [{ ...manifest(), 'pnpm-lock.yaml': '' }, ['pnpm install --frozen-lockfile'], ['pnpm test']],
  [{ ...manifest(), 'yarn.lock': '' }, ['yarn install --frozen-lockfile'], ['yarn test']],
  [{ ...manifest(), 'yarn.lock': '__metadata:\n' }, ['yarn install --immutable'], ['yarn test']],
  [{ ...manifest(), 'bun.lock': '' }, ['bun install --frozen-lockfile'], ['bun run test']],
  [
    { ...manifest({ packageManager: 'pnpm@9.0.0' }), 'package-lock.json': '' },
    ['pnpm install'],
    ['pnpm test'],
  ],
  [
    { 'package.json': '\uFEFF{"scripts": {"test": "node --test", "lint": "x"}}' },
    [],
    ['npm run lint', 'npm test'],
  ],
  [
    { 'package.json': '{"scripts": {"test": "echo \\"Error: no test specified\\" && exit 1"}}' },
    [],
    [],
  ],
  [{ 'package.json': '{"scripts": {"test": "jest --watch"}}' }, [], []],
  [{ ...manifest(), 'bun.lockb': null }, ['bun install --frozen-lockfile'], ['bun run test']],
  [
    { ...manifest({ devDependencies: {} }), 'pnpm-lock.yaml': '', 'pnpm-workspace.yaml': '' },
    ['pnpm install --frozen-lockfile'],
    ['pnpm test'],
  ],
  [
    uv('[dependency-groups]', 'dev = ["ruff>=0.5", "pytest-cov"]', '[tool.ruff]', '[tool.mypy]'),
    ['uv sync --frozen --all-extras'],
    ['uv run --no-sync ruff check --no-fix .', 'uv run --no-sync pytest'],
  ],
  [
    uv(
      '[dependency-groups]',
      'random = ["pytest", "pytest-randomly"]',
      'tests = ["pytest"]',
      'typing = ["mypy"]',
      '[tool.mypy]',
      'files = ["src"]',
    ),
    ['uv sync --frozen --all-extras --group typing --group tests'],
    ['uv run --no-sync mypy', 'uv run --no-sync pytest'],
  ],
  [
    uv('[dependency-groups]', 'tests = ["pytest"]', '[tool.uv]', 'default-groups = ["tests"]'),
    ['uv sync --frozen --all-extras'],
    ['uv run --no-sync pytest'],
  ],
  [
    uv('[project.optional-dependencies]', 'test = ["pytest"]', '[tool.uv]', 'conflicts = []'),
    ['uv sync --frozen --extra test'],
    ['uv run --no-sync pytest'],
  ],
  [
    uv('[dependency-groups]', '"a; id" = ["pytest"]', '[tool.uv.workspace]'),
    ['uv sync --frozen --all-packages --all-extras', 'uv pip install pytest'],
    ['uv run --no-sync pytest'],
  ],
  [
    { 'pyproject.toml': '[tool.ruff]\n[tool.poetry.group.dev.dependencies]\npytest = "^8"' },
    ['poetry install'],
    ['poetry run pytest'],
  ],
  [
    { 'pyproject.toml': '[tool.poetry]' },
    ['poetry install', 'poetry run pip install pytest'],
    ['poetry run pytest'],
  ],
  [{ 'Cargo.toml': '[package]' }, ['cargo fetch'], ['cargo test --no-fail-fast']],
  [
    { 'Cargo.toml': '[package]\n[workspace]', 'Cargo.lock': '' },
    ['cargo fetch --locked'],
    ['cargo test --workspace --no-fail-fast'],
  ],
  [{ 'pom.xml': '', mvnw: '' }, ['mvn -B -q dependency:go-offline'], ['mvn -B test']],
  [
    { 'pom.xml': '', mvnw: '', '.mvn/wrapper/maven-wrapper.properties': '' },
    ['./mvnw -B -q dependency:go-offline'],
    ['./mvnw -B test'],
  ],
  [
    { 'pyproject.toml': '[project.optional-dependencies]\ntest = []' },
    ['python3 -m venv .venv', '.venv/bin/pip install -e ".[test]" pytest'],
    ['.venv/bin/pytest'],
  ],
  [{ 'go.mod': 'module a' }, ['go mod download'], ['go vet ./...', 'go test ./...']],
  [{ 'package.json': '{', 'pyproject.toml': '[' }, [], []],
  [{}, [], []],
])('suggests for %j', async (files, setup, checks) => {
  expect(await suggest(files)).toEqual({ setup, checks });
});

it.each([
  [{ lint: 'eslint --fix .', test: 'jest' }, ['npm test']],
  [{ lint: 'npm run format', format: 'prettier -w src', test: 'jest' }, ['npm test']],
  [{ lint: 'pnpm dlx oxlint', typecheck: 'npx tsc' }, ['npm run typecheck']],
  [{ lint: 'eslint .', test: 'cd example && npm ci && npm start' }, ['npm run lint']],
  [{ pretest: 'eslint --fix .', test: 'jest', lint: 'eslint --fix-dry-run .' }, ['npm run lint']],
  [{ lint: 'eslint .', test: 'npm run lint && vitest run' }, ['npm test']],
  [{ lint: 'npm test', test: 'npm run lint' }, ['npm test']],
])('leaves out scripts that rewrite, download or repeat: %j', async (scripts, checks) => {
  expect((await suggest(manifest({ scripts }))).checks).toEqual(checks);
});

it('never lets the text of a manifest into a command', async () => {
  const fields = fc.record({ scripts: fc.jsonValue(), packageManager: fc.jsonValue() });
  await fc.assert(
    fc.asyncProperty(fields, async (value) => {
      const { setup, checks } = await suggest(manifest(value));
      for (const line of [...setup, ...checks])
        expect(line).toMatch(/^(npm|pnpm|yarn|bun) [a-z -]+$/);
    }),
  );
});
