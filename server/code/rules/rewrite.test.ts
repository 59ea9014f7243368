import { expect, it } from 'vitest';
import { analysedBranch } from '@/testing/analysed-branch';
import { rewriteFinding } from './rewrite';

async function rewriter(text: string, old = '') {
  const { context, base, findings } = await analysedBranch(
    { 'a.js': text },
    { base: { 'a.js': old } },
  );
  const [finding] = findings;
  if (!finding) throw new Error('Nothing was found');
  return (now: string) => rewriteFinding(context, { base, finding, text: now });
}

it('keeps a byte order mark, CRLF and non-ASCII text', async () => {
  const text = "\uFEFFlog('é😀'); it.only('größe', f);\r\nend();\r\n";
  const rewrite = await rewriter(text);
  expect(await rewrite(text)).toBe("\uFEFFlog('é😀'); it('größe', f);\r\nend();\r\n");
});

it('finds the fault after it moved, and leaves an older one alone', async () => {
  const old = 'legacy({ rejectUnauthorized: false });\n';
  const rewrite = await rewriter(`${old}pay({ rejectUnauthorized: false });\n`, old);
  expect(await rewrite(`// Moved.\n${old}pay({ rejectUnauthorized: false });\n`)).toBe(
    `// Moved.\n${old}pay({ rejectUnauthorized: true });\n`,
  );
  expect(await rewrite(`// Moved.\n${old}pay({ rejectUnauthorized: true });\n`)).toBeNull();
});

it('finds the fault after another fix changed the rest of its line', async () => {
  const rewrite = await rewriter("it.only('a', () => get({ rejectUnauthorized: false }));");
  expect(await rewrite("it.only('a', () => get({ rejectUnauthorized: true }));")).toBe(
    "it('a', () => get({ rejectUnauthorized: true }));",
  );
});

it('has nothing for a rule without a rewrite', async () => {
  const rewrite = await rewriter('eval(input);');
  expect(await rewrite('eval(input);')).toBeNull();
});
