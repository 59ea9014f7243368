import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hookEventSchema } from '@/server/domain/agent-gate';
import { samplePath } from '@/testing/samples';
import { readHookPayload } from './hook-payload';

it('reads a Stop, and fills in what a bare one leaves out', () => {
  expect(readHookPayload('\uFEFF{"hook_event_name":"Stop"}\r\n', '/here')).toEqual({
    kind: 'stop',
    sessionId: 'unknown',
    cwd: '/here',
    transcript: null,
    lastMessage: '',
    inBackground: false,
  });
});

it.each(['', '[]', '{}', '{"hook_event_name":'])('refuses %j', (text) => {
  expect(() => readHookPayload(text, '/')).toThrow('no Claude Code hook payload');
});

it('gives a valid event, whatever the types of the fields', () => {
  const names = fc.constantFrom(
    'SessionStart',
    'UserPromptSubmit',
    'Stop',
    'TaskCompleted',
    'SessionEnd',
  );
  const keys = fc.constantFrom('session_id', 'cwd', 'prompt', 'background_tasks', 'task_subject');
  fc.assert(
    fc.property(names, fc.dictionary(keys, fc.jsonValue()), (hook_event_name, fields) => {
      const event = readHookPayload(JSON.stringify({ ...fields, hook_event_name }), '/');
      expect(hookEventSchema.parse(event)).toEqual(event);
    }),
  );
});

it('finds the events of the gate among real payloads', { tags: 'samples' }, () => {
  const folder = samplePath('claude-code/hooks');
  const kinds = readdirSync(folder).flatMap(
    (name) => readHookPayload(readFileSync(`${folder}/${name}`, 'utf8'), '/')?.kind ?? [],
  );
  expect(kinds.join(' ')).toBe('zen_review end start stop stop stop stop task_completed prompt');
});
