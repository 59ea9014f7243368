import { createRequire } from 'node:module';
import { beforeEach } from 'vitest';
import { getFn, setFn } from 'vitest/suite';

const hook = process.env.FIXPOINT_MUTANTS_HOOK;
const { withMutants } = createRequire(hook)(hook);

beforeEach(({ task }) => {
  const isPlain = !task.concurrent && !task.fails && !task.result.retryCount && !task.repeats;
  if (isPlain) setFn(task, withMutants(getFn(task)));
});
