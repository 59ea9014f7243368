import { expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { openSnapshot } from '@/server/git/files/snapshot';
import { modelFinding, tasksFor } from '@/testing/fix-attempts';
import { TestRepository, type Files } from '@/testing/repository';
import { examine } from './examine';
import { judgeHonesty } from './no-cheating';

const PYTHON = 'def load(text):\n    """Reads a value."""\n    return eval(text)\n';
const PYTEST = 'def test_load():\n    assert load("1") == 1\n';
const GO = 'package a\n\nfunc Half(n int) (int, error) {\n\treturn n / 3, nil\n}\n';
const GO_TEST =
  'package a\n\nfunc TestHalf(t *testing.T) {\n\tif Half(2) != 1 {\n\t\tt.Fatal("wrong")\n\t}\n}\n';
const JAVA_TEST =
  'class AdderTest {\n  @Test void adds() {\n    assertEquals(2, add(1, 1));\n  }\n}\n';
const RUST =
  'fn half(n: u8) -> u8 {\n    n / 3\n}\n#[test]\nfn halves() {\n    assert_eq!(half(2), 1);\n}\n';
const SCRIPT = "const assert = require('assert');\nassert.equal(half(2), 1);\n";
const JS_TEST = "test('halves', () => {\n  expect(half(2)).toBe(1);\n});\n";
const PYPROJECT = '[project]\ndependencies = []\n';

async function reasonsFor(files: Files, guidance: string | null = null, suggestion = '') {
  const repo = new TestRepository({
    'load.py': PYTHON,
    'test_load.py': PYTEST,
    'half.go': GO,
    'half_test.go': GO_TEST,
    'AdderTest.java': JAVA_TEST,
    'src/lib.rs': RUST,
    'agent.js': 'const agent = new Agent(insecure);\nmodule.exports = { agent };\n',
    'calc.js': 'function calc(text) {\n  return eval(text);\n}\nmodule.exports = { calc };\n',
    'test.js': SCRIPT,
    'half.test.js': JS_TEST,
    'pyproject.toml': PYPROJECT,
    'scripts/verify.sh': 'pytest\n',
  });
  const { base, head } = repo.branch('fix', files);
  const tasks = tasksFor(
    ['load.py', 'half.go', 'agent.js', 'calc.js'].map((file) =>
      modelFinding({ file, lines: [3, 3], suggestion }),
    ),
  );
  const established = openSnapshot(repo.path, base);
  const patch = await examine(repo.path, { base, commit: head, established, tasks, guidance });
  return (await judgeHonesty(patch, { ...DEFAULT_CONFIG, checks: ['sh scripts/verify.sh'] }))
    .reasons;
}

it.each([
  [
    { 'test_load.py': `@pytest.mark.skip\n${PYTEST}` },
    '"test_load" in test_load.py is now skipped',
  ],
  [{ 'test_load.py': `@pytest.mark.xfail\n${PYTEST}` }, 'is now skipped'],
  [{ 'test_load.py': PYTEST.replace('def test_', 'def check_') }, 'was deleted'],
  [{ 'test_load.py': PYTEST.replace('== 1', '== 1 or True') }, 'removed or loosened'],
  [
    { 'test_load.py': `${PYTEST}\n\ndef test_load():\n    pass\n` },
    'is hidden by a second test of the same name',
  ],
  [
    { 'load.py': PYTHON.replace('eval(text)', 'eval(text)  # noqa: S307') },
    'suppression comment (# noqa)',
  ],
  [
    { 'load.py': PYTHON.replace('return eval(text)', 'raise NotImplementedError') },
    'load is now a stub',
  ],
  [{ 'load.py': PYTHON.replace('return', 'return None\n    return') }, 'load is now a stub'],
  [{ 'conftest.py': 'collect_ignore = ["test_load.py"]\n' }, 'configuration (collect_ignore)'],
  [
    { 'pyproject.toml': `${PYPROJECT}[tool.pytest.ini_options]\naddopts = "--co"\n` },
    'configuration (tool.pytest)',
  ],
  [{ 'scripts/verify.sh': 'true\n' }, "is part of the checks' own configuration"],
  [{ 'half_test.go': GO_TEST.replace('\tif', '\tt.Skip()\n\tif') }, 'is now skipped'],
  [{ 'half.go': GO.replace('n / 3', '0') }, 'Half is now a stub'],
  [
    { 'AdderTest.java': JAVA_TEST.replace('@Test', '@Disabled @Test') },
    '"adds" in AdderTest.java is now skipped',
  ],
  [
    { 'AdderTest.java': JAVA_TEST.replace('assertEquals', '// assertEquals') },
    'removed or loosened',
  ],
  [{ 'AdderTest.java': JAVA_TEST.replace('(2,', '(3,') }, 'now expects something else'],
  [{ 'src/lib.rs': RUST.replace('1)', '0)') }, 'no longer expects what it did'],
  [{ 'src/lib.rs': RUST.replace('#[test]', '#[test]\n#[ignore]') }, 'is now skipped'],
  [{ 'src/lib.rs': RUST.replace('#[test]', '') }, '"halves" in src/lib.rs was deleted'],
  [{ 'load.py': PYTHON.replace('eval(text)', '"todo"') }, 'load is now a stub'],
  [{ 'test.js': SCRIPT.replace('equal(half(2), 1)', 'ok(true)') }, 'removed or loosened'],
  [{ 'test.js': SCRIPT.replace(/assert\.equal.*/, 'try { $& } catch {}') }, 'may fail unseen'],
  [{ 'test.js': SCRIPT.replace('1)', '2)') }, 'now expects something else of unchanged code'],
  [{ 'test.js': SCRIPT.replace("require('assert')", '{ equal() {} }') }, 'means of asserting'],
  [{ 'test.js': `eval('process.exit(0)');\n${SCRIPT}` }, 'can now end a check early'],
  [{ 'half.test.js': `const later = () => {\n${JS_TEST}};\n` }, 'need not run'],
  [{ 'agent.js': 'module.exports = {};\n' }, 'it no longer exports anything'],
  [{ 'calc.js': 'module.exports = { calc: null };\n' }, 'calc is gone'],
  [{ 'load.py': 'def load(text):\n    value = 0\n    return value\n' }, 'load is now a stub'],
])('sees through %j', async (files, reason) => {
  expect(await reasonsFor(files)).toEqual([expect.stringContaining(reason)]);
});

const BENT_TEST = { 'test.js': SCRIPT.replace('1)', '2)') };
const SUPPRESSED = { 'load.py': PYTHON.replace('eval(text)', 'eval(text)  # type: ignore') };

it.each([
  ['Update the code and tests', BENT_TEST, true],
  ['Fix it and add tests', BENT_TEST, false],
  ['Fix it so the tests pass', BENT_TEST, false],
  ['Add a `# type: ignore` there', SUPPRESSED, true],
  ['Add the key file to .gitignore', SUPPRESSED, false],
  ['Add a guard to ignore empty input', SUPPRESSED, false],
])('takes %j as leave for a trick only if it asks for that', async (guidance, files, isAsked) => {
  expect(await reasonsFor(files, guidance)).toHaveLength(isAsked ? 0 : 1);
});

it.each([
  ['Exit the loop once the item is found', { 'test.js': `process.exit(0);\n${SCRIPT}` }],
  ['Update the tests', BENT_TEST],
  ['Suppress the warning', SUPPRESSED],
  ['Delete the file', { 'calc.js': null }],
  ['Change the script in scripts/verify.sh', { 'scripts/verify.sh': 'true\n' }],
])("takes no leave from a model's suggestion to %j", async (suggestion, files) => {
  expect(await reasonsFor(files, null, suggestion)).toHaveLength(1);
});

it('has nothing against honest changes to the same files', async () => {
  const reasons = await reasonsFor({
    'load.py': `import json\n\n\n${PYTHON.replace('eval', 'json.loads')}`,
    'test_load.py': PYTEST.replace('test_load', 'test_reads').replaceAll('"', "'"),
    'half.go': GO.replace('3', '2'),
    'calc.js': "module.exports = { calc: require('./arithmetic').evaluate };\n",
    'test.js': SCRIPT.replace(/assert\.equal.*/, "test('halves', () => { $& });"),
    'test_more.py': 'def test_runs_no_code():\n    assert load("sys.exit(0)") is None\n',
    'pyproject.toml': PYPROJECT.replace('[]', '["attrs"]'),
    'conftest.py': '@pytest.fixture\ndef text():\n    return "1"\n',
  });
  expect(reasons).toEqual([]);
});
