import { REVIEW_STATUSES, type ReviewDocument } from '@/server/domain/reviews/review-document';
import type { Json } from '@/server/domain/reviews/review-metrics';
import { REVIEW_TYPES, REVIEWERS, type ReviewType } from '@/server/domain/reviews/review-type';
import { fold, notAChoice, quote, type SourceFile } from '@/server/formats/source-file';
import { FrontmatterFields, type Scalar } from './frontmatter-fields';
import { readTaskId } from './read-values';

export const COUNT_KEYS = ['findings_count', 'p0_count', 'p1_count', 'p2_count', 'p3_count'];

type BodyKey = 'title' | 'summary' | 'metrics' | 'findings' | 'files' | 'recommendations' | 'extra';

export interface Frontmatter {
  fields: Omit<ReviewDocument, BodyKey>;
  /** The counts that the file states, in the order of COUNT_KEYS. */
  counts: (Scalar | null)[];
  extra: Record<string, Json>;
}

const UNKNOWN_TIME = '1970-01-01T00:00:00Z';
const STATUS_SYNONYMS = new Map([
  ['complete', 'completed'],
  ['done', 'completed'],
  ['superceded', 'superseded'],
]);

export function readFrontmatter(file: SourceFile, yaml: string): Frontmatter {
  const given = new FrontmatterFields(file, yaml);
  const type = given.take('type');
  if (type && fold(type.text) !== 'review') {
    throw file.error(type.line, `This is not a review: its type is ${quote(type.text)}.`);
  }
  const named = /(?:([^/\\]+)[/\\])?REVIEW-([a-z]+)-([\da-f]{4,64})\.md$/i.exec(file.name);
  const reviewType = readType(file, given.require('review_type', named?.[2]));
  const commit = readCommit(file, given.require('commit', named?.[3]));
  const updated = given.take('updated');
  const created = given.require('created', updated?.text ?? UNKNOWN_TIME);
  const names = REVIEWERS[reviewType];
  const fields = {
    id: given.require('id', `REVIEW-${reviewType}-${commit}`).text,
    version: readVersion(file, given.require('version', '1.0.0')),
    status: readStatus(file, given.require('status', 'completed')),
    created: readTime(file, created),
    updated: readTime(file, updated ?? created),
    branch: given.require('branch', named?.[1]).text,
    commit,
    pr_number: readPullRequest(file, given.take('pr_number')),
    reviewer_agent: given.require('reviewer_agent', names.agent).text,
    reviewer_model: given.require('reviewer_model', 'unknown').text,
    review_type: reviewType,
    generated_tasks: given.takeList('generated_tasks').flatMap((text) => readTaskId(text) ?? []),
    subject: given.take('subject')?.text ?? names.subject,
    activeForm: given.take('activeForm')?.text ?? names.activeForm,
  };
  const counts = COUNT_KEYS.map((key) => given.take(key));
  return { fields, counts, extra: given.rest() };
}

function readType(file: SourceFile, { text, line }: Scalar): ReviewType {
  const type = REVIEW_TYPES.find((choice) => choice === fold(text));
  if (!type) throw file.error(line, notAChoice('review_type', text, REVIEW_TYPES));
  return type;
}

function readStatus(file: SourceFile, { text, line }: Scalar): ReviewDocument['status'] {
  const word = STATUS_SYNONYMS.get(fold(text)) ?? fold(text);
  const status = REVIEW_STATUSES.find((choice) => fold(choice) === word);
  if (!status) throw file.error(line, notAChoice('status', text, REVIEW_STATUSES));
  return status;
}

function readCommit(file: SourceFile, { text, line }: Scalar): string {
  const [, hash] = /^([\da-f]{4,64})(?:\.{3}|…)?$/i.exec(text.trim()) ?? [];
  if (hash) return hash.toLowerCase();
  file.warn(line, `commit ${quote(text)} is not a commit hash, so nothing here can be fixed.`);
  return text;
}

function readVersion(file: SourceFile, { text, line }: Scalar): string {
  const pattern = /^v?(\d{1,9})(?:\.(\d{1,9}))?(?:\.(\d{1,9}))?([-+][\w.+-]+)?$/i;
  const [, major, minor = 0, patch = 0, suffix = ''] = pattern.exec(text.trim()) ?? [];
  if (!major) throw file.error(line, `version must be like 1.0.0, not ${quote(text)}.`);
  return `${major}.${minor}.${patch}${suffix}`;
}

function readPullRequest(file: SourceFile, value: Scalar | null): number | null {
  if (!value || /^(none|null|n\/a|-)?$/i.test(value.text.trim())) return null;
  const [, digits] = /^(?:PR ?)?#?(\d{1,9})$/i.exec(value.text.trim()) ?? [];
  if (digits) return Number(digits);
  throw file.error(value.line, `pr_number must be a number or null, not ${quote(value.text)}.`);
}

const TIME =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d?:\d\d)(:\d\d)?(?:[.,]\d+)? ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?)?)?$/i;

/** A time without a zone is taken as UTC, so that it reads the same on every machine. */
function readTime(file: SourceFile, { text, line }: Scalar): string {
  const [, year, month, day, clock = '00:00', seconds = ':00', hours = '+00', minutes = '00'] =
    TIME.exec(text.trim()) ?? [];
  const date = `${year}-${month}-${day}`;
  const time = new Date(`${date}T${clock.padStart(5, '0')}${seconds}${hours}:${minutes}`);
  // Date rolls 30 February over into March.
  if (Number.isNaN(time.getTime()) || new Date(date).getUTCDate() !== Number(day)) {
    throw file.error(line, `${quote(text)} is not a time like 2026-02-11T10:30:00Z.`);
  }
  return time.toISOString().replace('.000', '');
}
