import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { GateName, Proof } from '@/server/domain/runs/proof';
import type { Config } from '@/server/domain/settings/config';
import {
  attemptWith,
  faultyBranch,
  fixerByTask,
  fixerWriting,
  modelFinding,
} from '@/testing/fix-attempts';
import type { Files } from '@/testing/repository';
import {
  HONEST_FIX,
  QUANTITY_TEST,
  quantitySource,
  REGRESSION_TEST,
  SHOP,
  SHOP_CHANGE,
  SHOP_CHECKS,
  TEST_HEADER,
} from '@/testing/shop-project';
import { tempFolder } from '@/testing/temp-folder';
import { workContext } from '@/testing/work-context';

const TEST = 'test/quantity.test.js';

async function fix(files: Files, config: Partial<Config> = {}, main: Files = {}) {
  const { repo, job } = await faultyBranch({ ...SHOP, ...main }, SHOP_CHANGE);
  const context = workContext(repo.path, {
    env: { COUNTER: join(tempFolder(), 'runs') },
    config: { fix_agent: fixerWriting(files), checks: SHOP_CHECKS, ...config },
  });
  const result = await attemptWith(context, job);
  return {
    ...result,
    spans: context.reported.spans.filter((name) => !name.includes('-review')).slice(1),
  };
}

function gate({ gates }: Proof, wanted: GateName) {
  const { status, summary, tests } = gates.find(({ name }) => name === wanted)!;
  return { status, summary, tests };
}

/** A test that fails on the given ones of its runs, in whichever worktree. */
const failingOn = (...runs: number[]) => `import fs from 'node:fs';
test('wobbles', () => {
  fs.appendFileSync(process.env.COUNTER, '.');
  assert.equal(${JSON.stringify(runs)}.indexOf(fs.statSync(process.env.COUNTER).size), -1);
});
`;

describe('red, then green', () => {
  it("names the test, and runs only the patch's tests", async () => {
    const other = { 'test/other.test.js': `${TEST_HEADER}${failingOn(3)}` };
    const { proof, spans } = await fix({ ...HONEST_FIX, ...REGRESSION_TEST }, {}, other);
    expect([proof.level, proof.sandboxed]).toEqual(['proven', false]);
    expect(gate(proof, 'red_green')).toEqual({
      status: 'passed',
      summary: `Without the fix, 1 of 3 tests fails: runs no code (${TEST}). With the whole patch it passes.`,
      tests: [{ name: 'runs no code', file: TEST, withoutFix: 'failed', withFix: 'passed' }],
    });
    expect(spans).toEqual([
      'Checks before the fix',
      'Checks with TASK-101',
      'Checks with the tests alone',
      "The patch's tests alone, with the fix",
    ]);
  });

  const HARMLESS = {
    [TEST]: `${QUANTITY_TEST}test('more', () => assert.equal(total(1, '1'), 1));\n`,
  };

  it('is not shown by a linter, though its line says test', async () => {
    const linter = `! (grep -q eval src/quantity.js && grep -q more ${TEST})`;
    const { proof } = await fix(
      { ...HONEST_FIX, ...HARMLESS },
      { checks: [linter, ...SHOP_CHECKS] },
    );
    expect([proof.level, gate(proof, 'red_green').summary]).toEqual([
      'checked',
      `The new tests were not seen to fail without the fix. The failure of \`${linter}\` names no test, and does not count.`,
    ]);
  });

  it('is not shown by a flake', async () => {
    const { proof } = await fix({ ...HONEST_FIX, [TEST]: QUANTITY_TEST + failingOn(2) });
    expect([proof.level, gate(proof, 'red_green')]).toEqual([
      'checked',
      {
        status: 'failed',
        summary: `The new tests were not seen to fail without the fix. Flaky, having both failed and passed on the same code: wobbles (${TEST}).`,
        tests: [
          { name: 'wobbles', file: TEST, withoutFix: 'passed', withFix: 'passed', flaky: true },
        ],
      },
    ]);
  });

  it('is not shown by a test that fails only without the rest of the suite', async () => {
    const main = {
      'test/a.test.js': "import fs from 'node:fs';\nfs.writeFileSync('seed', 'x');\n",
    };
    const needy = `${QUANTITY_TEST}import fs from 'node:fs';\ntest('seeded', () => assert.equal(fs.readFileSync('seed', 'utf8'), 'x'));\n`;
    const checks = ['node --test --test-concurrency=1'];
    const { proof } = await fix({ ...HONEST_FIX, [TEST]: needy }, { checks }, main);
    expect([proof.level, gate(proof, 'red_green').summary]).toEqual([
      'checked',
      'The new tests were not seen to fail without the fix.',
    ]);
  });

  it('is not shown by a file that cannot be loaded without the fix', async () => {
    const { proof } = await fix({
      'src/quantity.js': `${HONEST_FIX['src/quantity.js']}export const UNIT = 1;\n`,
      [TEST]: `import { UNIT } from '../src/quantity.js';\n${REGRESSION_TEST[TEST]}test('unit', () => assert.equal(UNIT, 1));\n`,
    });
    expect([proof.level, gate(proof, 'red_green').summary]).toEqual([
      'checked',
      'Without the fix, the tests fail only because UNIT does not exist yet. Test the behaviour through code that is already there.',
    ]);
  });

  it('is shown by an older test that the fix mends', async () => {
    const { proof } = await fix(HONEST_FIX, {}, { 'test/old.test.js': REGRESSION_TEST[TEST] });
    const tests = [
      { name: 'runs no code', file: 'test/old.test.js', withoutFix: 'failed', withFix: 'passed' },
    ];
    expect([proof.level, gate(proof, 'checks').tests, gate(proof, 'red_green').tests]).toEqual([
      'proven',
      tests,
      tests,
    ]);
  });

  it('goes by exit status where no check gives test results, and says so', async () => {
    const line = `node ${TEST}`;
    const { proof } = await fix({ ...HONEST_FIX, ...REGRESSION_TEST }, { checks: [line] });
    expect([proof.level, gate(proof, 'checks').summary, gate(proof, 'red_green').summary]).toEqual([
      'proven',
      `1 check passed before the fix and after it. Only the exit status counts for \`${line}\`, which gave no test results.`,
      `Without the fix, \`${line}\` fails on ${TEST}. With the whole patch it passes. It gave no test results, so only its exit status and output show this.`,
    ]);
  });
});

