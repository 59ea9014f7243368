import type { LineRange } from '@/server/domain/findings/finding';
import { bounded } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import type { Snapshot } from '@/server/git/files/snapshot';
import { anyGrammarOf, grammarOf, parseAs, ruleGrammarOf, type SyntaxNode } from './syntax';

const MAX_EVIDENCE_LINES = 12;
// A generated line can have megabytes, and each finding on it would store them all.
const LONGEST_EVIDENCE_LINE = 2000;

/** One version of a file. It is parsed and masked at most once, and only if someone asks. */
export class CodeFile {
  readonly path: string;
  readonly text: string;
  private split?: string[];
  private parsed?: Promise<SyntaxNode | null>;
  private masked?: Promise<string[]>;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
  }

  get lines(): string[] {
    return (this.split ??= this.text.split('\n'));
  }

  async tree(): Promise<SyntaxNode | null> {
    return grammarOf(this.path) && (this.parsed ??= this.passingTree());
  }

  /** As `tree`, and also for the languages that have only rules. */
  async ruleTree(): Promise<SyntaxNode | null> {
    return ruleGrammarOf(this.path) && (this.parsed ??= this.passingTree());
  }

  /** In any language that we can parse. A tree is large, so this keeps none that was not kept yet. */
  async passingTree(): Promise<SyntaxNode | null> {
    const grammar = anyGrammarOf(this.path);
    return this.parsed ?? (grammar && parseAs(grammar, this.text));
  }

  /** The whole file is masked, because a few lines of a private key do not look like one. */
  async evidence([first, last]: LineRange): Promise<string> {
    this.masked ??= maskSecrets(this.text.replace(/^\uFEFF/, '')).then((text) =>
      text.split(/\r?\n/).map((line) => bounded(line, LONGEST_EVIDENCE_LINE)),
    );
    const end = Math.min(last, first - 1 + MAX_EVIDENCE_LINES);
    return (await this.masked).slice(first - 1, end).join('\n');
  }
}

const opened = new WeakMap<Snapshot, Map<string, CodeFile>>();

/** Shared for as long as the snapshot lives, so the two reviewers parse a file once between them. */
export async function openSource(snapshot: Snapshot, path: string): Promise<CodeFile | null> {
  const text = await snapshot.read(path);
  if (text === null) return null;
  const sources = opened.get(snapshot) ?? new Map<string, CodeFile>();
  const source = sources.get(path) ?? new CodeFile(path, text);
  opened.set(snapshot, sources.set(path, source));
  return source;
}
