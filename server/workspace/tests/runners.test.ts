import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { isFailed } from '@/server/domain/runs/test-results';
import { checkedProject, linesOf } from '@/testing/checked-project';
import { RUNNER_PROJECTS } from '@/testing/runner-projects';
import { tempFolder } from '@/testing/temp-folder';

for (const [runner, { tags, files, config, ...wanted }] of Object.entries(RUNNER_PROJECTS)) {
  describe(runner, { tags, timeout: 600_000 }, () => {
    const log = join(tempFolder(), 'ran');
    const open = (changes = {}) =>
      checkedProject({ ...files, ...changes }, config, { env: { RAN: log } });

    function takeLog() {
      const names = readFileSync(log, 'utf8').split('\n').filter(Boolean).sort();
      writeFileSync(log, '');
      return names;
    }

    it('reports each test, and runs chosen and related ones', async () => {
      const project = open();
      const whole = await project.run();
      const tests = whole.tests ?? [];
      expect(linesOf(tests), whole.output).toEqual(wanted.expected);
      expect(new Set(tests.map(({ id }) => id)).size).toBe(tests.length);
      expect(whole.passed).toBe(false);
      expect(whole.output).toContain(wanted.summary);
      expect(whole.output).toContain('off by one');
      expect(tests.findLast(isFailed)?.message).toContain('off by one');
      expect(takeLog()).toEqual(['adds', 'rounds', 'sends']);

      const adds = tests.filter(({ name }) => /adds/i.test(name));
      expect((await project.runChosen({ tests: adds })).tests).toEqual(adds);
      expect(takeLog()).toEqual(wanted.ranWhenChosen);

      const related = await project.runRelated(tests, [wanted.price]);
      expect(linesOf(related.tests)).toEqual(wanted.expected.filter((line) => /cart/.test(line)));
      expect(takeLog()).toEqual(wanted.ranWhenRelated);
    });

    it('shows a file that cannot be loaded as a failure', async () => {
      const [changes, failure] = wanted.breakage;
      const { passed, tests, output } = await open(changes).run();
      expect([passed, linesOf(tests?.filter(isFailed))], output).toEqual([false, [failure]]);
      expect(tests?.find(isFailed)?.message).toMatch(/nonsense|pars|COMPILATION|Compilation/);
    });
  });
}
