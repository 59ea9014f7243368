import * as z from 'zod';
import type { AccessCheck, Forge } from '@/server/forges/forge';
import { isRefusal, unlessRefused } from '@/server/forges/refusals';
import { userSchema, type Gitea } from './client';

const WRITING = ['write', 'admin', 'owner'];

const teamSchema = z.object({
  permission: z.string(),
  units_map: z.record(z.string(), z.string()).nullish(),
});

/** Only a repository's administrator is told. Null for any other. */
async function permissionOf(gitea: Gitea, account: string): Promise<string | null> {
  const path = `collaborators/${encodeURIComponent(account)}/permission`;
  try {
    return (await gitea.get(path, z.object({ permission: z.string() }))).permission;
  } catch (error) {
    if (isRefusal(error, 403)) return null;
    if (isRefusal(error, 404)) return 'none';
    throw error;
  }
}

/** The members of an organisation's team can be assigned even if the team may only read. */
async function onlyWritersAreAssignees(gitea: Gitea): Promise<boolean> {
  // A person's repository has no teams, and answers 405.
  const teams = await unlessRefused(gitea.get('teams', z.array(teamSchema)), 405);
  return (teams ?? []).every(({ permission, units_map }) =>
    WRITING.includes(units_map?.['repo.code'] ?? permission),
  );
}

/** Where Gitea will not say, the answer is no, and `checkAccess` gives the remedy. */
export async function mayWrite(gitea: Gitea, account: string): Promise<boolean> {
  const permission = await permissionOf(gitea, account);
  if (permission) return WRITING.includes(permission);
  const assignees = await gitea.get('assignees', z.array(userSchema));
  const isAssignee = assignees.some(({ login }) => login.toLowerCase() === account.toLowerCase());
  return isAssignee && onlyWritersAreAssignees(gitea);
}

/** Gitea checks a token's scope before it reads a body, so one that is not valid asks and changes nothing. */
async function mayPost(gitea: Gitea, path: string): Promise<boolean> {
  try {
    await gitea.send('POST', path, { body: 0, state: 0 });
  } catch (error) {
    if (isRefusal(error, 403, 404, 423)) return false;
    if (!isRefusal(error, 422)) throw error;
  }
  return true;
}

function scope(name: string): string {
  return `The scope ${name}. Make a new GITEA_TOKEN that has it, under Settings → Applications.`;
}

async function missingToRead(gitea: Gitea, isAdmin: boolean): Promise<string | null> {
  const comments = await unlessRefused(gitea.send('GET', 'issues/comments?limit=1'), 403);
  if (!comments) return scope('write:issue');
  if (isAdmin || (await onlyWritersAreAssignees(gitea))) return null;
  return (
    'Administrator access. A team may read this repository but not write to it, and Gitea tells ' +
    'only an administrator who may write. Give it under Settings → Collaborators.'
  );
}

export async function checkAccess(gitea: Gitea): ReturnType<Forge['checkAccess']> {
  const account = await gitea.account();
  const schema = z.object({ permissions: z.object({ admin: z.boolean(), push: z.boolean() }) });
  const repository = await unlessRefused(gitea.get('', schema), 403, 404);
  const collaborator = `Write access. Add ${account} under the repository's Settings → Collaborators.`;
  const needs = ['read', 'comment', 'status', 'push'] as const;
  if (!repository) {
    const missing = `${collaborator} GITEA_TOKEN also needs the scope write:repository.`;
    return { account, checks: needs.map((need) => ({ need, missing })) };
  }

  const { admin, push } = repository.permissions;
  const [read, mayComment, maySetStatus] = await Promise.all([
    missingToRead(gitea, admin),
    mayPost(gitea, 'issues/0/comments'),
    mayPost(gitea, 'statuses/0'),
  ]);
  const toWrite = push ? scope('write:repository') : collaborator;
  const write = maySetStatus ? null : toWrite;
  // A comment on a line is part of a review, which has the repository's scope.
  const comment = mayComment ? write : scope('write:issue');
  const missing: Record<AccessCheck['need'], string | null> = {
    read,
    comment,
    status: write,
    push: write,
  };
  return { account, checks: needs.map((need) => ({ need, missing: missing[need] })) };
}
