import { createTRPCClient, httpLink, type TRPCClient } from '@trpc/client';
import type { AppRouter } from '@/server/api/router';
import { foreignRefusal } from '@/server/domain/access/foreign-refusal';
import { FixpointError } from '@/server/domain/errors';

export interface ServerLine {
  url: string;
  headers: Record<string, string>;
  /** What to say when nothing answers. */
  ifLost: string;
}

const UNTRUSTED_CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

function remedyFor(status: number): string {
  if (status === 413) return 'Raise the limit on request size of the proxy in front of Fixpoint.';
  return 'Check the address, and that Fixpoint is ready.';
}

function whyLost({ url, ifLost }: ServerLine, error: unknown): string {
  const { code = '', message } = Object(Object(error).cause) as NodeJS.ErrnoException;
  if (!UNTRUSTED_CERTIFICATE.test(code)) return ifLost;
  return (
    `The certificate of ${url} was refused: ${message}. ` +
    "If it is your own, set NODE_EXTRA_CA_CERTS to its authority's file."
  );
}

async function requireApiAnswer(url: string, response: Response): Promise<Response> {
  const why = await foreignRefusal(response, remedyFor);
  if (why === null) return response;
  throw new FixpointError('unavailable', `${url} answered ${response.status}. ${why}`);
}

export function serverClient(line: ServerLine): TRPCClient<AppRouter> {
  const { url, headers } = line;
  const link = httpLink({
    url: `${url}/api/trpc`,
    methodOverride: 'POST',
    headers,
    fetch: (input, init) =>
      // A redirect would take the request, and perhaps a password in it, somewhere else.
      fetch(input, { ...(init as RequestInit), redirect: 'manual' }).then(
        (response) => requireApiAnswer(url, response),
        (cause: unknown) => {
          throw new FixpointError('unavailable', whyLost(line, cause), { cause });
        },
      ),
  });
  return createTRPCClient<AppRouter>({ links: [link] });
}
