import { z } from 'zod';
import { ROLES } from '@/server/domain/access/role';

export const runRef = z.object({ runId: z.string(), version: z.int().optional() });
export const reason = z.string().trim().min(1, 'Give a reason').max(4000);
export const guidance = z.string().trim().max(20_000);

export const tokenOrder = z.object({
  name: z
    .string()
    .trim()
    .regex(/^[\p{L}\p{N} ._-]{1,60}$/u, 'Give a name of up to 60 letters, digits, spaces or ._-'),
  role: z.enum(ROLES).optional(),
});
