import { setFlagsFromString } from 'node:v8';

const STARTING_MS = 4000;

/** V8 would optimise code that runs only as we start. That is a third of a short command's work. */
export function optimiseLater(): void {
  setFlagsFromString('--wasm-tiering-budget=2000000000');
  setFlagsFromString('--no-opt');
  setTimeout(() => setFlagsFromString('--opt'), STARTING_MS).unref();
}
