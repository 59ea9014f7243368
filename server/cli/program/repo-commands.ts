import type { Command } from 'commander';
import { action } from './action';

const load = (): Promise<typeof import('@/server/cli/commands/repo')> =>
  import('@/server/cli/commands/repo');

const REPO = 'its name, id, path or clone URL';

export function addRepoCommands(program: Command): void {
  const repo = program.command('repo').description('look after the repositories');
  repo
    .command('list')
    .description('print the repositories')
    .option('--json', 'print JSON')
    .action(action(load, 'list'));
  repo
    .command('rename')
    .description('change what Fixpoint calls a repository')
    .argument('<repo>', REPO)
    .argument('<name>', 'its new name')
    .action(action(load, 'rename'));
  repo
    .command('move')
    .description('relink a repository whose folder or URL has changed; no file is moved')
    .argument('<repo>', REPO)
    .argument('<place>', 'its new path or clone URL')
    .option('--yes', 'do not ask before replacing a second repository at that place')
    .action(action(load, 'move'));
  repo
    .command('remove')
    .description("delete a repository's runs and settings; your files stay")
    .argument('<repo>', REPO)
    .option('--yes', 'do not ask')
    .action(action(load, 'remove'));
}
