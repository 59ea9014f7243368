import { expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { LINK_VITEST } from '@/testing/checked-project';
import type { Files } from '@/testing/repository';
import { ReviewedBranch } from '@/testing/review-branch';
import { RUNNER_PROJECTS } from '@/testing/runner-projects';

interface Project {
  tags: string[];
  check: string;
  setup?: string[];
  /** `fee` has the given body, and one test says what it gives for 20. */
  files: (body: string, result: number) => Files;
  /** A body that gives 0 from ten on and else 5, and has a line that no test runs. */
  fixed: string;
  hasCoverage: boolean;
}

const braces = 'if (n >= 10) {\n return 0;\n }\n return n + 5;';
const bare = braces.replace('(n >= 10)', 'n >= 10');

const PROJECTS: Record<string, Project> = {
  vitest: {
    tags: [],
    check: 'npm test',
    setup: [LINK_VITEST],
    fixed: braces,
    hasCoverage: false,
    files: (body, result) => ({
      'package.json': '{"type": "module", "scripts": {"test": "vitest run"}}',
      'fee.ts': `export function fee(n: number): number {\n${body}\n}\n`,
      'fee.test.ts': `import { expect, it } from 'vitest';\nimport { fee } from './fee';\nit('fee', () => expect(fee(20)).toBe(${result}));\n`,
    }),
  },
  jest: {
    tags: ['jest'],
    check: 'jest',
    fixed: braces,
    hasCoverage: true,
    files: (body, result) => ({
      'package.json': '{}',
      'fee.js': `exports.fee = function fee(n) {\n${body}\n};\n`,
      'fee.test.js': `it('fee', () => expect(require('./fee').fee(20)).toBe(${result}));\n`,
    }),
  },
  pytest: {
    tags: ['pytest'],
    check: 'pytest',
    fixed: 'if n >= 10:\n        return 0\n    return n + 5',
    hasCoverage: true,
    files: (body, result) => ({
      'fee.py': `def fee(n):\n    ${body}\n`,
      'test_fee.py': `from fee import fee\ndef test_fee():\n    assert fee(20) == ${result}\n`,
    }),
  },
  go: {
    tags: ['go'],
    check: 'go test ./...',
    fixed: bare,
    hasCoverage: true,
    files: (body, result) => ({
      'go.mod': 'module example.com/fee\n\ngo 1.19\n',
      'fee.go': `package fee\nfunc Fee(n int) int {\n${body}\n}\n`,
      'fee_test.go': `package fee\nimport "testing"\nfunc TestFee(t *testing.T) { if Fee(20) != ${result} { t.Fail() } }\n`,
    }),
  },
  cargo: {
    tags: ['cargo'],
    check: 'cargo test --offline --lib',
    fixed: bare,
    hasCoverage: false,
    files: (body, result) => ({
      'Cargo.toml': '[package]\nname = "fee"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': `pub fn fee(n: i32) -> i32 {\n${body}\n}\n#[test]\nfn fees() { assert_eq!(fee(20), ${result}); }\n`,
    }),
  },
  maven: {
    tags: ['maven'],
    check: 'mvn -B -q test',
    fixed: braces,
    hasCoverage: false,
    files: (body, result) => ({
      'pom.xml': RUNNER_PROJECTS.maven!.files['pom.xml']!,
      'src/main/java/Fee.java': `class Fee { static int fee(int n) {\n${body}\n} }\n`,
      'src/test/java/FeeTest.java': `public class FeeTest { @org.junit.Test public void fee() { org.junit.Assert.assertEquals(${result}, Fee.fee(20)); } }\n`,
    }),
  },
};

for (const [name, { tags, check, setup = [], files, fixed, hasCoverage }] of Object.entries(
  PROJECTS,
)) {
  it(`shows a bent test and a mutant with ${name}`, { tags, timeout: 240_000 }, async () => {
    const run_tests = { ...DEFAULT_CONFIG.run_tests, enabled: true };
    const checks = [check];
    const branch = new ReviewedBranch(files('return 5;', 5), files(fixed, 0), {
      config: { setup, checks, run_tests },
    });
    const { findings, reports } = await branch.review({ reviewers: ['test'] });
    const shown = findings.flatMap(({ demonstration }) => demonstration ?? []);
    expect(shown.map(({ kind }) => kind).sort()).toEqual(['bent_test', 'mutant']);
    expect(shown.find(({ kind }) => kind === 'mutant')!.patch).toMatch(/^\+.*n > 10/m);
    const { metrics } = reports[0]!;
    if (hasCoverage)
      expect(metrics).toMatchObject({ uncovered_changed_lines: 1, base_coverage_percent: 100 });
    else expect(metrics).not.toHaveProperty('coverage_percent');
  });
}
