/** In rising order: each may do all that the one before it may. */
export const ROLES = ['viewer', 'approver', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export function isAtLeast(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

export function lesserRole(a: Role, b: Role): Role {
  return isAtLeast(a, b) ? b : a;
}
