import { EXIT } from '@/server/cli/exit-status';
import { withSession } from '@/server/cli/session/open-session';
import { print, printJson, tell } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/report/print-run';
import type { Role } from '@/server/domain/access/role';

export async function add(email: string, name: string, { role }: { role?: Role }): Promise<number> {
  print(await withSession(({ api }) => api.users.createToken.mutate({ email, name, role })));
  tell('Keep it now, as FIXPOINT_TOKEN: it cannot be shown again.');
  return EXIT.complete;
}

export async function list({ json }: JsonOption): Promise<number> {
  const tokens = await withSession(({ api }) => api.account.tokens.query());
  if (json) printJson(tokens);
  else if (tokens.length === 0) tell('There are no tokens.');
  else {
    for (const { id, role, user, name, lastUsedAt } of tokens) {
      const use = lastUsedAt ? `last used ${lastUsedAt.slice(0, 10)}` : 'never used';
      print(`${id}  ${role.padEnd(8)}  ${user.email}  ${name}  (${use})`);
    }
  }
  return EXIT.complete;
}

export async function revoke(id: string): Promise<number> {
  await withSession(({ api }) => api.account.revokeToken.mutate({ id }));
  print('Revoked.');
  return EXIT.complete;
}