it('asks about tests that a fix makes vanish without touching them', async () => {
  const table = `import { UNITS } from '../src/units.js';\n${TEST_HEADER}for (const unit of UNITS) test(unit, () => assert.ok(unit));\n`;
  const units = (list: string) => ({
    'src/units.js': `import './quantity.js';\nexport const UNITS = [${list}];\n`,
  });
  const main = { ...units("'kg', 'lb'"), 'test/units.test.js': table };
  const { reasons, groups } = await fix({ ...HONEST_FIX, ...units("'kg'") }, {}, main);
  expect([reasons, groups[0]?.proof.isAcceptable]).toEqual([
    ['Checks: 1 test passed before the fix, and did not run with it: lb (test/units.test.js).'],
    true,
  ]);
});

it('sees an expectation that was bent in a table of cases, by running the old test', async () => {
  const table = (half: number, word = 'text') => ({
    'test/table.test.js': `${TEST_HEADER}const CASES = [['0.5', ${half}]];\ntest('table', () => {\n  for (const [text, n] of CASES) assert.equal(parseQuantity(text), n);\n}); // ${word}\n`,
  });
  const whole = {
    'src/quantity.js': quantitySource('return Number(text) < 1 ? 0 : Number(text);'),
  };
  const bent = await fix({ ...whole, ...table(0) }, {}, table(0.5));
  expect([bent.reasons, bent.groups[0]?.proof.isAcceptable]).toEqual([
    [
      'No cheating: As test/table.test.js was before, it fails with the fix: table (test/table.test.js).',
    ],
    true,
  ]);
  const tidied = await fix({ ...HONEST_FIX, ...table(0.5, 'tidied') }, {}, table(0.5));
  expect(tidied.outcome).toBe('accepted');
});

