import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { TestRepository } from '@/testing/repository';
import { reportFindings, type Script } from '@/testing/scripted-model';

/** Each fault is one line that bears its number, so that a finding shows which it is about. */
export const KINDS = {
  tls: {
    priority: 'P0',
    reviewer: 'value',
    line: (n: number) => `export const fault${n} = new https.Agent({ rejectUnauthorized: false });`,
  },
  eval: {
    priority: 'P0',
    reviewer: 'value',
    line: (n: number) => `export const fault${n} = (code) => eval(code);`,
  },
  focus: {
    priority: 'P1',
    reviewer: 'test',
    line: (n: number) => `it.only('fault${n}', () => assert.equal(sum(1, 2), 3));`,
  },
  swallow: {
    priority: 'P2',
    reviewer: 'value',
    line: (n: number) =>
      `export function fault${n}(store) { try { store.save(); } catch (error) {} }`,
  },
  /** Only the scripted model sees this one. */
  logic: {
    priority: 'P1',
    reviewer: 'value',
    line: (n: number) => `export const fault${n} = (net) => net * WRONG_RATE;`,
  },
} as const;

export type Kind = keyof typeof KINDS;

export const MOST_FAULTS = 8;

export function numberIn(text: string | null) {
  return Number(/fault(\d+)/.exec(text ?? '')?.[1] ?? NaN);
}

/** Reports each logic fault on a line that the diff adds. */
export const seesLogicFaults: Script = ({ reviewer, prompt }) => {
  if (reviewer !== 'value') return undefined;
  const findings = prompt
    .split(/^<diff path=/m)
    .slice(1)
    .flatMap((diff) =>
      [
        ...diff
          .split('</diff>')[0]!
          .matchAll(/^[\d\s|]*\+[\d\s|]*(export const fault\d+ = .*WRONG_RATE;)/gm),
      ].map(([, evidence]) => ({
        file: /^"([^"]+)"/.exec(diff)![1]!,
        evidence: evidence!,
      })),
    );
  return reportFindings(...findings);
};

function emptyFile(name: string, head: string) {
  const slots = Array.from(
    { length: MOST_FAULTS },
    (_, n) => `// Part ${n} of ${name}.\nexport const ${name}${n} = ${n};\n`,
  );
  return head + slots.join('');
}

const SOURCE_HEAD = "import https from 'node:https';\n";
const TEST_HEAD =
  "import assert from 'node:assert';\nimport { it } from 'node:test';\nimport { sum } from '../src/sum.js';\n";

/** A real repository in which faults are planted, moved and removed, a commit at a time. */
export class PlantedCode {
  repo = new TestRepository({
    'src/sum.js': 'export const sum = (a, b) => a + b;\n',
    'src/a.js': emptyFile('apples', SOURCE_HEAD),
    'src/b.js': emptyFile('boxes', SOURCE_HEAD),
    'test/a.test.js': emptyFile('cases', TEST_HEAD),
    'test/b.test.js': emptyFile('trials', TEST_HEAD),
  });
  readonly kinds: Kind[] = [];
  private edits = 0;

  files(kind?: Kind) {
    const all = ['src', 'test'].flatMap((folder) =>
      readdirSync(join(this.repo.path, folder)).flatMap((name) =>
        name === 'sum.js' ? [] : `${folder}/${name}`,
      ),
    );
    return kind ? all.filter((path) => path.startsWith('test') === (kind === 'focus')) : all;
  }

  /** The file and line of each fault that is in the code now. */
  present() {
    const places = new Map<number, { file: string; line: number }>();
    for (const file of this.files()) {
      for (const [index, text] of this.repo.read(file).split('\n').entries()) {
        const n = numberIn(text);
        const kind = this.kinds[n];
        if (kind && text === KINDS[kind].line(n)) places.set(n, { file, line: index + 1 });
      }
    }
    return places;
  }

  private edit(file: string, change: (text: string) => string) {
    this.repo.write({ [file]: change(this.repo.read(file)) });
  }

  private put(n: number, choice: number) {
    const kind = this.kinds[n]!;
    const files = this.files(kind);
    const line = KINDS[kind].line(n);
    this.edit(files[choice % files.length]!, (text) =>
      text.replace(new RegExp(`// Part ${n} .*\n`), `$&${line}\n`),
    );
  }

  private take(n: number) {
    this.edit(this.present().get(n)!.file, (text) =>
      text.replace(`${KINDS[this.kinds[n]!].line(n)}\n`, ''),
    );
  }

  add(kind: Kind, choice: number) {
    this.put(this.kinds.push(kind) - 1, choice);
    this.repo.commit({}, `Add a ${kind} fault`);
  }

  remove(n: number) {
    this.take(n);
    this.repo.commit({}, `Remove fault ${n}`);
  }

  move(n: number) {
    const from = this.files(this.kinds[n]).indexOf(this.present().get(n)!.file);
    this.take(n);
    this.put(n, from + 1);
    this.repo.commit({}, `Move fault ${n}`);
  }

  /** Shifts a file's lines, or renames it. */
  touch(choice: number, rename = false) {
    const files = this.files();
    const file = files[choice % files.length]!;
    this.edits += 1;
    if (rename) this.repo.git('mv', file, file.replace(/\/([ab])\d*/, `/$1${this.edits}`));
    else this.edit(file, (text) => `// Edit ${this.edits}.\n${text}`);
    this.repo.commit({}, `Touch ${file}`);
  }

  revert() {
    this.repo.git('revert', '--no-edit', 'HEAD');
  }

  /** Goes on in a copy, which to Fixpoint is another repository. */
  copy() {
    const copy = new TestRepository();
    cpSync(this.repo.path, copy.path, { recursive: true });
    copy.git('status');
    this.repo = copy;
  }
}
