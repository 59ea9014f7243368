import type { Role } from '@/server/domain/access/role';
import { SIGN_IN_PAGE } from '@/server/domain/access/sign-in-page';

/**
 * The least role for each path and all below it. The first match counts, so a new route under
 * /api is for admins until it is listed. Procedures then answer to domain/permissions.ts.
 */
const ROUTES: [path: string, least: Role | 'anyone'][] = [
  ['/api/health', 'anyone'],
  ['/api/auth/sign-in', 'anyone'],
  ['/api/auth', 'viewer'],
  ['/api/trpc', 'viewer'],
  ['/api/download', 'viewer'],
  ['/api', 'admin'],
  ['/metrics', 'viewer'],
  ['/_next/static', 'anyone'],
  ['/icon.svg', 'anyone'],
  [SIGN_IN_PAGE, 'anyone'],
];

/** Every other page is a frame that fetches its data, so the procedures decide what it shows. */
const PAGES = 'viewer';

// Next resolves these, and could then serve another path than the one that was judged.
const LEADS_ELSEWHERE = /\\|%2f|%5c|\/(\.|%2e){1,2}(\/|$)/i;

export function leastRoleFor(path: string): Role | 'anyone' {
  if (LEADS_ELSEWHERE.test(path)) return 'admin';
  return ROUTES.find(([route]) => `${path}/`.startsWith(`${route}/`))?.[1] ?? PAGES;
}
