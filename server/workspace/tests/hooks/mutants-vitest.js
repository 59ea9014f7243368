import { createRequire } from 'node:module';
import { beforeEach } from 'vitest';
import { getFn, setFn } from 'vitest/suite';

const { withMutants } = createRequire(import.meta.url)('./mutants.cjs');

beforeEach(({ task }) => {
  const isPlain = !task.concurrent && !task.fails && !task.result.retryCount && !task.repeats;
  if (isPlain) setFn(task, withMutants(getFn(task)));
});
