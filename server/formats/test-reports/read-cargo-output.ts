import { stripVTControlCharacters } from 'node:util';
import type { TestStatus } from '@/server/domain/runs/test-results';
import { compareNumbered } from '@/server/domain/words';
import type { ReportedTest } from './reported-test';

const PROGRAM = /^ +Running (?:unittests )?(\S+) \((?:.*\/)?([^/]+?)(?:-[0-9a-f]{16})?\)$/;
const DOC_TESTS = /^ +Doc-tests (\S+)$/;
const START = /running \d+ tests?$/;
const TEST = /^test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. ?(.*)$/;
const VERDICT = /^(ok|FAILED|ignored)(?:$|, | <| \()/;
const OUTPUT_OF = /^---- (.+) stdout ----$/;
const CRASH = /^ +process didn't exit successfully: /;
const UNBUILT = /^error: (?:could not compile|failed to run custom build command for) `([^` ]+)/gm;
const DOC_TEST = /^(\S+) - (.*?) ?\(line \d+\)$/;

const STATUSES: Record<string, TestStatus> = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' };

/** The output of one test program, line by line. */
class Program {
  private readonly place: Pick<ReportedTest, 'file' | 'unit'>;
  private readonly statuses = new Map<string, TestStatus>();
  private readonly outputs = new Map<string, string>();
  /** Above 1 while a test's own child prints results. */
  private depth = 0;
  /** On one thread, a test's name is printed before it runs and its verdict after. */
  private running: string | null = null;
  private quoted: string | null = null;
  private isListingFailures = false;
  private crash: string | null = null;

  constructor(place: Pick<ReportedTest, 'file' | 'unit'>) {
    this.place = place;
  }

  get isRunning(): boolean {
    return this.depth > 0 && this.crash === null;
  }

  read(line: string): void {
    if (this.quoted !== null && line !== 'failures:' && !OUTPUT_OF.test(line)) {
      this.outputs.set(this.quoted, `${this.outputs.get(this.quoted) ?? ''}${line}\n`);
    } else if (START.test(line)) this.depth += 1;
    else if (line.startsWith('test result: ')) this.depth -= 1;
    else if (this.depth <= 1 && CRASH.test(line)) this.crash = line.trim();
    else if (this.depth === 1) this.readResult(line);
  }

  private readResult(line: string): void {
    if (line === 'failures:' || line === 'successes:' || OUTPUT_OF.test(line)) {
      this.isListingFailures ||= line === 'failures:';
      this.quoted = this.isListingFailures ? (OUTPUT_OF.exec(line)?.[1] ?? null) : null;
    } else if (this.isListingFailures) {
      if (line.startsWith('    ')) this.statuses.set(line.trim(), 'failed');
    } else {
      const [, name = this.running, rest = line] = TEST.exec(line) ?? [];
      const status = STATUSES[VERDICT.exec(rest)?.[1] ?? ''];
      if (name !== null && status) this.statuses.set(name, status);
      this.running = status ? null : name;
    }
  }

  /** In order of name, since threads end in any order. */
  tests(): ReportedTest[] {
    const common = { runner: 'cargo', ...this.place } as const;
    const tests = [...this.statuses]
      .sort(([a], [b]) => compareNumbered(a, b))
      .map(([name, status]): ReportedTest => {
        // A doc test's line would give it a new name after each edit above it.
        const [, file, item] = DOC_TEST.exec(name) ?? [];
        const named = file ? { file, name: `${item} (doc test)`.trim() } : { name };
        return { ...common, ...named, status, message: this.outputs.get(name) };
      });
    if (this.crash === null || tests.some(({ status }) => status === 'failed')) return tests;
    const message = this.crash;
    return [...tests, { ...common, name: '', status: 'failed', message, unloaded: true }];
  }
}

function unbuiltCrates(text: string): ReportedTest[] {
  const crates = new Set([...text.matchAll(UNBUILT)].map(([, unit]) => unit));
  const message = text.slice(Math.max(0, text.search(/^error/m)));
  const failure = { runner: 'cargo', name: '', status: 'failed', message, unloaded: true } as const;
  return [...crates].map((unit) => ({ ...failure, unit }));
}

/** What `cargo test` prints, standard output and error together. */
export function readCargoOutput(output: string): ReportedTest[] {
  const text = stripVTControlCharacters(output);
  const programs: Program[] = [];
  for (const line of text.split(/\r?\n/)) {
    const current = programs.at(-1);
    const [, file, unit = DOC_TESTS.exec(line)?.[1]] = PROGRAM.exec(line) ?? [];
    if (unit && !current?.isRunning) programs.push(new Program({ file, unit }));
    else current?.read(line);
  }
  return programs.length > 0 ? programs.flatMap((program) => program.tests()) : unbuiltCrates(text);
}
