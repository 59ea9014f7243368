import type { RunState } from '@/server/domain/runs/state-machine';

export const EXIT = { complete: 0, blocked: 1, badInput: 2, unfinished: 3 } as const;

const BLOCKED: RunState[] = ['awaiting_approval', 'ready_to_apply', 'escalated'];

export function exitStatusOf(state: RunState): number {
  if (state === 'complete') return EXIT.complete;
  return BLOCKED.includes(state) ? EXIT.blocked : EXIT.unfinished;
}

const BAD_INPUT = [
  'bad_input',
  'not_found',
  'conflict',
  'forbidden',
  'BAD_REQUEST',
  'NOT_FOUND',
  'CONFLICT',
  'FORBIDDEN',
  'UNAUTHORIZED',
  'PAYLOAD_TOO_LARGE',
];

/** For our own errors, and for the same errors after they have crossed the API. */
export function exitStatusOfError(error: unknown): number {
  const { kind, data } = Object(error) as { kind?: string; data?: { code?: string } };
  return BAD_INPUT.includes(kind ?? data?.code ?? '') ? EXIT.badInput : EXIT.unfinished;
}
