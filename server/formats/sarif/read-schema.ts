import * as z from 'zod';

// Only what we read. Tools differ in much else, and several write null for what they leave out.
const text = z.string().nullish();
const index = z.int().nullish();
const line = z.coerce.number().int().nullish();
const level = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['error', 'warning', 'note', 'none']))
  .nullish();

const message = z.object({ text, markdown: text, id: text, arguments: z.array(text).nullish() });
const messageStrings = z.record(z.string(), message).nullish();
const artifactLocation = z.object({ uri: text, uriBaseId: text, index });

const properties = z
  .object({
    tags: z.array(z.string()).nullish().catch(null),
    'security-severity': z.union([z.string(), z.number()]).nullish(),
  })
  .nullish();

const rule = z.object({
  id: z.string(),
  shortDescription: message.nullish(),
  helpUri: text,
  messageStrings,
  defaultConfiguration: z.object({ level }).nullish(),
  properties,
});

const component = z.object({
  name: z.string(),
  rules: z.array(rule).nullish(),
  globalMessageStrings: messageStrings,
});

const physicalLocation = z.object({
  artifactLocation: artifactLocation.nullish(),
  region: z.object({ startLine: line, endLine: line }).nullish(),
});

const result = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: z.object({ id: text, index, toolComponent: z.object({ index }).nullish() }).nullish(),
  kind: text,
  level,
  message,
  locations: z.array(z.object({ physicalLocation: physicalLocation.nullish() })).nullish(),
  suppressions: z.array(z.object({ status: text })).nullish(),
  baselineState: text,
  properties,
});

const run = z.object({
  tool: z.object({ driver: component, extensions: z.array(component).nullish() }),
  invocations: z.array(z.object({ executionSuccessful: z.boolean().nullish() })).nullish(),
  originalUriBaseIds: z.record(z.string(), artifactLocation).nullish(),
  artifacts: z.array(z.object({ location: artifactLocation.nullish() })).nullish(),
  results: z.array(result).nullish(),
});

export const logSchema = z.object({
  version: z.string().startsWith('2.1', 'the version is not 2.1.0'),
  runs: z.array(run).min(1, 'no tool ran'),
});

export type SarifRun = z.infer<typeof run>;
export type Result = z.infer<typeof result>;
export type RuleDescriptor = z.infer<typeof rule>;
export type ArtifactLocation = z.infer<typeof artifactLocation>;
