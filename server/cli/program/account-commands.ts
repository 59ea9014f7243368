import { Argument, Option, type Command } from 'commander';
import { ROLES } from '@/server/domain/access/role';
import { action } from './action';

const users = (): Promise<typeof import('@/server/cli/commands/user')> =>
  import('@/server/cli/commands/user');
const tokens = (): Promise<typeof import('@/server/cli/commands/token')> =>
  import('@/server/cli/commands/token');

function addUserCommands(program: Command): void {
  const user = program.command('user').description('manage the accounts of a shared server');
  user
    .command('add <email>')
    .description('make an account; the password comes from a prompt or standard input')
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).default('viewer'))
    .action(action(users, 'add'));
  user
    .command('list')
    .description('print the accounts')
    .option('--json', 'print JSON')
    .action(action(users, 'list'));
  user
    .command('role <email>')
    .description("change an account's role")
    .addArgument(new Argument('<role>').choices(ROLES))
    .action(action(users, 'setRole'));
  user
    .command('password <email>')
    .description('set a new password, and sign the account out everywhere')
    .action(action(users, 'setPassword'));
  user
    .command('remove <email>')
    .description('remove an account and its tokens')
    .action(action(users, 'remove'));
}

function addTokenCommands(program: Command): void {
  const token = program.command('token').description('manage API tokens');
  token
    .command('add <email> <name>')
    .description('make a token for an account, and print it once')
    .addOption(new Option('--role <role>', "what it may do (default: its owner's)").choices(ROLES))
    .action(action(tokens, 'add'));
  token
    .command('list')
    .description('print the tokens')
    .option('--json', 'print JSON')
    .action(action(tokens, 'list'));
  token.command('revoke <id>').description('end a token').action(action(tokens, 'revoke'));
}

export function addAccountCommands(program: Command): void {
  addUserCommands(program);
  addTokenCommands(program);
}
