import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '@/bench/support/random';
import type { AttachmentKind } from '@/server/domain/reviews/attachment';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { exportedTrace, TRACE_START_MS } from '@/testing/traces';

export interface Input {
  source: string;
  kind: AttachmentKind;
  /** The report's text, in pieces. */
  pieces(): Iterable<string>;
}

const FILES = 2000;
const LINES = 400;

export function written(pieces: Iterable<string>): string {
  const path = join(tempFolder(), 'report');
  const file = openSync(path, 'w');
  for (const piece of pieces) writeSync(file, piece);
  closeSync(file);
  return path;
}

function* upTo(megabytes: number, piece: (index: number) => string): Generator<string> {
  for (let index = 0, size = 0; size < megabytes * 1e6; index += 1) {
    const text = piece(index);
    size += text.length;
    yield text;
  }
}

function pathOf(index: number): string {
  return `src/area${index % 50}/module${index}.js`;
}

function everyLine(write: (line: number) => string): string[] {
  return Array.from({ length: LINES }, (_, index) => write(index + 1));
}

/** It has the first files that the reports name, and its branch changes one. */
export function project(): string {
  const code = (name: string): string => everyLine((line) => `${name}(${line});\n`).join('');
  const others = Array.from({ length: FILES }, (_, index) => [pathOf(index), 'run();\n']);
  const repo = new TestRepository(Object.fromEntries(others));
  repo.branch('feature', { [pathOf(0)]: code('step') });
  return repo.path;
}

export function* lcov(megabytes: number): Generator<string> {
  const random = seeded(1);
  const hits = (): number => (random() < 0.1 ? 0 : Math.ceil(random() * 200));
  yield* upTo(megabytes, (index) => {
    const lines = everyLine((line) => `DA:${line},${hits()}\n`).join('');
    return `SF:/ci/${pathOf(index)}\n${lines}end_of_record\n`;
  });
}

export function* istanbul(megabytes: number): Generator<string> {
  const random = seeded(1);
  const at = (line: number): string => `{"line":${line},"column":${Math.floor(random() * 80)}}`;
  yield* upTo(megabytes, (index) => {
    const map = everyLine((line) => `"${line}":{"start":${at(line)},"end":${at(line)}}`);
    const hits = everyLine((line) => `"${line}":${Math.floor(random() * 10)}`);
    const file = `{"statementMap":{${map.join()}},"s":{${hits.join()}}}`;
    return `${index ? ',' : '{'}"/ci/${pathOf(index)}":${file}`;
  });
  yield '}';
}

function result(uri: string, startLine: number, index: number): string {
  const physicalLocation = { artifactLocation: { uri }, region: { startLine } };
  const text = `The name value${index} is assigned and never used, so it can be removed.`;
  const fields = { ruleId: `rule-${index % 200}`, message: { text }, level: 'warning' };
  return (index ? ',' : '') + JSON.stringify({ ...fields, locations: [{ physicalLocation }] });
}

function* sarifOf(results: Iterable<string>): Generator<string> {
  yield '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lint"}},"results":[';
  yield* results;
  yield ']}]}';
}

export function sarif(megabytes: number): Iterable<string> {
  return sarifOf(upTo(megabytes, (index) => result(pathOf(index % FILES), 1 + (index % 7), index)));
}

/** A branch that adds a line of 1 MB, on which a linter has 200 results. */
export function longLine(): Input {
  const repo = new TestRepository({ 'README.md': 'Shop\n' });
  const line = [...upTo(1, (index) => `const value${index} = ${index};`)].join('');
  repo.branch('feature', { 'src/table.js': `${line}\n` });
  const results = Array.from({ length: 200 }, (_, index) => result('src/table.js', 1, index));
  return { source: repo.path, kind: 'sarif', pieces: () => sarifOf(results) };
}

export function* traces(amount: number): Generator<string> {
  const random = seeded(1);
  const words = (): string => Array.from({ length: 20 }, () => random().toString(36)).join(' ');
  for (let index = 0; index < amount; index += 1) {
    const steps = [
      { name: 'search', inputs: { query: words() }, ms: Math.ceil(random() * 300) },
      { name: 'chat', tokens: 500, cost: 0.001, outputs: { text: words() }, ms: 800 },
    ];
    const trace = exportedTrace(`tr-${index}`, { name: 'answer', steps }, TRACE_START_MS - index);
    yield `${JSON.stringify(trace)}\n`;
  }
}
