import { Readable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { liftReports } from './lift-reports';

/** Cut between characters, as a decoder does. */
function lift(json: string, size = 5) {
  return liftReports(Readable.from(json.match(new RegExp(`[^]{1,${size}}`, 'gu')) ?? []));
}

/** As Python writes it. */
function inAscii(json: string) {
  return json.replace(
    /[^\n -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const ENCODINGS = {
  text: (text: string) => ({ text }),
  bytes: (text: string) => ({ base64: Buffer.from(text).toString('base64') }),
  gzip: (text: string) => ({ base64: gzipSync(text).toString('base64') }),
};

it('takes out each report whole, and leaves all else, wherever the chunks end', async () => {
  const unit = fc.constantFrom('a', '"', '\\', 'u', '\n', '\0', 'é', '😀', ']', '{', 'text', ':');
  const words = fc.string({ unit, maxLength: 80, size: 'max' });
  const report = fc.record({ text: words, encode: fc.constantFrom(...Object.values(ENCODINGS)) });
  const cuts = fc.integer({ min: 1, max: 40 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(report),
      words,
      cuts,
      fc.boolean(),
      async (reports, name, size, py) => {
        const attachments = reports.map(({ text, encode }) => ({ name, ...encode(text) }));
        const others = { intent: 'attachments', config: { text: name, list: [{ text: name }] } };
        const json = JSON.stringify({ text: name, attachments, ...others }, null, py ? 1 : 0);
        const { body, uploads } = await lift(py ? inAscii(json) : json, size);

        const left = JSON.parse(body);
        expect(left).toMatchObject({
          text: name,
          attachments: reports.map(() => ({ name })),
          ...others,
        });
        const lifted = (left.attachments as Record<string, string>[]).map(({ text, base64 }) =>
          gunzipSync(uploads.get(text ?? base64!)!.gzip).toString(),
        );
        expect(lifted).toEqual(reports.map(({ text }) => text));
      },
    ),
    { numRuns: 60 },
  );
});

it.each(['{"a', '{"a\\x"}', '{"a\\u1"}', '{"attachments":[{"text":"line\n"}]}'])(
  'refuses %j',
  (json) => expect(lift(json)).rejects.toThrow('The request is not valid JSON.'),
);
