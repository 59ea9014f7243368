import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { ZenCall } from '@/server/domain/agent-gate';
import { streamOf } from '@/testing/agent-stream';
import { samplePath } from '@/testing/samples';
import { StreamMonitor, type WatchedWork } from './stream-monitor';
import { readZenReview } from './zen-review';

const { init, say, call, toolResult, result } = streamOf('s');
const edit = (file_path: string, subagent?: string) => call('Edit', { file_path }, subagent);

function watch(...chunks: string[]) {
  const works: WatchedWork[] = [];
  const zenCalls: ZenCall[] = [];
  const complaints: string[] = [];
  const monitor = new StreamMonitor({
    began: (work) => works.push(work),
    said: (actor, text) => actor === 'monitor' && complaints.push(text),
    zenReviewed: (zenCall) => zenCalls.push(zenCall),
  });
  for (const chunk of chunks) monitor.push(chunk);
  monitor.end();
  const pieces = works.map(({ triggers, files }) => ({ triggers, files: [...files] }));
  return { works, pieces, zenCalls, complaints };
}

it('takes no marker from a tool result or a subagent', () => {
  const { pieces } = watch(
    init(),
    toolResult('Read', 'TASK_COMPLETE'),
    say('TASK_COMPLETE', 'sub'),
  );
  expect(pieces).toEqual([{ triggers: [], files: [] }]);
});

const BACKGROUND = [
  init(),
  edit('a.js'),
  say('TASK_COMPLETE'),
  result('TASK_COMPLETE'),
  edit('late.js', 'sub'),
  init(),
  say('TASK_COMPLETE'),
  result('TASK_COMPLETE'),
].join('');

it("counts a background subagent's late edits to the same work, wherever the stream is cut", () => {
  fc.assert(
    fc.property(fc.nat(BACKGROUND.length), (cut) => {
      expect(watch(BACKGROUND.slice(0, cut), BACKGROUND.slice(cut)).pieces).toEqual([
        { triggers: ['task_complete'], files: ['a.js', 'late.js'] },
      ]);
    }),
  );
});

it('starts new work at an edit in a later turn, and at a new session', () => {
  const { pieces } = watch(
    BACKGROUND,
    edit('b.js'),
    say('CODE_CHANGES_DONE'),
    streamOf('t').init(),
  );
  expect(pieces.slice(1)).toEqual([
    { triggers: ['code_changes_done'], files: ['b.js'] },
    { triggers: [], files: [] },
  ]);
});

it('takes only the last step of a zen review', () => {
  const tool = 'mcp__pal__codereview';
  const step = (next_step_required: boolean, text: string) =>
    call(tool, { next_step_required }) + toolResult(tool, text);
  expect(watch(step(true, 'pause')).pieces).toEqual([{ triggers: [], files: [] }]);
  expect(watch(step(true, 'pause'), step(false, 'done'))).toMatchObject({
    pieces: [{ triggers: ['zen_mcp_codereview'] }],
    zenCalls: [{ input: { next_step_required: false }, result: 'done' }],
  });
});

it('reads on past unknown events, plain text, a 50 MB line and a cut-off end', () => {
  const megabytes = Array.from({ length: 50 }, () => 'x'.repeat(2 ** 20));
  const rest = ['\n{"type":"new"}\nnull\nnpm warn\n', say('TASK_COMPLETE'), '{"type":"res'];
  expect(watch(init(), ...megabytes, ...rest)).toMatchObject({
    pieces: [{ triggers: ['task_complete'] }],
    complaints: [
      'A line of over 16 MB was dropped.',
      'Not a JSON object: null',
      'Not a JSON object: npm warn',
      'Not a JSON object: {"type":"res',
    ],
  });
});

it.each([
  ['normal', ['zen_mcp_codereview', 'task_complete'], false, ['P0']],
  ['api-error', [], true, []],
  ['api-retry', ['task_complete'], false, []],
  ['marker-decoy', [], false, []],
  ['max-turns', [], true, []],
  ['permission-denied', ['task_complete'], false, []],
  ['stop-blocked', ['task_complete'], false, []],
  ['task-blocked', ['task_complete'], false, []],
])('reads the real stream %s', { tags: 'samples' }, (name, triggers, failed, priorities) => {
  const { works, zenCalls } = watch(readFileSync(samplePath(`claude-code/${name}.jsonl`), 'utf8'));
  expect(works.map((work) => [work.triggers, work.failure !== null])).toEqual([[triggers, failed]]);
  expect(zenCalls.flatMap(readZenReview).map(({ priority }) => priority)).toEqual(priorities);
});
