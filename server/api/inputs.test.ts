import { expect, it } from 'vitest';
import { fileContent, withText } from './inputs';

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
