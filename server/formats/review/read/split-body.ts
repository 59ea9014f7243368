import {
  isFindingHeading,
  isFindingsBlock,
  sectionNameOf,
  type SectionName,
} from '@/server/formats/review/landmarks';
import { fencesIn, splitBefore, type Heading, type Line } from '@/server/formats/review/outline';
import type { SourceFile } from '@/server/formats/source-file';
import { countKnownFields } from './read-prose-finding';

export interface BodySection {
  /** Null for a section that the format does not define. */
  name: SectionName | 'lead' | null;
  heading: string;
  lines: Line[];
}

export interface Body {
  title: string | null;
  sections: BodySection[];
  /** Each finding's lines, from its heading on. */
  findings: Line[][];
  /** The lines inside the findings JSON block. */
  json: Line[] | null;
}

export function splitBody(file: SourceFile, lines: Line[]): Body {
  if (isBareJson(lines)) {
    return { title: null, sections: [], findings: [], json: lines };
  }
  const block = findJsonBlock(file, lines);
  const inBlock = new Set(block);
  const prose = lines.filter((line) => !inBlock.has(line));
  const json = block?.filter(({ role }) => role === 'code') ?? null;
  const [lead = [], ...pieces] = splitBefore(prose, startsPiece);
  let section: BodySection = { name: 'lead', heading: '', lines: lead };
  const body: Body = { title: null, sections: [section], findings: [], json };

  for (const piece of pieces) {
    const heading = piece[0]?.heading;
    if (!heading) continue;
    if (heading.depth === 1 && body.title === null && section.name === 'lead') {
      body.title = heading.text;
      section.lines = section.lines.concat(piece.slice(1));
    } else if (isFinding(heading, piece, section)) {
      body.findings.push(withoutClosingRule(piece));
    } else if (heading.depth > 2) {
      for (const line of piece) section.lines.push(line);
    } else {
      section = { name: sectionNameOf(heading.text), heading: heading.text, lines: piece.slice(1) };
      body.sections.push(section);
    }
  }
  return body;
}

function isBareJson(lines: Line[]): boolean {
  return /^\{\s*("|$)/.test(lines.find(({ text }) => text.trim())?.text ?? '');
}

function findJsonBlock(file: SourceFile, lines: Line[]): Line[] | undefined {
  const [block, second] = splitBefore(lines, startsPiece).flatMap((piece) =>
    fencesIn(piece).filter((fence) => isFindingsBlock(fence) && !isQuotedIn(piece, fence)),
  );
  if (block?.[0] && second?.[0]) {
    const cause = `There is already a JSON block of findings on line ${block[0].number}.`;
    throw file.error(second[0].number, `${cause} Keep one of the two.`);
  }
  const last = fencesIn(lines).at(-1);
  if (last?.[0] && last[0] !== block?.[0] && last.at(-1)?.role !== 'fence-close') {
    throw file.error(last[0].number, 'This code fence is never closed, which hides what follows.');
  }
  return block;
}

/** A finding may quote JSON that has "findings". The real block can only follow its last field. */
function isQuotedIn(piece: Line[], fence: Line[]): boolean {
  const heading = piece[0]?.heading;
  if (!heading || !isFindingHeading(heading)) return false;
  const after = piece.filter(({ number }) => number > (fence.at(-1)?.number ?? 0));
  return countKnownFields(after) > 0 || !fence.some(({ text }) => /"F-?\d/i.test(text));
}

function startsPiece({ heading }: Line): boolean {
  return heading !== undefined && (heading.depth <= 3 || isFindingHeading(heading));
}

function isFinding(heading: Heading, piece: Line[], { name }: BodySection): boolean {
  if (name !== 'findings') {
    const statesFacts = /confidence/i.test(heading.text) || countKnownFields(piece) > 0;
    return isFindingHeading(heading) && statesFacts;
  }
  return isFindingHeading(heading) || (heading.depth > 2 && countKnownFields(piece) > 1);
}

function withoutClosingRule(lines: Line[]): Line[] {
  const isContent = ({ text }: Line): boolean => !/^(-{3,}|\*{3,}|_{3,})?$/.test(text.trim());
  return lines.slice(0, lines.findLastIndex(isContent) + 1);
}
