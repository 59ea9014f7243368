/**
 * What to say of an answer that is not the API's, or null if it is. A proxy answers in HTML, and
 * the Host guard with a bare text. `explain` words an answer that gives no reason.
 */
export async function foreignRefusal(
  response: Response,
  explain: (status: number) => string,
): Promise<string | null> {
  if (response.ok && response.headers.get('content-type')?.includes('json')) return null;
  const body: unknown = await response
    .clone()
    .json()
    .catch(() => null);
  const { error } = Object(body) as { error?: unknown };
  if (typeof error === 'string') return error;
  return error ? null : explain(response.status);
}