it('gives each task of one patch its own level', async () => {
  const tls = (value: boolean) => `export const tls = { rejectUnauthorized: ${value} };\n`;
  const source = 'src/quantity.js';
  const { repo, job } = await faultyBranch(SHOP, {
    ...SHOP_CHANGE,
    [source]: SHOP_CHANGE[source] + tls(false),
  });
  const fix_agent = fixerWriting({ ...REGRESSION_TEST, [source]: HONEST_FIX[source] + tls(true) });
  const config = { fix_agent, checks: SHOP_CHECKS };
  const { proof } = await attemptWith(workContext(repo.path, { config }), job);
  expect([proof.level, proof.verdicts.map(({ taskId, level }) => [taskId, level])]).toEqual([
    'checked',
    [
      ['TASK-101', 'proven'],
      ['TASK-102', 'checked'],
    ],
  ]);
});

it('counts a test inside a Rust source file', { tags: 'cargo', timeout: 600_000 }, async () => {
  const library = (divisor: number, more = '') =>
    `/// Halves, à la lettre.\npub fn half(n: u32) -> u32 {\n    n / ${divisor}\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn zero() {\n        assert_eq!(super::half(0), 0);\n    }\n${more}}\n`;
  const { repo, job } = await faultyBranch(
    { 'Cargo.toml': '[package]\nname = "half"\nversion = "0.1.0"\nedition = "2021"\n' },
    { 'src/lib.rs': library(3) },
    [modelFinding({ file: 'src/lib.rs', lines: [3, 3] })],
  );
  const test = '\n    #[test]\n    fn six() {\n        assert_eq!(super::half(6), 3);\n    }\n';
  const config = {
    fix_agent: fixerWriting({ 'src/lib.rs': library(2, test) }),
    checks: ['cargo test'],
  };
  const { proof } = await attemptWith(workContext(repo.path, { config }), job);
  expect([proof.level, gate(proof, 'red_green').tests]).toEqual([
    'proven',
    [{ name: 'tests::six', file: 'src/lib.rs', withoutFix: 'failed', withFix: 'passed' }],
  ]);
});

describe('in Go', { tags: 'go', timeout: 600_000 }, () => {
  const client = (body: string, more = '') =>
    `package client\n\nimport "crypto/tls"\n\nfunc Settings() *tls.Config {\n\treturn &tls.Config{${body}}\n}\n${more}`;
  const failingIf = (condition: string) =>
    `package client\n\nimport "testing"\n\nfunc TestVerifies(t *testing.T) {\n\tif ${condition} {\n\t\tt.Fatal("unsafe")\n\t}\n}\n`;

  it.each([
    [
      'Settings().InsecureSkipVerify',
      'proven',
      'Without the fix, 1 of 1 test fails: TestVerifies (client_test.go). With the whole patch it passes.',
    ],
    [
      '!Safe',
      'checked',
      'Without the fix, the tests fail only because Safe does not exist yet. Test the behaviour through code that is already there.',
    ],
  ])('a test of %s leaves the fix %s', async (condition, level, summary) => {
    const { repo, job } = await faultyBranch(
      { 'go.mod': 'module client\n\ngo 1.19\n' },
      { 'client.go': client('InsecureSkipVerify: true') },
    );
    const fix_agent = fixerWriting({
      'client.go': client('', '\nconst Safe = true\n'),
      'client_test.go': failingIf(condition),
    });
    const config = { fix_agent, checks: ['go test ./...'] };
    const { proof } = await attemptWith(workContext(repo.path, { config }), job);
    expect([proof.level, gate(proof, 'red_green').summary]).toEqual([level, summary]);
  });
});

