import type { Heading, Line } from './outline';

const SECTIONS = {
  summary: ['summary', 'executive summary', 'overview'],
  metrics: ['metrics'],
  findings: ['findings', 'detailed findings', 'issues'],
  files: ['files reviewed', 'reviewed files'],
  recommendations: ['recommendations'],
  json: ['findings json', 'findings json schema', 'findings data', 'json'],
};

export type SectionName = keyof typeof SECTIONS;

/** Which of the format's sections a heading opens, whatever its case, number or emoji. */
export function sectionNameOf(heading: string): SectionName | null {
  const words =
    heading
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.join(' ') ?? '';
  const names = Object.keys(SECTIONS) as SectionName[];
  return names.find((name) => SECTIONS[name].includes(words)) ?? null;
}

/** It starts with a finding's id, or it states a confidence as only findings do. */
export function isFindingHeading({ depth, text }: Heading): boolean {
  if (depth > 2 && /\bconfidence:? ?\d/i.test(text)) return true;
  return depth > 1 && /^[^\p{L}\d]{0,6}F(?:[-–‑_]\d+|\d{2,})\b/iu.test(text);
}

export function isFindingsBlock([open, ...code]: Line[]): boolean {
  const isJson = /^(json[c5]?)?$/i.test(open?.info ?? '');
  return isJson && code.some((line) => /"findings"\s*:/i.test(line.text));
}
