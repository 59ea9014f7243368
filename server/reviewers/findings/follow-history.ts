import { diffArrays } from 'diff';
import pLimit from 'p-limit';
import { squash } from '@/server/code/find-quote';
import { maskedLines, splitLines } from '@/server/code/masked-lines';
import { groupBy } from '@/server/domain/collections';
import { FixpointError } from '@/server/domain/errors';
import type { KnownFinding, LineRange } from '@/server/domain/findings/finding';
import { listRenames } from '@/server/git/changes/list-changes';
import { readVersions, untouchedSince, type FileVersion } from '@/server/git/files/read-versions';
import { ancestorsAmong } from '@/server/git/refs';
import type { OpenChange } from '@/server/reviewers/change/open-change';

const COMMITS_AT_ONCE = 4;
const MOST_EDITS_FOLLOWED = 2000;

/** An earlier finding, with its file and lines as they are in the reviewed commit. */
export interface FollowedFinding extends KnownFinding {
  /** Whether its evidence is still in its file; without evidence, whether the file is the same. */
  codeRemains: boolean;
  /** False for a dismissal from another line of history, which must not spread to other files. */
  mayHaveMoved: boolean;
}

/** The findings that one commit had in one file. */
interface FileFindings {
  commit: string;
  /** The file then, and now. */
  path: string | null;
  file: string | null;
  /** False for dismissals from another line of history. */
  isOurs: boolean;
  findings: KnownFinding[];
}

/** Maps a line to its new number, and a replaced line to its place in what replaced it. */
function lineMapper(before: string, after: string): (line: number) => number {
  const options = { maxEditLength: MOST_EDITS_FOLLOWED };
  const edits = diffArrays(splitLines(before), splitLines(after), options) ?? [];
  const numbers: number[] = [];
  let next = 1;
  edits.forEach(({ added, removed, count }, position) => {
    const following = edits[position + 1];
    const room = removed ? (following?.added && following.count) || 1 : count;
    for (let index = 0; !added && index < count; index += 1) {
      numbers.push(next + Math.min(index, room - 1));
    }
    if (!removed) next += count;
  });
  return (line) => numbers[line - 1] ?? line;
}

/** An earlier commit may have been rewritten and pruned. Its findings then keep their places. */
function noneIfGone(error: unknown): [] {
  if (error instanceof FixpointError) return [];
  throw error;
}

async function placesOf(
  commit: string,
  findings: KnownFinding[],
  { repo, change, isOurs }: { repo: string; change: OpenChange; isOurs: boolean },
): Promise<FileFindings[]> {
  const files = await change.head.files();
  const gainedAFile = change.changed.some(({ kind }) => kind === 'added' || kind === 'renamed');
  const lostAFile = findings.some(({ file }) => file !== null && !files.has(file));
  // Between two branches, git takes any two files that are alike for a rename.
  const since =
    isOurs && commit !== change.headCommit && lostAFile && gainedAFile
      ? await listRenames(repo, { base: commit, head: change.headCommit }).catch(noneIfGone)
      : [];
  const renames = lostAFile ? [...change.changed, ...since] : [];
  const renamed = new Map(renames.map((file) => [file.oldPath, file.path]));
  return [...groupBy(findings, (finding) => finding.file)].map(([path, inFile]) => {
    const file = path === null || files.has(path) ? path : (renamed.get(path) ?? path);
    return { commit, path, file, isOurs, findings: inFile };
  });
}

async function followFile(
  file: string | null,
  places: (FileFindings & { before: string | null })[],
  { head }: OpenChange,
): Promise<FollowedFinding[]> {
  const after = file === null ? null : await head.read(file);
  const code = squash((file === null ? null : await maskedLines(head, file))?.join('') ?? '');
  return places.flatMap(({ before, isOurs, findings }) => {
    const move = before && after && before !== after ? lineMapper(before, after) : null;
    return findings.map((finding) => ({
      ...finding,
      file,
      lines: move && finding.lines ? (finding.lines.map(move) as LineRange) : finding.lines,
      codeRemains: Boolean(finding.evidence) && code.includes(squash(finding.evidence ?? '')),
      mayHaveMoved: isOurs,
    }));
  });
}

/** Carries earlier findings through the renames and edits made since they were reported. */
export async function followHistory(
  repo: string,
  change: OpenChange,
  history: KnownFinding[],
): Promise<FollowedFinding[]> {
  const records = [...groupBy(history, (finding) => finding.identity).values()].flatMap(
    (same) => same.find((finding) => finding.status === 'dismissed') ?? same.slice(0, 1),
  );
  // Most of an old branch's findings are in files that have not changed, and need no reading.
  const isUntouched = await untouchedSince(repo, change.head, records);
  const asTheyWere = records
    .filter(isUntouched)
    .map((finding) => ({ ...finding, codeRemains: true, mayHaveMoved: false }));
  const touched = records.filter((finding) => !isUntouched(finding));
  const mayBeForeign = ({ status, isCurrent }: KnownFinding): boolean =>
    status === 'dismissed' && !isCurrent;
  const dismissedAt = new Set(touched.filter(mayBeForeign).map(({ commit }) => commit));
  const ancestors = await ancestorsAmong(repo, [...dismissedAt], change.headCommit);
  const limit = pLimit(COMMITS_AT_ONCE);
  const ofCommits = [...groupBy(touched, (finding) => finding.commit)].map(([commit, findings]) => {
    const isOurs = ancestors.has(commit) || !findings.every(mayBeForeign);
    return limit(() => placesOf(commit, findings, { repo, change, isOurs }));
  });
  const places = (await Promise.all(ofCommits)).flat();

  // An old repository has findings from thousands of commits, so git is asked about all at once.
  const changed = new Set<string | null>(change.changed.map((file) => file.path));
  const versionOf = ({ commit, path, file }: FileFindings): FileVersion[] =>
    path && changed.has(file) ? [{ commit, path }] : [];
  const textOf = await readVersions(repo, places.flatMap(versionOf));
  const read = places.map((place) => ({
    ...place,
    before: versionOf(place).map(textOf)[0] ?? null,
  }));
  const byFile = [...groupBy(read, ({ file }) => file)];
  const followed = await Promise.all(byFile.map(([file, same]) => followFile(file, same, change)));
  return [...followed.flat(), ...asTheyWere];
}