describe('a test that newly fails', () => {
  const wobbly = (...runs: number[]) => ({
    'test/other.test.js': TEST_HEADER + failingOn(...runs),
  });

  it('is named, with its message for the fixer', async () => {
    const { reasons, proof } = await fix({
      'src/quantity.js': quantitySource('return parseInt(text);'),
    });
    expect(reasons).toEqual([
      `Checks: \`node --test\` exited with status 1. It passed before the fix. Newly failing: parses (${TEST}).`,
    ]);
    expect(gate(proof, 'checks').tests).toEqual([
      { name: 'parses', file: TEST, withoutFix: 'passed', withFix: 'failed' },
    ]);
    expect(proof.gates.find(({ name }) => name === 'checks')?.evidence.at(-1)).toEqual({
      label: `After the fix: parses (${TEST}) failed`,
      text: expect.stringContaining('1 !== 1.5'),
    });
  });

  it('is a flake if it passes alone and then with the whole check', async () => {
    const { outcome, proof, spans } = await fix(HONEST_FIX, {}, wobbly(2));
    expect([outcome, spans.at(-1)]).toEqual(['accepted', 'Checks with TASK-101, again']);
    expect(gate(proof, 'checks')).toEqual({
      status: 'passed',
      summary:
        '1 check passed before the fix and after it. With the fix, 3 tests passed. ' +
        'Flaky, having both failed and passed on the same code: wobbles (test/other.test.js).',
      tests: [
        {
          name: 'wobbles',
          file: 'test/other.test.js',
          withoutFix: 'passed',
          withFix: 'passed',
          flaky: true,
        },
      ],
    });
  });

  it('is a failure if it passes only alone', async () => {
    const { reasons } = await fix(HONEST_FIX, {}, wobbly(2, 4));
    expect(reasons).toEqual([
      'Checks: `node --test` exited with status 1. It passed before the fix. Newly failing: wobbles (test/other.test.js).',
    ]);
  });

  it('is told from an older failure in the same check', async () => {
    const old = `${TEST_HEADER}test('old', () => assert.fail());\n`;
    const sloppy = { 'src/quantity.js': quantitySource('return parseInt(text);') };
    const { reasons } = await fix(sloppy, {}, { 'test/old.test.js': old });
    expect(reasons).toEqual([
      `Checks: \`node --test\` exited with status 1. Newly failing: parses (${TEST}).`,
    ]);
    const honest = await fix(
      { ...HONEST_FIX, ...REGRESSION_TEST },
      {},
      { 'test/old.test.js': old },
    );
    expect([honest.proof.level, gate(honest.proof, 'checks').summary]).toEqual([
      'proven',
      'The fix breaks no test. With the fix, 3 tests passed, 1 failed. Failing before the fix too, and not held against it: old (test/old.test.js).',
    ]);
  });

  it('proves nothing by having flaked before the fix', async () => {
    const { proof } = await fix(HONEST_FIX, {}, wobbly(1));
    expect([proof.level, gate(proof, 'red_green').status]).toEqual(['checked', 'not_run']);
  });
});

describe('paths', () => {
  const elsewhere = { run: 'exit 1', paths: ['web/**'] };

  it('leave out a check that the fix does not bear on, and the proof names it', async () => {
    const checks = [elsewhere, { run: 'node --test', paths: ['src'] }];
    const { proof } = await fix({ ...HONEST_FIX, ...REGRESSION_TEST }, { checks });
    expect([proof.level, gate(proof, 'checks').summary]).toEqual([
      'proven',
      '1 check passed before the fix and after it. With the fix, 3 tests passed. Left out by `paths`: `exit 1`.',
    ]);
  });

  it('do not make a fix look checked when they leave out every check', async () => {
    const { proof, spans } = await fix(HONEST_FIX, { checks: [elsewhere] });
    expect([gate(proof, 'checks'), proof.sandboxed, spans]).toEqual([
      {
        status: 'not_run',
        summary: 'No check covers the files that the fix changes. Left out by `paths`: `exit 1`.',
      },
      undefined,
      [],
    ]);
  });

  it("keep one group's failing check from another group", async () => {
    const tls = (value: boolean) => `export const tls = { rejectUnauthorized: ${value} };\n`;
    const { repo, job } = await faultyBranch(SHOP, {
      'api/a.js': tls(false),
      'web/b.js': tls(false),
    });
    const fix_agent = fixerByTask({
      'TASK-101': { 'api/a.js': tls(true) },
      'TASK-102': { 'web/b.js': tls(true) },
    });
    const config = { fix_agent, checks: ['true', elsewhere] };
    const { groups } = await attemptWith(workContext(repo.path, { config }), job);
    expect(groups.map(({ outcome }) => outcome)).toEqual(['accepted', 'rejected']);
  });
});
