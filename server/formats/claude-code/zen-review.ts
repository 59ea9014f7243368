import type { ZenCall } from '@/server/domain/agent-gate';
import type { FindingDraft, LineRange } from '@/server/domain/findings/finding';
import { comparePriority, type Priority } from '@/server/domain/findings/priority';
import { fieldsOf, listOf, parseFields, textOf, type Fields } from '@/server/formats/loose-json';

/** Zen gives none. This blocks at the default threshold, unless a model then refutes the finding. */
const CONFIDENCE = 85;
const LONGEST_TITLE = 120;

const PRIORITY_WORDS: [RegExp, Priority][] = [
  [/critical|blocker|p0/i, 'P0'],
  [/high|major|error|p1/i, 'P1'],
  [/low|minor|info|nit|p3/i, 'P3'],
];
const HEADING = /^[^\p{L}[]*\[[^\p{L}\]]*(critical|high|medium|low)\s*\][*:\s]*(.*)/iu;
const FIX = /^[\s*-]*(?:→|->|=>)?[\s*]*fix[*\s]*:[*\s]*(.*)/i;
const PLACE = /([^\s`*:(]{1,300}\.[a-z]\w*)`?:L?(\d+)(?:[-–](\d+))?/i;
const PLACE_FIRST =
  /^[`*]*([^:`*]{1,300}?\.[a-z]\w*)(?::L?(\d+)(?:[-–](\d+))?(?::\d+)?)?[`*]*(?:\s+[-–—]|:)\s+/i;
const SECURITY = /secur|inject|xss|csrf|ssrf|traversal|vulnerab|credential/i;

interface Issue {
  priority: Priority;
  file: string | null;
  lines: LineRange | null;
  text: string;
  fix: string;
}

/** A severity that we do not know is reported, and does not block. */
function priorityOf(severity: string): Priority {
  return PRIORITY_WORDS.find(([words]) => words.test(severity))?.[1] ?? 'P2';
}

function linesOf(first: string | undefined, last: string | undefined): LineRange | null {
  return first ? [Number(first), Number(last ?? first)] : null;
}

function placed(statement: string): Pick<Issue, 'file' | 'lines' | 'text'> {
  const leading = PLACE_FIRST.exec(statement);
  const [, file = null, first, last] = leading ?? PLACE.exec(statement) ?? [];
  return { file, lines: linesOf(first, last), text: statement.slice(leading?.[0].length).trim() };
}

/** `[SEVERITY] file:line – text`, then `→ Fix: …`. Either may run on until an empty line. */
function proseIssues(prose: string): Issue[] {
  const issues: Issue[] = [];
  let runsOn: 'text' | 'fix' | null = null;
  for (const line of prose.split(/\r?\n/)) {
    const [, severity, statement = ''] = HEADING.exec(line) ?? [];
    const fix = FIX.exec(line)?.[1];
    const issue = issues.at(-1);
    if (severity) {
      issues.push({ priority: priorityOf(severity), ...placed(statement), fix: '' });
      runsOn = 'text';
    } else if (issue && fix !== undefined && !issue.fix) {
      issue.fix = fix.trim();
      runsOn = 'fix';
    } else if (line.trim() === '') {
      runsOn = null;
    } else if (issue && runsOn) {
      issue[runsOn] = `${issue[runsOn]}\n${line.trim()}`.trim();
    }
  }
  return issues;
}

function firstOf(fields: Fields, names: string[]): string {
  const values = names.map((name) => fields[name]);
  const scalars = values.filter((value) => typeof value === 'string' || typeof value === 'number');
  return String(scalars.find(Boolean) ?? '');
}

function listedIssue(entry: unknown): Issue {
  const fields = typeof entry === 'string' ? { description: entry } : fieldsOf(entry);
  const inText = placed(firstOf(fields, ['description', 'issue', 'message', 'title', 'summary']));
  const location = firstOf(fields, ['file', 'file_path', 'path', 'location']);
  const [file, suffix] = location.split(/:(?=\d)/);
  const numbers = firstOf(fields, ['line', 'lines', 'line_number']) || suffix || '';
  const [, first, last] = /(\d+)(?:\s*[-–]\s*(\d+))?/.exec(numbers) ?? [];
  return {
    priority: priorityOf(firstOf(fields, ['severity', 'priority', 'level'])),
    file: file || inText.file,
    lines: linesOf(first, last) ?? inText.lines,
    text: inText.text,
    fix: firstOf(fields, ['fix', 'suggestion', 'recommendation']),
  };
}

function saysTheSame(listed: Issue, prose: Issue): boolean {
  const [one, other] = [listed.text.toLowerCase(), prose.text.toLowerCase()];
  const sameFile = !listed.file || !prose.file || listed.file.endsWith(prose.file);
  const sameLine = !listed.lines || !prose.lines || listed.lines[0] === prose.lines[0];
  return sameFile && sameLine && (one.includes(other) || other.includes(one));
}

/** One issue in both forms is kept once, with the graver severity. */
function merged(listed: Issue[], prose: Issue[]): Issue[] {
  const rest = listed.filter((issue) => {
    const twin = prose.find((other) => saysTheSame(issue, other));
    if (!twin) return true;
    if (comparePriority(issue.priority, twin.priority) < 0) twin.priority = issue.priority;
    twin.file ??= issue.file;
    twin.lines ??= issue.lines;
    twin.fix ||= issue.fix;
    return false;
  });
  return [...prose, ...rest];
}

function toFinding(issue: Issue, onlyFile: string | null): FindingDraft {
  const [line = ''] = issue.text.split('\n');
  return {
    reviewType: 'value',
    category: SECURITY.test(issue.text) ? 'security_vulnerability' : 'business_logic_error',
    priority: issue.priority,
    confidence: CONFIDENCE,
    file: issue.file ?? onlyFile,
    lines: issue.lines,
    title: line.length > LONGEST_TITLE ? `${line.slice(0, LONGEST_TITLE - 1)}…` : line,
    description: issue.text,
    suggestion: issue.fix || 'The zen review suggests no fix.',
    evidence: null,
    traces: [],
    origin: { kind: 'external', source: 'zen' },
  };
}

/** The findings of a zen or pal code review, from its list of issues and from its expert's prose. */
export function readZenReview({ input, result }: ZenCall): FindingDraft[] {
  const outer = parseFields(result.trim());
  const review = parseFields(textOf(outer?.content)) ?? outer;
  const prose = review
    ? textOf(fieldsOf(review.expert_analysis).raw_analysis) || textOf(review.content)
    : result;
  // Claude Code replaces a result that is too long, but the call itself lists the issues too.
  const list = fieldsOf(review?.complete_code_review).issues_found ?? input.issues_found;
  const stated = (issues: Issue[]): Issue[] => issues.filter(({ text }) => text !== '');
  const issues = merged(stated(listOf(list).map(listedIssue)), stated(proseIssues(prose)));
  const files = listOf(input.relevant_files);
  const onlyFile = (files.length === 1 && textOf(files[0])) || null;
  return issues.map((issue) => toFinding(issue, onlyFile));
}
