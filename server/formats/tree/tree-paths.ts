import { groupBy } from '@/server/domain/collections';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { sha256 } from '@/server/platform/hash';

export const SCHEMA_FILE = 'review.schema.md';
export const INDEX_FILE = '.index/merkle-tree.json';
export const SUMMARY_FILE = 'summary.json';
export const ASSIGNMENTS_FILE = 'assignments.json';

/** Contents by path, with `/` between its parts. */
export type TreeFiles = Map<string, string>;

// Even at four bytes each, with a suffix, within the 255 bytes that file systems allow.
const MAX_CHARACTERS = 58;
const MAX_ASCII_CHARACTERS = 200;
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|^review\.schema\.md$|^$/;

export function isReviewFile(name: string): boolean {
  return /^REVIEW-.*\.(md|markdown)$/i.test(name);
}

/** A part of a tree that is no review: its description, summaries, index, README or hidden files. */
export function accompaniesReviews(path: string): boolean {
  const name = path.split(/[/\\]/).at(-1)?.toLowerCase() ?? '';
  const known = [SCHEMA_FILE, SUMMARY_FILE, ASSIGNMENTS_FILE, 'merkle-tree.json', 'readme.md'];
  return name.startsWith('.') || known.includes(name);
}

/** What is read out of a folder or a zip. */
export function isImportable(path: string): boolean {
  return /\.(md|markdown)$/i.test(path) && !accompaniesReviews(path);
}

/** Lower case with `-` for `/`, and safe as one part of a path on every system. */
function safeName(text: string): string {
  const name = text
    .toLowerCase()
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\d_.+@#-]/gu, '-');
  const most = /^\p{ASCII}*$/u.test(name) ? MAX_ASCII_CHARACTERS : MAX_CHARACTERS;
  return Array.from(name)
    .slice(0, most)
    .join('')
    .replace(/^\.+|\.+$/g, (dots) => '-'.repeat(dots.length));
}

function plainFolder(branch: string): string {
  const name = safeName(branch);
  return RESERVED.test(name) ? `_${name}` : name;
}

/** The folder a branch would like, and the one it takes when another branch has that. */
export function folderChoices(branch: string): { plain: string; suffixed: string } {
  const plain = plainFolder(branch);
  return { plain, suffixed: `${plain}-${sha256(branch).slice(0, 8)}` };
}

/** The first of `branches`, oldest first, to want a name keeps it. */
export function folderNamer(branches: string[]): (branch: string) => string {
  const wanting = groupBy(branches, plainFolder);
  return (branch) => {
    const { plain, suffixed } = folderChoices(branch);
    const [first] = wanting.get(plain) ?? [branch];
    return first === branch ? plain : suffixed;
  };
}

export function reviewFileName(review: Pick<ReviewDocument, 'review_type' | 'commit'>): string {
  return `REVIEW-${review.review_type}-${safeName(review.commit)}.md`;
}

/** For a review whose commit was reviewed again, and whose plain name the newer review has. */
export function earlierReviewFileName(
  review: Pick<ReviewDocument, 'id' | 'review_type' | 'commit'>,
): string {
  const [, number] = new RegExp(`^REVIEW-${review.review_type}-(\\d{1,9})$`).exec(review.id) ?? [];
  return reviewFileName(review).replace(/\.md$/, `-${number ?? sha256(review.id).slice(0, 12)}.md`);
}
