import * as z from 'zod';

export const conventionPaths = z.array(
  z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .refine(
      (glob) => glob !== '!' && !glob.split('/').includes('..'),
      'Give a glob inside the repository, such as src/**',
    ),
);

export const conventionSchema = z.strictObject({
  text: z.string().trim().min(1).max(4000),
  paths: conventionPaths.optional(),
});

/** Something that the team has settled, for the files of `paths` or, without any, for all. */
export type Convention = z.infer<typeof conventionSchema>;

export function isSameConvention(a: Convention, b: Convention): boolean {
  return a.text === b.text && JSON.stringify(a.paths ?? []) === JSON.stringify(b.paths ?? []);
}

export function distinctConventions(all: Convention[]): Convention[] {
  return all.filter(
    (one, index) => all.findIndex((other) => isSameConvention(one, other)) === index,
  );
}

/** The folder of a finding's file. For a file at the root, whose folder is everything, that file. */
export function suggestedGlob(file: string | null): string {
  if (file === null) return '**';
  const literal = file.replace(/[*?{}!|"\\]/g, '\\$&');
  return literal.includes('/') ? literal.replace(/[^/]*$/, '**') : `/${literal}`;
}

export function describePaths({ paths = [] }: Pick<Convention, 'paths'>): string {
  return paths.join(', ') || 'all files';
}
