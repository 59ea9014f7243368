import { expect, it } from 'vitest';
import * as z from 'zod';
import { describeIssues, fileContent, guidance, reason, withText } from './inputs';

const file = fileContent.transform(withText);

it('takes a file as text, untouched, or as bytes', () => {
  expect(file.parse({ text: 'café\r\n' })).toEqual({ text: 'café\r\n' });
  const base64 = Buffer.from('café\r\n', 'latin1').toString('base64');
  expect(file.parse({ base64 })).toEqual({ text: 'café\n' });
  expect(file.parse({ base64: '' })).toEqual({ text: '' });
});

it.each([{}, { text: 'a', base64: 'Yg==' }])('refuses %j', (input) => {
  expect(() => file.parse(input)).toThrow('Give the file as either text or base64.');
});

it('names a field only where the message would say too little without it', () => {
  const schema = z.object({ reason, guidance, runId: z.string(), files: z.array(file) });
  const { error } = schema.safeParse({ reason: ' ', guidance: 'a'.repeat(20_001), files: [{}] });
  expect(describeIssues(error!).split('\n')).toEqual([
    'Give a reason',
    'Shorten the text to 20,000 characters',
    'runId: Invalid input: expected string, received undefined',
    'files.0: Give the file as either text or base64.',
  ]);
});
