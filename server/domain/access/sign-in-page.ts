export const SIGN_IN_PAGE = '/sign-in';

/** The sign-in page, told which page to return to. */
export function signInLink(from: string): string {
  return from === '/' ? SIGN_IN_PAGE : `${SIGN_IN_PAGE}?next=${encodeURIComponent(from)}`;
}

/** Where to go after signing in. Anyone can write such a link, so it never leads off the site. */
export function returnAddress(signInUrl: string): string {
  const { origin, searchParams } = new URL(signInUrl);
  const next = searchParams.get('next');
  return origin + (next?.startsWith('/') ? next : '/');
}
