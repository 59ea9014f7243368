import { EXIT } from '@/server/cli/exit-status';
import { withSession } from '@/server/cli/session/open-session';
import { print, printJson, tell } from '@/server/cli/output';
import type { JsonOption } from '@/server/cli/report/print-run';
import { readPassword } from '@/server/cli/input/read-password';
import type { Role } from '@/server/domain/access/role';

export async function add(email: string, { role }: { role: Role }): Promise<number> {
  const password = await readPassword();
  await withSession(({ api }) => api.users.add.mutate({ email, role, password }));
  print(`Added ${email} as ${role}.`);
  return EXIT.complete;
}

export async function list({ json }: JsonOption): Promise<number> {
  const users = await withSession(({ api }) => api.users.list.query());
  if (json) printJson(users);
  else if (users.length === 0) tell('There are no accounts. Make one with "fixpoint user add".');
  else for (const { role, email } of users) print(`${role.padEnd(8)}  ${email}`);
  return EXIT.complete;
}

export async function setRole(email: string, role: Role): Promise<number> {
  await withSession(({ api }) => api.users.setRole.mutate({ email, role }));
  print(`${email} is now ${role}.`);
  return EXIT.complete;
}

export async function setPassword(email: string): Promise<number> {
  const password = await readPassword();
  await withSession(({ api }) => api.users.setPassword.mutate({ email, password }));
  print(`${email} has a new password and is signed out everywhere. Its tokens still work.`);
  return EXIT.complete;
}

export async function remove(email: string): Promise<number> {
  await withSession(({ api }) => api.users.remove.mutate({ email }));
  print(`Removed ${email} and its tokens.`);
  return EXIT.complete;
}
