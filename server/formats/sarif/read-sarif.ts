import type { LineRange } from '@/server/domain/findings/finding';
import {
  expectShape,
  parseReportJson,
  readReport,
  ReportError,
} from '@/server/formats/report-text';
import {
  logSchema,
  type ArtifactLocation,
  type Result,
  type SarifRun,
  type RuleDescriptor,
} from './read-schema';

const ABSOLUTE = /^([a-z][a-z\d+.-]*:|\/)/i;
const MAX_BASES = 10;

/** Some tools write plain paths where a URI belongs, so a stray `%` stays as it is. */
function decodePath(uri: string): string {
  const path = uri.replace(/^file:(\/\/[^/]*)?/i, '').replaceAll('\\', '/');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function pathOf(run: SarifRun, reference: ArtifactLocation): string | null {
  const location = reference.uri ? reference : run.artifacts?.[reference.index ?? -1]?.location;
  if (!location?.uri) return null;
  let { uri, uriBaseId } = location;
  for (let step = 0; step < MAX_BASES && uriBaseId && !ABSOLUTE.test(uri); step += 1) {
    const base: ArtifactLocation | undefined = run.originalUriBaseIds?.[uriBaseId];
    if (base?.uri) uri = `${base.uri.replace(/\/$/, '')}/${uri}`;
    uriBaseId = base?.uriBaseId;
  }
  return decodePath(uri);
}

function readLocation(
  run: SarifRun,
  result: Result,
): { path: string | null; lines: LineRange | null } {
  const physical = result.locations?.find((each) => each.physicalLocation)?.physicalLocation;
  const first = physical?.region?.startLine ?? 0;
  return {
    path: physical?.artifactLocation ? pathOf(run, physical.artifactLocation) : null,
    lines: first > 0 ? [first, Math.max(first, physical?.region?.endLine ?? first)] : null,
  };
}

export interface SarifResult {
  tool: string;
  rule: string;
  level: 'error' | 'warning' | 'note' | 'none';
  /** From 0 to 10, where the tool gives one. */
  securitySeverity: number | null;
  isSecurity: boolean;
  message: string;
  /** Where the rule is explained. */
  help: string | null;
  /** As the tool saw it, which may be on another machine. */
  path: string | null;
  lines: LineRange | null;
  suppressed: boolean;
}

const remedy = 'Give the whole SARIF 2.1.0 report of a run that finished.';
const NOT_A_PROBLEM = new Set(['pass', 'notApplicable', 'informational']);

function ruleOf(
  { tool }: SarifRun,
  result: Result,
  byId: Map<string, RuleDescriptor>,
): RuleDescriptor | undefined {
  const component = tool.extensions?.[result.rule?.toolComponent?.index ?? -1] ?? tool.driver;
  const named = byId.get(result.ruleId ?? result.rule?.id ?? '');
  return named ?? component.rules?.[result.ruleIndex ?? result.rule?.index ?? -1];
}

function messageOf({ tool }: SarifRun, { message }: Result, rule?: RuleDescriptor): string | null {
  const id = message.id ?? '';
  const stored = rule?.messageStrings?.[id] ?? tool.driver.globalMessageStrings?.[id];
  const template = message.text ?? stored?.text ?? message.markdown ?? rule?.shortDescription?.text;
  const filled = template?.replace(
    /\{(\d+)\}/g,
    (whole, position: string) => message.arguments?.[Number(position)] ?? whole,
  );
  return filled?.trim() || null;
}

function resultOf(run: SarifRun, result: Result, rule?: RuleDescriptor): SarifResult {
  const id = result.ruleId ?? result.rule?.id ?? rule?.id ?? 'unnamed-rule';
  const properties = { ...rule?.properties, ...result.properties };
  const score = parseFloat(String(properties['security-severity']));
  const isFailure = (result.kind ?? 'fail') === 'fail';
  return {
    tool: run.tool.driver.name,
    rule: id,
    level: result.level ?? (isFailure ? (rule?.defaultConfiguration?.level ?? 'warning') : 'none'),
    securitySeverity: score > 0 ? score : null,
    isSecurity: score > 0 || (properties.tags ?? []).some((tag) => /security|cwe/i.test(tag)),
    message: messageOf(run, result, rule) ?? id,
    help: rule?.helpUri ?? null,
    ...readLocation(run, result),
    suppressed: (result.suppressions ?? []).some(
      ({ status }) => (status ?? 'accepted') === 'accepted',
    ),
  };
}

function resultsOf(run: SarifRun): SarifResult[] {
  const { driver, extensions } = run.tool;
  // An empty list means that nothing was found. No list means that nothing was looked at.
  if (!run.results) throw new ReportError(`the run of ${driver.name} has no list of results`);
  if (run.invocations?.some((invocation) => invocation.executionSuccessful === false)) {
    throw new ReportError(`it says that ${driver.name} did not run to the end`);
  }
  const rules = [...(extensions ?? []), driver].flatMap((component) => component.rules ?? []);
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  return run.results
    .filter((result) => !NOT_A_PROBLEM.has(result.kind ?? '') && result.baselineState !== 'absent')
    .map((result) => resultOf(run, result, ruleOf(run, result, byId)));
}

/** golangci-lint prints a tally after its report. More JSON is not passed over: it may hold results. */
function withoutTally(report: string): string {
  return report.slice(0, report.lastIndexOf('}') + 1) || report;
}

export interface SarifLog {
  /** Each tool that ran, though it may have found nothing. */
  tools: string[];
  results: SarifResult[];
}

/** The problems that a SARIF 2.1.0 log reports, over all its runs. */
export function readSarifLog(name: string, text: string): SarifLog {
  return readReport({ name, text, remedy }, (report) => {
    const { runs } = expectShape(logSchema, parseReportJson(withoutTally(report)));
    return { tools: runs.map(({ tool }) => tool.driver.name), results: runs.flatMap(resultsOf) };
  });
}

export function readSarif(name: string, text: string): SarifResult[] {
  return readSarifLog(name, text).results;
}
