import { relative } from 'node:path';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { describeSkips, type Skip } from './describe-skips';

export default class SkipReporter implements Reporter {
  private readonly skips: Skip[] = [];

  onTestEnd({ location, annotations }: TestCase, { status }: TestResult) {
    if (status !== 'skipped') return;
    const reason = annotations.find(({ type }) => type === 'skip' || type === 'fixme')?.description;
    this.skips.push({ file: relative('.', location.file), reason });
  }

  onEnd() {
    for (const line of describeSkips(this.skips)) console.log(line);
  }
}
