import { userInfo } from 'node:os';
import type { LocalCaller } from '@/server/domain/access/account';
import type { App } from '@/server/services/app';
import type { Context } from './trpc';

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return 'local user';
  }
}

export function localCaller(): LocalCaller {
  return { kind: 'local', role: 'admin', actor: accountName() };
}

export function localContext(app: App): Context {
  const caller = localCaller();
  return { app, caller, actor: caller.actor };
}
