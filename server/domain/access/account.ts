import * as z from 'zod';
import type { Role } from './role';

export const PASSWORD_LENGTH = { least: 12, most: 128 };

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.email('Give an email address.').max(254));

export const passwordSchema = z
  .string()
  .min(PASSWORD_LENGTH.least, `Use at least ${PASSWORD_LENGTH.least} characters.`)
  .max(PASSWORD_LENGTH.most, `Use at most ${PASSWORD_LENGTH.most} characters.`);

export interface AccountCaller {
  kind: 'session' | 'token';
  /** The id of that session or token. */
  credentialId: string;
  userId: string;
  email: string;
  role: Role;
  actor: string;
}

/** Whoever runs Fixpoint, and so owns its data folder: no role could hold them back. */
export interface LocalCaller {
  kind: 'local';
  role: 'admin';
  actor: string;
}

/** Who is asking. `actor` is their name in the event log. */
export type Caller = AccountCaller | LocalCaller;
