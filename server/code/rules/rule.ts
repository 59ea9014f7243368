import type { NapiConfig } from '@ast-grep/napi';
import * as z from 'zod';
import type { RuleGrammar } from '@/server/code/syntax';
import { messageOf } from '@/server/domain/errors';
import { SEVERITIES, type Severity } from '@/server/domain/findings/priority';
import { CATEGORIES } from '@/server/domain/reviews/review-type';

export type Pattern = NapiConfig['rule'];

export const GRAMMARS_OF = {
  javascript: ['Tsx', 'TypeScript'],
  typescript: ['Tsx', 'TypeScript'],
  tsx: ['Tsx'],
  python: ['python'],
  go: ['go'],
  java: ['java'],
  rust: ['rust'],
  ruby: ['ruby'],
  csharp: ['csharp'],
} as const satisfies Record<string, readonly RuleGrammar[]>;

/** The words of ast-grep's own rule files, which load as they are. */
const AST_GREP_SEVERITIES: Record<string, Severity> = {
  error: 'high',
  warning: 'medium',
  info: 'low',
  hint: 'low',
};

const text = z.string().trim().min(1);
const word = z.string().trim().toLowerCase();
const snippets = z.array(z.string()).default([]);
const globs = z.array(text).default([]);

const caseless = text.transform((source, context) => {
  try {
    return new RegExp(source, 'i');
  } catch (error) {
    context.addIssue(messageOf(error));
    return z.NEVER;
  }
});

// What is inside a pattern is checked by ast-grep when the rule is loaded.
const pattern = z.custom<Pattern>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'Give an ast-grep rule, such as {pattern: "console.log($$$)"}',
);

export const ruleSchema = z.strictObject({
  id: text,
  language: word.pipe(z.enum(Object.keys(GRAMMARS_OF) as (keyof typeof GRAMMARS_OF)[])),
  category: word.pipe(z.enum([...CATEGORIES.value, ...CATEGORIES.test])).default('code_smell'),
  severity: word
    .transform((name): string => AST_GREP_SEVERITIES[name] ?? name)
    .pipe(z.enum(SEVERITIES))
    .default('medium'),
  confidence: z.int().min(0).max(100).default(90),
  in_tests: z.enum(['same', 'advisory', 'ignored']).default('same'),
  files: globs,
  ignores: globs,
  message: text,
  note: text.optional(),
  suggestion: text.default('Change the code so that the rule no longer applies.'),
  /** A file whose text does not match is not parsed for this rule. */
  prefilter: caseless.optional(),
  /** What a file imports from these is matched by its full name, whatever the file calls it. */
  modules: z.array(text).default([]),
  rule: pattern,
  constraints: z.record(z.string(), pattern).optional(),
  utils: z.record(z.string(), pattern).optional(),
  /** The text that replaces a match, or several, of which the first that applies is used. */
  fix: z.union([z.string(), z.array(z.strictObject({ when: pattern, to: z.string() }))]).optional(),
  /** Other spellings of the fault. Too broad to report, but a fix may not introduce one. */
  disguises: pattern.optional(),
  /** The same for a line of a settings file, which has no syntax tree. */
  disguised_setting: caseless.optional(),
  examples: z
    .strictObject({
      match: snippets,
      no_match: snippets,
      disguised: snippets,
      honest: snippets,
      rewritten: z.array(z.tuple([z.string(), z.string()])).default([]),
    })
    .prefault({}),
  url: text.optional(),
  metadata: z.unknown().optional(),
});

export interface Rule extends z.infer<typeof ruleSchema> {
  /** The grammars that have every kind of node that the rule names. */
  grammars: RuleGrammar[];
}
