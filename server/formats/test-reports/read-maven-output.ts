import { stripVTControlCharacters } from 'node:util';
import type { ReportedTest } from './reported-test';

const UNBUILT =
  /^\[ERROR\] Failed to execute goal \S+:(?:test)?compile \S+ on project ([^\s:]+)/gim;

/** The modules that did not compile. Surefire writes no report for them. */
export function unbuiltModules(output: string): ReportedTest[] {
  const text = stripVTControlCharacters(output);
  return [...text.matchAll(UNBUILT)].map(({ 1: unit, index }) => ({
    runner: 'maven',
    unit,
    name: '',
    status: 'failed',
    message: text.slice(index),
    unloaded: true,
  }));
}
