import * as z from 'zod';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { codeSpan, escapeLine, escapeSection, leadingCodeSpan } from './escape-prose';
import { isFindingHeading, sectionNameOf } from './landmarks';

const prosePartsSchema = z.object({
  title: z.string(),
  summary: z.string(),
  files: z.array(z.string()),
  recommendations: z.string(),
  sections: z.array(z.object({ heading: z.string(), markdown: z.string() })),
});

/** The parts of a review that only its prose holds. */
export type ProseParts = z.infer<typeof prosePartsSchema>;

export function prosePartsOf(review: ReviewDocument): ProseParts {
  const { title, summary, files, recommendations, extra } = review;
  const sections = (extra.sections ?? []).map(({ heading, markdown }) => ({ heading, markdown }));
  return { title, summary, files, recommendations, sections };
}

/** The parts as they are written into the markdown, and as they come back when it is read. */
export function escapeParts(parts: ProseParts): ProseParts {
  return {
    title: escapeLine(parts.title),
    summary: escapeSection(parts.summary),
    files: parts.files.map((path) => leadingCodeSpan(codeSpan(path))?.code ?? ''),
    recommendations: escapeSection(parts.recommendations),
    sections: parts.sections.map(({ heading, markdown }) => ({
      heading: escapeHeading(heading),
      markdown: escapeSection(markdown),
    })),
  };
}

/** The parts that escaping changes. The JSON block carries these, so that nothing is lost. */
export function exactTextOf(parts: ProseParts): Partial<ProseParts> {
  return differingParts(parts, escapeParts(parts));
}

/** Undoes the escaping of each part that nobody has edited since it was written. */
export function restoreParts(prose: ProseParts, exactText: unknown): ProseParts {
  const exact = { ...prose, ...prosePartsSchema.partial().safeParse(exactText).data };
  return { ...exact, ...differingParts(prose, escapeParts(exact), withLiveLinks) };
}

/** Files that earlier releases wrote have their links unescaped, which is no edit. */
function withLiveLinks(part: unknown): string {
  return JSON.stringify(part).replaceAll('\\\\]', ']');
}

function differingParts(
  a: ProseParts,
  b: ProseParts,
  form: (part: unknown) => string = JSON.stringify,
): Partial<ProseParts> {
  const names = prosePartsSchema.keyof().options;
  const differing = names.filter((name) => form(a[name]) !== form(b[name]));
  return Object.fromEntries(differing.map((name) => [name, a[name]]));
}

function escapeHeading(heading: string): string {
  const text = escapeLine(heading);
  const isReserved = sectionNameOf(text) !== null || isFindingHeading({ depth: 2, text });
  return isReserved || text === '' ? `More: ${text}`.trim() : text;
}
