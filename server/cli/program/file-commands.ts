import type { Command } from 'commander';
import { action } from './action';

export function addFileCommands(program: Command): void {
  program
    .command('export')
    .description("write the reviews of a run's branch, or of every branch, as files")
    .argument('[run]', "the run's id")
    .option('--all', 'every branch of a repository, in place of one run')
    .option('--repo <path>', 'with --all, a folder of the repository (default: this one)')
    .option('--out <dir>', 'the reviews/ folder')
    .option('--sarif-out <file>', "write the run's open findings as SARIF, for code scanning")
    .action(action(() => import('@/server/cli/commands/export'), 'exportReviews'));
  program
    .command('import')
    .description('read review files, whoever wrote them')
    .argument('<paths...>', 'review files, folders of them, or zips')
    .option('--repo <path>', 'a folder of the repository that they review', '.')
    .option('--json', 'print the reviews and errors as JSON')
    .action(action(() => import('@/server/cli/commands/import'), 'importReviews'));
  program
    .command('config')
    .description('work with settings files')
    .command('check')
    .description('validate a settings file and print the effective settings')
    .argument('<file>')
    .option('--json', 'print JSON instead of YAML')
    .action(action(() => import('@/server/cli/commands/config-check'), 'checkConfig'));
  program
    .command('trust')
    .description("let the commands in a repository's committed settings run")
    .argument('[path]', 'a folder of the repository', '.')
    .option('--base <ref>', 'read the settings from this (default: the default branch)')
    .option('--yes', 'do not ask')
    .option('--withdraw', 'take back all trust in this repository')
    .action(action(() => import('@/server/cli/commands/trust'), 'trust'));
}
