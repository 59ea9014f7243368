import type { WorkContext } from '@/server/agents/work-context';
import { FixpointError, messageOf } from '@/server/domain/errors';
import type { Config } from '@/server/domain/settings/config';
import { packReport } from '@/server/formats/packed-report';
import { MAX_REPORT_CHARACTERS } from '@/server/formats/report-text';
import { loadSarif } from '@/server/formats/sarif/load-sarif.aside';
import type { SarifResult } from '@/server/formats/sarif/read-sarif';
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

/** In the pieces in which it came, since joining a large report would hold up the server. */
class PrintedReport {
  pieces: string[] = [];
  length = 0;
  private hasBegun = false;
  private lineStart = '';

  add(text: string): void {
    if (this.length > MAX_REPORT_CHARACTERS) return;
    // A launcher such as `npm run` prints a banner first.
    const recent = this.hasBegun ? '' : this.lineStart + text;
    const start = recent.search(/^\s?\{/m);
    this.lineStart = recent.slice(recent.lastIndexOf('\n') + 1).slice(0, 2);
    this.length += text.length;
    this.hasBegun ||= start >= 0;
    if (start >= 0) this.pieces = [recent.slice(start)];
    else this.pieces.push(text);
  }
}

async function runLinter(
  workspace: Workspace,
  { name, command }: Analyzer,
  signal: AbortSignal,
): Promise<SarifResult[]> {
  const printed = new PrintedReport();
  const run = await workspace.run(command, { onStdout: (text) => printed.add(text) });
  const failed = (cause: string): FixpointError =>
    failure(
      `The analyzer ${name} gave no usable report: ${describeExit(run)}. ${cause}`,
      run.output,
    );
  if (run.exitCode === null) throw failed('Make it quicker, or allow it more time.');
  let results: SarifResult[];
  try {
    const report = { name: 'Its output', gzip: await packReport(printed.pieces) };
    ({ results } = await loadSarif(report, { bytes: printed.length, signal }));
  } catch (error) {
    signal.throwIfAborted();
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
        runLinter(workspace, analyzer, context.signal),
      );
      reports.push({ analyzer: analyzer.name, results });
    }
    return reports;
  });
}
