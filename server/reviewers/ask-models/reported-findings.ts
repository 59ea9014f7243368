import * as z from 'zod';
import type { FindingDraft } from '@/server/domain/findings/finding';
import { PRIORITIES, PRIORITY_OF, SEVERITIES } from '@/server/domain/findings/priority';
import { CATEGORIES, type ReviewType } from '@/server/domain/reviews/review-type';
import { bounded } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import { masked } from '@/server/reviewers/findings/candidate';

const LONGEST_RETRACTION = 400;

const CATCH_ALL: Record<ReviewType, string> = {
  test: 'test_smell',
  value: 'code_smell',
  mlflow: 'inefficient_pattern',
};

/** The answer that a reviewing model is asked for. Its reasons come before its ratings. */
export function askedFindings(type: ReviewType): z.ZodType {
  const place = <T extends z.ZodType>(schema: T): z.ZodType =>
    type === 'mlflow' ? schema.nullable() : schema;
  const finding = z.object({
    file: place(z.string()).describe('The path from the root of the repository.'),
    start_line: place(z.number()).describe('The first line of the fault, counted from 1.'),
    end_line: place(z.number()).describe('Its last line, which may be the same.'),
    evidence: place(z.string()).describe('The code at those lines, copied exactly.'),
    ...(type === 'mlflow' && { traces: z.array(z.string()).describe('Ids that you were given.') }),
    title: z.string().describe('The fault, in at most ten words.'),
    description: z.string().describe('What is wrong, in one to three sentences.'),
    trigger: z.string().describe('The input, state or event that sets the fault off.'),
    wrong_result: z.string().describe('What then happens, and what should have.'),
    suggestion: z.string().describe('The smallest change that mends it.'),
    category: z.enum(CATEGORIES[type]),
    priority: z.enum(PRIORITIES).describe('P0 is critical, P1 high, P2 medium and P3 low.'),
    confidence: z.number().describe('From 0 to 100: how likely it is that the fault is real.'),
  });
  return z.object({ findings: z.array(finding).describe('Empty if there is no fault to report.') });
}

/** Some models answer 0.9 for 90. */
export const confidenceSchema = z
  .union([
    z.number(),
    z
      .string()
      .regex(/^\d+(\.\d+)?$/)
      .transform(Number),
  ])
  .transform((value) => (value > 0 && value < 1 ? value * 100 : value))
  .transform((value) => Math.round(Math.min(Math.max(value, 0), 100)));

const text = z.string().trim().catch('');
const lineNumber = z.coerce.number().int().positive().nullable().catch(null);
const prioritySchema = z.union([
  z.string().toUpperCase().pipe(z.enum(PRIORITIES)),
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(SEVERITIES))
    .transform((severity) => PRIORITY_OF[severity]),
]);

/** A finding as a model reported it, before grounding. This is what is stored for reuse. */
const reportedSchema = z.object({
  category: z.string(),
  priority: z.enum(PRIORITIES),
  confidence: z.number(),
  file: z.string().nullable(),
  lines: z.tuple([z.number(), z.number()]).nullable(),
  title: z.string(),
  description: z.string(),
  suggestion: z.string(),
  evidence: z.string().nullable(),
  traces: z.array(z.string()),
});
type Reported = z.infer<typeof reportedSchema>;

const forgivingSchema = z
  .object({
    file: text,
    start_line: lineNumber,
    end_line: lineNumber,
    evidence: text,
    traces: z.array(z.string()).catch([]),
    title: z.string().trim().min(1),
    description: text,
    trigger: text,
    wrong_result: text,
    suggestion: text,
    category: text,
    priority: prioritySchema,
    confidence: confidenceSchema,
  })
  .transform(({ start_line, end_line, trigger, wrong_result, ...finding }): Reported => {
    const paragraphs = [
      finding.description,
      trigger && `Trigger: ${trigger}`,
      wrong_result && `Wrong result: ${wrong_result}`,
    ];
    return {
      ...finding,
      file: finding.file.replace(/^\.\//, '') || null,
      lines: start_line === null ? null : [start_line, Math.max(start_line, end_line ?? 0)],
      title: finding.title.replace(/\s+/g, ' '),
      description: paragraphs.filter(Boolean).join('\n\n') || finding.title,
      evidence: finding.evidence || null,
    };
  });

export const reportSchema = z.object({
  findings: z.array(reportedSchema),
  malformed: z.number(),
  /** What the model said before a correction that reported nothing. */
  retracted: z.string().optional(),
});
export type Report = z.infer<typeof reportSchema>;

const OTHER_NAMES = { path: 'file', line: 'start_line', severity: 'priority' };

/** An endpoint that does not enforce the schema lets a model choose its own names for fields. */
function withOurNames(finding: unknown): unknown {
  const fields = z.record(z.string(), z.unknown()).catch({}).parse(finding);
  const renamed = Object.entries(OTHER_NAMES).map(([theirs, ours]) => [ours, fields[theirs]]);
  return { ...Object.fromEntries(renamed), ...fields };
}

/** One malformed finding costs only itself. An answer with nothing but those is no answer. */
export const answeredFindings: z.ZodType<Report> = z
  .object({ findings: z.array(z.unknown()) })
  .transform((answer) => {
    const findings = answer.findings.flatMap(
      (one) => forgivingSchema.safeParse(withOurNames(one)).data ?? [],
    );
    return { findings, malformed: answer.findings.length - findings.length };
  })
  .refine(
    ({ findings, malformed }) => findings.length > 0 || malformed === 0,
    'no finding had a title, a priority and a confidence',
  );

export function joinReports(reports: Report[]): Report {
  return {
    findings: reports.flatMap((report) => report.findings),
    malformed: reports.reduce((sum, report) => sum + report.malformed, 0),
    retracted: reports.flatMap((report) => report.retracted ?? []).join(' ') || undefined,
  };
}

export async function maskReport(report: Report): Promise<Report> {
  const findings = await Promise.all(report.findings.map(masked));
  if (!report.retracted) return { ...report, findings };
  const said = (await maskSecrets(report.retracted)).replace(/\s+/g, ' ');
  return { ...report, findings, retracted: bounded(said, LONGEST_RETRACTION) };
}

export function draftsOf({ findings }: Report, type: ReviewType, model: string): FindingDraft[] {
  const categories: readonly string[] = CATEGORIES[type];
  return findings.map((finding) => ({
    ...finding,
    reviewType: type,
    category: categories.includes(finding.category) ? finding.category : CATCH_ALL[type],
    origin: { kind: 'model', model },
  }));
}
