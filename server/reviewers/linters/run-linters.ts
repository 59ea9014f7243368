import type { WorkContext } from '@/server/agents/work-context';
import { FixpointError, messageOf } from '@/server/domain/errors';
import type { Config } from '@/server/domain/settings/config';
import { MAX_REPORT_CHARACTERS } from '@/server/formats/report-text';
import { readSarif, type SarifResult } from '@/server/formats/sarif/read-sarif';
import { describeExit } from '@/server/workspace/commands';
import { withWorkspace, type Workspace } from '@/server/workspace/workspace';

type Analyzer = Config['analyzers'][number];

export interface LinterReport {
  analyzer: string;
  results: SarifResult[];
}

const OUTPUT_SHOWN = 1000;

function failure(message: string, output: string): FixpointError {
  const ending = output.trim().slice(-OUTPUT_SHOWN);
  return new FixpointError('unavailable', ending ? `${message}\nIt printed: ${ending}` : message);
}

/** Each worktree has a new name. In a message, that would make the same fault look like another. */
function relativeTo(folder: string, result: SarifResult): SarifResult {
  const prefix = `${folder}/`;
  const path = result.path?.startsWith(prefix) ? result.path.slice(prefix.length) : result.path;
  return { ...result, path, message: result.message.replaceAll(prefix, '') };
}

async function runLinter(
  workspace: Workspace,
  { name, command }: Analyzer,
): Promise<SarifResult[]> {
  let stdout = '';
  const run = await workspace.run(command, {
    onStdout(text) {
      if (stdout.length <= MAX_REPORT_CHARACTERS) stdout += text;
    },
  });
  const failed = (cause: string): FixpointError =>
    failure(
      `The analyzer ${name} gave no usable report: ${describeExit(run)}. ${cause}`,
      run.output,
    );
  if (run.exitCode === null) throw failed('Make it quicker, or allow it more time.');
  let results: SarifResult[];
  try {
    // A launcher such as `npm run` prints a banner first.
    results = readSarif('Its output', stdout.slice(Math.max(0, stdout.search(/^\s?\{/m))));
  } catch (error) {
    throw failed(messageOf(error));
  }
  // Linters exit with an error status when they find something. With no results, it is a failure.
  if (!run.passed && results.length === 0) throw failed('Check that the command works.');
  return results.map((result) => relativeTo(workspace.root.seenAt, result));
}

/** Runs `setup` and then each analyzer in a throwaway worktree. Any failure throws. */
export async function runLinters(
  context: WorkContext,
  commit: string,
  analyzers: Analyzer[],
): Promise<LinterReport[]> {
  if (analyzers.length === 0) return [];
  return withWorkspace(context, { commit }, async (workspace) => {
    const broken = workspace.setup.find((run) => !run.passed);
    if (broken) {
      const message = `The analyzers could not run: ${describeExit(broken)}. Mend that setup line.`;
      throw failure(message, broken.output);
    }
    const reports: LinterReport[] = [];
    for (const analyzer of analyzers) {
      const results = await context.progress.span(`Analyzer ${analyzer.name}`, () =>
        runLinter(workspace, analyzer),
      );
      reports.push({ analyzer: analyzer.name, results });
    }
    return reports;
  });
}
