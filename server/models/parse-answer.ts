import * as z from 'zod';

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export type Parsed<Answer> = { ok: true; answer: Answer } | { ok: false; problem: string };

const REASONING_START = /^\s*(<(think|thinking|thought|reasoning)>|\[THINK\])/;
const REASONING_END = /<\/(?:think|thinking|thought|reasoning)>|\[\/THINK\]/g;

/**
 * What may follow a reasoning block, longest first. The chat template may have supplied the
 * opening tag, and code that the model quotes may hold a closing one.
 */
function afterReasoning(text: string): string[] {
  return [...text.matchAll(REASONING_END)].map(({ 0: tag, index }) =>
    text.slice(index + tag.length),
  );
}

export function withoutReasoning(text: string): string {
  return (afterReasoning(text)[0] ?? text).trim();
}

/** Models without structured output like to put their JSON in a code fence, or after a sentence. */
function wrappedJson(text: string): unknown {
  const fenced = /^```(?:json)?\s*\n([^]*)\n```\s*$/m.exec(text)?.[1];
  return parseJson(text) ?? parseJson(fenced ?? /^\{[^]*/m.exec(text)?.[0] ?? '');
}

/** JSON that a closing tag follows is a draft inside the reasoning, and never the answer. */
function jsonIn(text: string): unknown {
  const candidates = [...(REASONING_START.test(text) ? [] : [text]), ...afterReasoning(text)];
  for (const candidate of candidates) {
    const json = wrappedJson(candidate.trim());
    if (json === undefined) continue;
    const tagsInside = afterReasoning(JSON.stringify(json)).length;
    if (tagsInside >= afterReasoning(candidate).length) return json;
  }
  return undefined;
}

/** An answer that is a plain string is taken as the model wrote it, not as JSON. */
export function isProse(schema: z.ZodType): boolean {
  return schema.def.type === 'string';
}

export function parseAnswer<Answer>(text: string, schema: z.ZodType<Answer>): Parsed<Answer> {
  if (isProse(schema)) {
    const said = REASONING_START.test(text) ? withoutReasoning(text) : text;
    return { ok: true, answer: schema.parse(said) };
  }
  if (text.trim() === '') return { ok: false, problem: 'it was empty' };
  const json = jsonIn(text);
  if (json === undefined) return { ok: false, problem: 'it was not JSON' };
  const result = schema.safeParse(json);
  if (result.success) return { ok: true, answer: result.data };
  const details = z.prettifyError(result.error).replace(/✖ /g, '').replace(/\s+/g, ' ');
  return { ok: false, problem: `it did not fit the schema: ${details}` };
}
