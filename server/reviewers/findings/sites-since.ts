import { touches, lineEdits, moveRange, type LineEdit } from '@/server/code/line-edits';
import type { KnownFinding, LineRange } from '@/server/domain/findings/finding';
import { SECRET_MASK } from '@/server/formats/secrets';
import { listFiles, type FileSummary } from '@/server/git/changes/list-changes';
import { openSnapshot, type Snapshot } from '@/server/git/files/snapshot';
import { resolveCommit } from '@/server/git/refs';
import type { OpenChange } from '@/server/reviewers/change/open-change';

/** A finding that quotes lines of a file. */
export type Located = KnownFinding & { file: string; lines: LineRange; evidence: string };

/** Lines of a file that a finding's code may have become. */
export interface Site {
  path: string;
  /** What was written since, and in the finding's own file what became of its lines. */
  ranges: LineRange[];
  followed?: { lines: LineRange; isIntact: boolean };
}

/** The longest stretch of some code that can be searched for: a secret in it is masked. */
function searchable(evidence: string): string {
  const pieces = evidence.split('\n').flatMap((line) => line.split(SECRET_MASK));
  return pieces.map((piece) => piece.trim()).reduce((a, b) => (b.length > a.length ? b : a));
}

function writtenBy(edits: LineEdit[]): LineRange[] {
  return edits.flatMap(({ newStart, added }) =>
    added.length > 0 ? [[newStart, newStart + added.length - 1]] : [],
  );
}

/** What has become of the files of an earlier commit. Each is compared once. */
export class SitesSince {
  private readonly edits = new Map<string, Promise<LineEdit[] | null>>();

  private constructor(
    private readonly before: Snapshot,
    private readonly head: Snapshot,
    private readonly changed: FileSummary[],
    /** False where `before` only stands in for a commit that git has pruned. */
    private readonly isExact: boolean,
  ) {}

  /** Where git has pruned the commit, the reviewed change is all that is known to have changed. */
  static async open(repo: string, commit: string, change: OpenChange): Promise<SitesSince> {
    if (!(await resolveCommit(repo, commit)))
      return new SitesSince(change.before, change.head, change.changed, false);
    const changed = await listFiles(repo, { base: commit, head: change.headCommit });
    return new SitesSince(openSnapshot(repo, commit), change.head, changed, true);
  }

  pathNow(path: string): string {
    return this.changed.find(({ oldPath }) => oldPath === path)?.path ?? path;
  }

  /** Null for a file that is gone. */
  private editsOf(path: string): Promise<LineEdit[] | null> {
    const compare = async (): Promise<LineEdit[] | null> => {
      const formerly = this.changed.find((file) => file.path === path)?.oldPath ?? path;
      const [then, now] = await Promise.all([this.before.read(formerly), this.head.read(path)]);
      return now === null ? null : lineEdits(then ?? '', now);
    };
    const edits = this.edits.get(path) ?? compare();
    this.edits.set(path, edits);
    return edits;
  }

  private async otherSites(evidence: string, own: string): Promise<Site[]> {
    const piece = searchable(evidence);
    const sites = this.changed.map(async ({ path }) => {
      if (!piece || path === own || !(await this.head.read(path))?.includes(piece)) return [];
      return [{ path, ranges: writtenBy((await this.editsOf(path)) ?? []) }];
    });
    return (await Promise.all(sites)).flat();
  }

  /** The finding's own lines and, if those were touched, all that was written since where its code is. */
  async of(known: Located): Promise<Site[]> {
    const path = this.pathNow(known.file);
    const edits = await this.editsOf(path);
    if (edits === null) return this.otherSites(known.evidence, path);

    if (!this.isExact) {
      // Its line numbers are of a text that is lost, so it may be anywhere in the file.
      const anywhere: Site = {
        path,
        ranges: [[1, Infinity]],
        followed: { lines: known.lines, isIntact: false },
      };
      return [anywhere, ...(await this.otherSites(known.evidence, path))];
    }

    const lines = moveRange(edits, known.lines);
    const ranges = [lines, ...writtenBy(edits)];
    const touching = edits.filter((edit) => touches(edit, known.lines));
    if (touching.length === 0) return [{ path, ranges, followed: { lines, isIntact: true } }];

    const [first, last] = known.lines;
    const isRewritten = touching.some(({ added }) => added.length > 0);
    const isRemoved = !isRewritten && touching.some(({ removed }) => removed.length > last - first);
    const own: Site = isRemoved
      ? { path, ranges: writtenBy(edits) }
      : { path, ranges, followed: { lines, isIntact: false } };
    return [own, ...(await this.otherSites(known.evidence, path))];
  }
}
