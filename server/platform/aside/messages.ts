import type { ErrorKind } from '@/server/domain/errors';

export interface AsideRequest {
  /** The module that defines the job. */
  script: string;
  source: string;
  input: unknown;
}

/** An answer's lists come first, in slices, since each message is decoded in one go. */
export type AsideReply =
  | { list: string; items: unknown[] }
  | { rest: object }
  | { error: { message: string; kind: ErrorKind | null } };
