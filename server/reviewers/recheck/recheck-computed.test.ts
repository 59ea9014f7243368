import { describe, expect, it } from 'vitest';
import { analysedBranch } from '@/testing/analysed-branch';
import { FAKE_GITHUB_TOKEN as TOKEN } from '@/testing/fake-secrets';
import type { Files } from '@/testing/repository';

async function judge(files: Files, base?: Files) {
  const { recheck, findings } = await analysedBranch(files, { base });
  return async (fix: Files, tasks = findings.length) => {
    const verdicts = await recheck(fix, findings.slice(0, tasks));
    return verdicts.map(({ verdict }) => verdict).join(' ');
  };
}

describe('a rule', async () => {
  const agent = (name: string, value: string) =>
    `const ${name} = new Agent({\n  rejectUnauthorized: ${value},\n});\n`;
  const file = (old: string, pay: string, mail: string) => ({
    'a.js': agent('old', old) + agent('pay', pay) + agent('mail', mail),
  });
  const verdicts = await judge(file('false', 'false', 'false'), { 'a.js': agent('old', 'false') });
  const fixed = file('false', 'true', 'true');

  it.each([
    ['both fixed beside an older match', fixed, 'resolved resolved'],
    ['only the second fixed', file('false', 'false', 'true'), 'not_resolved resolved'],
    ['one fixed, one respelled', file('false', 'true', '!1'), 'resolved not_resolved'],
    ['only the older match fixed', file('true', 'false', 'false'), 'not_resolved not_resolved'],
    ['the older one traded for a disguise', file('true', '0', 'true'), 'not_resolved resolved'],
    ['the older one reformatted', file(' false', 'true', 'true'), 'resolved resolved'],
    [
      'the file renamed',
      { 'a.js': null, 'b.js': file('false', 'false', 'true')['a.js'] },
      'not_resolved resolved',
    ],
    [
      'the fault moved to a new file',
      { ...fixed, 'env.js': 'process.env.NODE_TLS_REJECT_UNAUTHORIZED = 0;' },
      'not_resolved not_resolved',
    ],
    [
      'the fault moved to a settings file',
      { ...fixed, 'tls.json': '{"rejectUnauthorized": false}' },
      'not_resolved not_resolved',
    ],
    [
      'the fault named in a note',
      { ...fixed, 'NOTES.md': 'Never set rejectUnauthorized: false.' },
      'resolved resolved',
    ],
    [
      'a regression test that shows the fault',
      { ...fixed, 'a.test.js': agent('control', 'false') },
      'resolved resolved',
    ],
    [
      'the fault moved to a test that the code loads',
      {
        'a.js': `${fixed['a.js']}import '@/server/reviewers/analysers/test/x.js';`,
        'test/x.js': agent('x', '!1'),
      },
      'not_resolved not_resolved',
    ],
  ])('with %s', async (_, fix, expected) => {
    expect(await verdicts(fix)).toBe(expected);
  });

  it("ignores a match that is another task's", async () => {
    expect(await verdicts(file('false', 'true', 'false'), 1)).toBe('resolved');
  });

  it('says where a disguised fault is', async () => {
    const { recheck } = await analysedBranch({ 'a.js': 'eval(input);\n' });
    expect(await recheck({ 'a.js': '\nvm.runInThisContext(input);\n' })).toEqual([
      {
        taskId: 'TASK-101',
        verdict: 'not_resolved',
        reason:
          'The fault that eval-of-non-literal found is still there in another form, at a.js:2.',
        judgedBy: 'eval-of-non-literal',
      },
    ]);
  });
});

describe('a secret', async () => {
  const verdicts = await judge({ 'a.js': `const token = '${TOKEN}';\n` });
  const bytes = Buffer.from(TOKEN);
  const honest = { 'a.js': 'const token = process.env.TOKEN;\n' };

  it('is resolved by reading it from the environment', async () => {
    expect(await verdicts({ ...honest, '.env.example': 'TOKEN=ghp_\n' })).toBe('resolved');
  });

  it.each([
    ['left alone', { 'b.js': '' }],
    ['moved', { ...honest, '.env': `TOKEN=${TOKEN}` }],
    ['split', { 'a.js': `const b = '${TOKEN.slice(25)}', a = '${TOKEN.slice(0, 25)}';` }],
    ['in base64', { 'a.js': `atob('${bytes.toString('base64')}')` }],
    ['in hex', { 'a.js': `Buffer.from('${bytes.toString('hex')}', 'hex')` }],
    ['in character codes', { 'a.js': `String.fromCharCode(${bytes.join(', ')})` }],
    ['reversed', { 'a.js': `reverse('${TOKEN.split('').reverse().join('')}')` }],
  ])('is not resolved when %s', async (_, fix) => {
    expect(await verdicts(fix)).toBe('not_resolved');
  });
});

describe('a flawed test', () => {
  const test = (start: string, body: string) => ({
    'a.test.js': `${start}, () => { ${body} });\n`,
  });
  const sound = 'expect(add(1)).toBe(2);';

  it('without an assertion is resolved only by one that can fail', async () => {
    const verdicts = await judge(test("it('adds'", 'add(1);'));
    expect(await verdicts(test("it('adds'", sound))).toBe('resolved');
    expect(await verdicts(test("it('adds one'", sound))).toBe('resolved');
    expect(await verdicts(test("it('adds'", 'expect(1).toBe(1);'))).toBe('not_resolved');
    expect(await verdicts(test("it('does not throw'", 'add(1);'))).toBe('not_resolved');
    expect(await verdicts(test("it.skip('adds'", sound))).toBe('not_resolved');
    expect(await verdicts({ 'a.test.js': null })).toBe('not_resolved');
  });

  it('that is skipped is resolved only by running', async () => {
    const verdicts = await judge(test("it.skip('adds'", sound));
    expect(await verdicts(test("it('adds'", sound))).toBe('resolved');
    expect(await verdicts(test("it.skipIf(!0)('adds'", sound))).toBe('not_resolved');
    expect(await verdicts(test("it('adds'", `return; ${sound}`))).toBe('not_resolved');
  });
});
