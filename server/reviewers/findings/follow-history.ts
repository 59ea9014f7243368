import { diffArrays } from 'diff';
import pLimit from 'p-limit';
import { squash } from '@/server/code/find-quote';
import { maskedLines, splitLines } from '@/server/code/masked-lines';
import { groupBy } from '@/server/domain/collections';
import { FixpointError } from '@/server/domain/errors';
import type { KnownFinding, LineRange } from '@/server/domain/findings/finding';
import { listRenames } from '@/server/git/changes/list-changes';
import { readVersions, type FileVersion } from '@/server/git/files/read-versions';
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
interface Place {
  commit: string;
  /** The file then, and now. */
  path: string | null;
  file: string | null;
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
  { repo, change }: { repo: string; change: OpenChange },
): Promise<Place[]> {
  const files = await change.head.files();
  const gainedAFile = change.changed.some(({ kind }) => kind === 'added' || kind === 'renamed');
  const lostAFile = findings.some(({ file }) => file !== null && !files.has(file));
  const since =
    commit !== change.headCommit && lostAFile && gainedAFile
      ? await listRenames(repo, { base: commit, head: change.headCommit }).catch(noneIfGone)
      : [];
  const renames = lostAFile ? [...change.changed, ...since] : [];
  const renamed = new Map(renames.map((file) => [file.oldPath, file.path]));
  return [...groupBy(findings, (finding) => finding.file)].map(([path, inFile]) => {
    const file = path === null || files.has(path) ? path : (renamed.get(path) ?? path);
    return { commit, path, file, findings: inFile };
  });
}

async function followFile(
  file: string | null,
  places: (Place & { before: string | null; isOurs: boolean })[],
  { head }: OpenChange,
): Promise<FollowedFinding[]> {
  const after = file === null ? null : await head.read(file);
  const code = squash((file === null ? null : await maskedLines(head, file))?.join('') ?? '');
  return places.flatMap(({ before, isOurs, findings }) => {
    const move = before && after && before !== after ? lineMapper(before, after) : null;
    const isUntouched = before !== null && before === after;
    return findings.map((finding) => ({
      ...finding,
      file,
      lines: move && finding.lines ? (finding.lines.map(move) as LineRange) : finding.lines,
      codeRemains: finding.evidence ? code.includes(squash(finding.evidence)) : isUntouched,
      mayHaveMoved: isOurs || finding.status !== 'dismissed',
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
  const limit = pLimit(COMMITS_AT_ONCE);
  const ofCommits = [...groupBy(records, (finding) => finding.commit)].map(([commit, findings]) =>
    limit(() => placesOf(commit, findings, { repo, change })),
  );
  const places = (await Promise.all(ofCommits)).flat();

  // An old repository has findings from thousands of commits, so git is asked about all at once.
  const changed = new Set<string | null>(change.changed.map((file) => file.path));
  const versionOf = ({ commit, path, file }: Place): FileVersion[] =>
    path && changed.has(file) ? [{ commit, path }] : [];
  const dismissedAt = records.filter(({ status }) => status === 'dismissed');
  const [textOf, ours] = await Promise.all([
    readVersions(repo, places.flatMap(versionOf)),
    ancestorsAmong(repo, [...new Set(dismissedAt.map(({ commit }) => commit))], change.headCommit),
  ]);
  const read = places.map((place) => ({
    ...place,
    before: versionOf(place).map(textOf)[0] ?? null,
    isOurs: ours.has(place.commit),
  }));
  const byFile = [...groupBy(read, ({ file }) => file)];
  return (await Promise.all(byFile.map(([file, same]) => followFile(file, same, change)))).flat();
}
