import { Command, CommanderError } from 'commander';
import { EXIT } from '@/server/cli/exit-status';
import { packageManifest } from '@/server/platform/package-root';
import { obeyProxyVariables } from '@/server/platform/proxy';
import { addAccountCommands } from './account-commands';
import { addEvaluateCommand } from './evaluate-command';
import { addFileCommands } from './file-commands';
import { addGateCommands } from './gate-commands';
import { addRepoCommands } from './repo-commands';
import { addReviewCommand, addRunCommands } from './run-commands';
import { addServerCommands } from './server-commands';
import { addUpkeepCommands } from './upkeep-commands';

const EXIT_HELP = `
Exit status: 0 complete, 1 blocking findings are open, 2 bad input, 3 could not finish.
Environment: FIXPOINT_HOME, DATABASE_URL, PORT, ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL;
FIXPOINT_URL and FIXPOINT_TOKEN for a server elsewhere.`;

export function createProgram(): Command {
  const manifest = packageManifest();
  const program = new Command('fixpoint')
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText('after', EXIT_HELP)
    .exitOverride();
  addServerCommands(program);
  addReviewCommand(program);
  addRunCommands(program);
  addEvaluateCommand(program);
  addFileCommands(program);
  addRepoCommands(program);
  addGateCommands(program);
  addAccountCommands(program);
  addUpkeepCommands(program);
  return program;
}

export async function runProgram(): Promise<void> {
  await obeyProxyVariables();
  try {
    await createProgram().parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    // Commander has printed its own message.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput;
  }
}
