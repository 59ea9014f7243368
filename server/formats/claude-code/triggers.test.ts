import { expect, it } from 'vitest';
import { endsZenReview, statedMarkers } from './triggers';

it.each([
  'TASK_COMPLETE',
  'All done.\r\n\r\nTASK_COMPLETE\r\n',
  'The tests pass. TASK_COMPLETE',
  '✅ **TASK_COMPLETE**',
  '## TASK_COMPLETE!',
  'Status: TASK_COMPLETE',
  'TASK_COMPLETE: the parser is in.',
  'TASK_COMPLETE - the parser is in.',
  '```\ncode\n```\n`TASK_COMPLETE`',
])('%j states the marker', (text) => {
  expect(statedMarkers(text)).toEqual(['task_complete']);
});

it.each([
  'I will print TASK_COMPLETE when I am done.',
  'I cannot yet say TASK_COMPLETE',
  'TASK_COMPLETE is what I print at the end.',
  'When finished, I print: TASK_COMPLETE',
  'The notes say to print:\n\nTASK_COMPLETE',
  '> TASK_COMPLETE',
  '```\nTASK_COMPLETE\n```',
  '"TASK_COMPLETE"',
  'TASK_COMPLETE?',
  'TASK_COMPLETED',
  'NOT_TASK_COMPLETE',
  'task_complete',
])('%j only mentions it', (text) => {
  expect(statedMarkers(text)).toEqual([]);
});

it('finds both markers in one message', () => {
  expect(statedMarkers('CODE_CHANGES_DONE\nTASK_COMPLETE')).toEqual([
    'task_complete',
    'code_changes_done',
  ]);
});

it.each([
  ['mcp__zen__codereview', false, true],
  ['mcp__pal__codereview', false, true],
  ['mcp__plugin_tools_pal__codereview', false, true],
  ['mcp__zen__codereview', true, false],
  ['mcp__zen__chat', false, false],
  ['mcp__paypal__codereview', false, false],
])('%s with next_step_required %s ends a review: %s', (tool, next_step_required, ends) => {
  expect(endsZenReview(tool, { next_step_required })).toBe(ends);
});
