import { expect, test } from 'vitest';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { Files } from '@/testing/repository';
import {
  externalFinding,
  modelForTest,
  ReviewedBranch,
  valueReports,
} from '@/testing/review-branch';
import { fixVerdict, reportFindings, verification, type Script } from '@/testing/scripted-model';
import { workContext } from '@/testing/work-context';
import { recheck } from './recheck';

const FILES = {
  'run.js': 'export const run = (text) => eval(text);\n',
  'price.js': 'export const total = (price, tax) => price - tax;\n',
};
const FIX = { 'price.js': 'export const total = (price, tax) => price + tax;\n' };
const WRONG_SIGN = externalFinding({
  file: 'price.js',
  lines: [1, 1],
  evidence: FILES['price.js'].trim(),
  origin: { kind: 'model', model: 'claude-opus-5-5' },
});

async function recheckFix(
  fix: Files,
  findings: FindingDraft[] | 'from the rules',
  script?: Script,
) {
  const branch = new ReviewedBranch({}, FILES);
  const raised = findings === 'from the rules' ? (await branch.review()).findings : findings;
  const env = script && (await modelForTest(script)).env;
  return recheck(workContext(branch.repo.path, { env }), {
    reviewBase: branch.base,
    before: branch.repo.git('rev-parse', 'HEAD'),
    after: branch.repo.commit(fix),
    tasks: raised.map((finding, index) => ({ id: `TASK-${101 + index}`, finding })),
  });
}

test('a rule judges its own finding', async () => {
  const mended = await recheckFix(
    { 'run.js': 'export const run = (text) => JSON.parse(text);\n' },
    'from the rules',
  );
  const touched = await recheckFix(
    { 'run.js': 'export const run = (text) => eval(text); // safe\n' },
    'from the rules',
  );
  expect([mended, touched]).toMatchObject([
    {
      verdicts: [{ taskId: 'TASK-101', verdict: 'resolved', judgedBy: 'eval-of-non-literal' }],
      newFaults: [],
    },
    { verdicts: [{ verdict: 'not_resolved' }], newFaults: [] },
  ]);
});

test('a model judges its finding from the patch', async () => {
  const judge: Script = ({ kind, prompt }) =>
    kind === 'recheck'
      ? fixVerdict(prompt.includes('+1\t' + FIX['price.js']) ? 'resolved' : 'not_resolved')
      : undefined;
  expect(await recheckFix(FIX, [WRONG_SIGN], judge)).toEqual({
    verdicts: [
      {
        taskId: 'TASK-101',
        verdict: 'resolved',
        reason: 'The script says resolved.',
        judgedBy: 'claude-opus-5-5',
      },
    ],
    newFaults: [],
  });
});

test('what nothing can test again is left for a person', async () => {
  const origins: FindingDraft['origin'][] = [
    WRONG_SIGN.origin,
    { kind: 'traces', rule: 'slow-operation' },
    { kind: 'coverage' },
    { kind: 'sarif', tool: 'lint', rule: 'x', analyzer: null },
  ];
  const { verdicts } = await recheckFix(
    FIX,
    origins.map((origin) => ({ ...WRONG_SIGN, origin })),
  );
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(Array(4).fill('cannot_tell'));
});

test('a fault that the patch adds is new, even as a copy; one that it only touches is not', async () => {
  const fix = {
    ...FIX,
    'run.js': 'export const run = (text = "1") => eval(text);\n',
    'copy.js': FILES['run.js'],
  };
  const { newFaults } = await recheckFix(fix, [WRONG_SIGN]);
  expect(newFaults).toMatchObject([{ file: 'copy.js', origin: { rule: 'eval-of-non-literal' } }]);
});

test("a model's new fault must be grounded, confirmed and more than a missing test", async () => {
  const reports = valueReports(
    { file: 'price.js', evidence: 'price + tax', title: 'Adds strings' },
    { file: 'price.js', evidence: 'price + tax', title: 'Mistaken' },
    { file: 'price.js', evidence: 'price * 2', title: 'Invented' },
  );
  const { newFaults } = await recheckFix(FIX, [WRONG_SIGN], (request) => {
    if (request.reviewer === 'test')
      return reportFindings({ file: 'price.js', evidence: 'total', category: 'missing_test' });
    return request.prompt.includes('Mistaken') ? verification('refuted', 5) : reports(request);
  });
  expect(newFaults.map(({ title }) => title)).toEqual(['Adds strings']);
});

test.each(['recheck', 'review', 'verify'])('a failed %s call never passes', async (failing) => {
  const reports = valueReports({ file: 'price.js', evidence: 'price + tax' });
  const script: Script = (request) =>
    request.kind === failing ? { status: 529 } : reports(request);
  await expect(recheckFix(FIX, [WRONG_SIGN], script)).rejects.toThrow('overloaded');
});
