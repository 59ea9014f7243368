import { foreignRefusal } from '@/server/domain/access/foreign-refusal';

const CHECK_SERVER = 'Check that "fixpoint serve" is running.';

function explain(status: number): string {
  return status === 413
    ? 'This is larger than the proxy in front of Fixpoint allows. Ask an admin to raise its limit.'
    : `The server answered ${status}. ${CHECK_SERVER}`;
}

/** Gives an answer of the API, be it a refusal, or else throws an error that a person can act on. */
export async function fetchOrExplain(
  input: RequestInfo | URL,
  init?: RequestInit,
): Promise<Response> {
  const response = await fetch(input, init).catch((cause: unknown) => {
    throw new Error(`Fixpoint is not answering. ${CHECK_SERVER}`, { cause });
  });
  const refusal = response.ok ? null : await foreignRefusal(response, explain);
  if (refusal) throw new Error(refusal);
  return response;
}
