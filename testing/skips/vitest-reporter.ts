import type { Reporter, TestModule } from 'vitest/node';
import { describeSkips } from './describe-skips';
import { NEEDS } from './needs';

export default class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    const skips = modules.flatMap(({ children, relativeModuleId: file }) =>
      [...children.allTests('skipped')].map((test) => {
        const need = NEEDS.find(({ name, skip }) => skip && test.tags.includes(name));
        const { note } = test.result() as { note?: string };
        return { file, reason: need?.description ?? note };
      }),
    );
    for (const line of describeSkips(skips)) console.log(line);
  }
}
