import type { TRPCLink } from '@trpc/client';
import { observable } from '@trpc/server/observable';
import type { AppRouter } from '@/server/api/router';

/** The server's errors name a flag of the command line in brackets, as in "a base (--base)". */
const FLAG = / \(--[a-z-]+\)/g;

/** Takes those flags out, since a page has a field in their place. */
export const withoutFlags: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) =>
    observable((observer) =>
      next(op).subscribe({
        ...observer,
        error: (error) =>
          observer.error(Object.assign(error, { message: error.message.replace(FLAG, '') })),
      }),
    );
