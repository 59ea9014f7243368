// Large inputs that do not come as a review's attachment.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { zipSync } from 'fflate';
import { changeOf } from '@/bench/support/change';
import { tempFolder } from '@/testing/temp-folder';
import { exportedTrace } from '@/testing/traces';
import { onWarmServer, requireVerdict } from './large-reports';
import { written } from './reports';
import type { Strain } from './strain';

function reviewFile(number: number, findings: number): string {
  const body = Array.from(
    { length: findings },
    (_, at) => `### F-${at + 1}: Amount ${at} is not rounded (P2, Confidence: 85%)

**Category**: \`code_smell\`
**File**: \`src/round.ts:1\`

**Issue**: ${`Price ${at} keeps its fractions of a cent, so totals drift. `.repeat(4)}

**Suggestion**: Round it.
`,
  );
  return `---
id: REVIEW-value-${number}
type: review
review_type: value
status: completed
branch: imported-${number}
commit: "${number + 1_000_000}"
---

# Value review

## Findings

${body.join('\n')}`;
}

/** A zip of `reviews` files, each with `findings`. */
export function byImport(reviews: number, findings: number): Promise<Strain> {
  const files = Array.from({ length: reviews }, (_, at) => [
    `REVIEW-value-${at}.md`,
    Buffer.from(reviewFile(at + 1, findings)),
  ]);
  const zip = join(tempFolder(), 'reviews.zip');
  writeFileSync(zip, zipSync(Object.fromEntries(files)));
  const command = ['import', zip, '--repo', changeOf(1).repo.path];
  return onWarmServer((_server, fixpoint) => requireVerdict(fixpoint.start(command)));
}

function* junit(tests: number): Generator<string> {
  yield '<testsuite name="all">\n';
  for (let at = 0; at < tests; at += 1)
    yield `<testcase classname="shop.area${at % 500}.PriceTest" name="rounds amount ${at}" time="0.01"/>\n`;
  yield '</testsuite>\n';
}

function reviewWith(settings: object): Promise<Strain> {
  const config = written([JSON.stringify({ code_review_dispatch: settings })]);
  const command = ['review', changeOf(1).repo.path, '--config', config];
  return onWarmServer((_server, fixpoint) => requireVerdict(fixpoint.start(command)));
}

/** A review whose check writes a JUnit report of `tests` passing tests. */
export function byCheck(tests: number): Promise<Strain> {
  const settings = {
    checks: [{ run: `cp ${written(junit(tests))} report.xml`, junit: 'report.xml' }],
    sandbox: { enabled: false },
    run_tests: { enabled: true, max_mutants: 0 },
  };
  return reviewWith(settings);
}

/** A review that reads 50 traces of an agent, of about 1 MB each, from a tracking server. */
export async function byTrackingServer(): Promise<Strain> {
  const turns = Array.from({ length: 80 }, (_, at) => ({
    role: 'user',
    content: `Step ${at} says "go on". `.repeat(30),
  }));
  const steps = turns
    .slice(0, 40)
    .map((_, at) => ({ name: 'chat', inputs: turns.slice(0, 2 * at) }));
  const traces = Array.from({ length: 50 }, (_, at) =>
    exportedTrace(`tr-${at}`, { name: 'agent', steps }),
  );
  const texts = new Map(
    traces.map((trace) => [trace.info.trace_id, Buffer.from(JSON.stringify(trace))]),
  );
  const experiments = [{ experiment_id: '1', name: 'agent' }];
  const server = createServer((request, response) => {
    const ids = new URLSearchParams(request.url?.split('?')[1]).getAll('trace_ids');
    if (ids.length === 0) {
      response.end(JSON.stringify({ experiments, traces: traces.map(({ info }) => info) }));
      return;
    }
    const parts = ids.flatMap((id, at) => [at ? ',' : '{"traces":[', texts.get(id)]);
    Readable.from([...parts, ']}']).pipe(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return reviewWith({ mlflow: { tracking_uri: url } }).finally(() => server.close());
}
