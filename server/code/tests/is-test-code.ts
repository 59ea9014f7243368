import type { CodeFile } from '@/server/code/code-file';
import { declaresTests } from './list-tests';
import { servesTests } from './test-paths';

// An A/B test and a specification's parser are named like tests.
const DOUBTFUL = /-(test|spec)(?=\.\w+$)|(?<=(^|\/)(src|lib|app)\/(.*\/)?)specs?\//g;

/** As `servesTests`, but where a path can be read both ways, the file must declare a test. */
export async function isTestCode(source: CodeFile): Promise<boolean> {
  if (!servesTests(source.path)) return false;
  if (servesTests(source.path.replace(DOUBTFUL, '')) || !(await source.tree())) return true;
  return declaresTests(source);
}
