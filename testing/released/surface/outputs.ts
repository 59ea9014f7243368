import type { inferRouterOutputs } from '@trpc/server';
import type { AppRouter } from '@/server/api/router';

/** What a client receives. It is never run: declared-outputs.ts has the compiler read its type. */
export declare const outputs: inferRouterOutputs<AppRouter>;
