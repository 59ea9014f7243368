import * as z from 'zod';
import { ROLES } from '@/server/domain/access/role';
import { decodeText } from '@/server/formats/decode-text';

const ZODS_WORDING = /^(Invalid|Too (big|small)|Unrecognized)\b/;

/**
 * A message that we wrote for a field of a form stands alone. Zod's own, and one about a value deep
 * in the input, would say too little without the field's name.
 */
export function describeIssues({ issues }: z.ZodError): string {
  const lines = issues.map(({ path, message }) => {
    const needsName = path.length > 1 || (path.length === 1 && ZODS_WORDING.test(message));
    return needsName ? `${path.join('.')}: ${message}` : message;
  });
  return lines.join('\n');
}

export const runRef = z.object({ runId: z.string(), version: z.int().optional() });
export const reason = z
  .string()
  .trim()
  .min(1, 'Give a reason')
  .max(4000, 'Shorten the reason to 4,000 characters');
export const guidance = z.string().trim().max(20_000, 'Shorten the text to 20,000 characters');

/** A file comes as text, or as its bytes for us to decode. Transform it with `withText`. */
export const fileContent = z.object({ text: z.string().optional(), base64: z.string().optional() });

export const ONE_CONTENT = 'Give the file as either text or base64.';

type FileContent = z.infer<typeof fileContent>;

export function withText<File extends FileContent>(
  { text, base64, ...rest }: File,
  context: z.RefinementCtx,
): Omit<File, keyof FileContent> & { text: string } {
  if (text !== undefined && base64 === undefined) return { ...rest, text };
  if (text === undefined && base64 !== undefined) {
    return { ...rest, text: decodeText(Buffer.from(base64, 'base64')) };
  }
  context.addIssue({ code: 'custom', message: ONE_CONTENT });
  return z.NEVER;
}

export const tokenOrder = z.object({
  name: z
    .string()
    .trim()
    .regex(/^[\p{L}\p{N} ._-]{1,60}$/u, 'Give a name of up to 60 letters, digits, spaces or ._-'),
  role: z.enum(ROLES).optional(),
});
