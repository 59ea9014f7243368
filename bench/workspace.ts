import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import which from 'which';
import { Fixpoint } from '@/e2e/support/fixpoint';
import { DEFAULT_CONFIG, type Config } from '@/server/domain/settings/config';
import type { WorkspaceContext } from '@/server/workspace/context';
import { withWorkspace } from '@/server/workspace/workspace';
import { TestRepository } from '@/testing/repository';
import { tempFolder } from '@/testing/temp-folder';
import { workContext } from '@/testing/work-context';
import { milliseconds, percentile, samples, type Figure } from './support/figures';

const {
  FIXPOINT_BENCH_PROJECT: PROJECT,
  FIXPOINT_BENCH_SETUP: SETUP = 'npm ci',
  FIXPOINT_BENCH_CHECK: CHECK = 'npm test',
} = process.env;
const SANDBOX = { ...DEFAULT_CONFIG.sandbox, enabled: true };
const FAULT =
  "import https from 'node:https';\n\nexport const agent = new https.Agent({ rejectUnauthorized: false });\n";

const median = (values: number[]): number => percentile(values, 0.5);

function cloneOf(project: string): TestRepository {
  const repo = new TestRepository();
  repo.git('pull', '--quiet', project, 'HEAD');
  return repo;
}

function contextFor(repo: TestRepository, sandbox: Config['sandbox']): WorkspaceContext {
  // With a home of its own, an unconfined install too starts with an empty package cache.
  const env = { ...process.env, ...(sandbox.enabled ? {} : { HOME: tempFolder() }) };
  return workContext(repo.path, { config: { setup: [SETUP], sandbox }, env });
}

interface Timings {
  install: number;
  warm: number;
  start: number;
}

async function timeWorkspaces(repo: TestRepository, sandbox: Config['sandbox']): Promise<Timings> {
  const context = contextFor(repo, sandbox);
  const request = { commit: repo.git('rev-parse', 'HEAD') };
  const install = await withWorkspace(context, request, async ({ setup: [line] }) => {
    if (!line?.passed) throw new Error(`Setup failed: ${line?.output}`);
    return line.milliseconds;
  });
  const warm = await samples(7, () => {
    const started = performance.now();
    return withWorkspace(context, request, async () => performance.now() - started);
  });
  const starts = await withWorkspace(context, request, ({ run }) =>
    samples(31, () => milliseconds(() => run('true'))),
  );
  return { install, warm: median(warm), start: median(starts) };
}

/** Counted from outside the product: a stand-in for the installer reports each time that it runs. */
async function countInstalls(repo: TestRepository): Promise<number[]> {
  let installs = 0;
  const counter = createServer((_, response) => response.end(String((installs += 1))));
  await once(counter.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${(counter.address() as AddressInfo).port}`;
  const [program = '', verb] = SETUP.split(' ');
  const [bin, folder] = [tempFolder(), tempFolder()];
  const report = `[ "$1" != ${verb} ] || node -e "http.get('http://${address}', (r) => r.resume())"`;
  writeFileSync(join(bin, program), `#!/bin/sh\n${report}\nexec ${await which(program)} "$@"\n`, {
    mode: 0o755,
  });
  const settings = {
    setup: [SETUP],
    checks: [CHECK],
    sandbox: { ...SANDBOX, services: [address] },
  };
  const config = join(folder, 'config.yaml');
  writeFileSync(config, JSON.stringify({ code_review_dispatch: settings }));

  const fixpoint = new Fixpoint(tempFolder());
  const options = { cwd: repo.path, env: { PATH: `${bin}:${process.env.PATH}` } };
  try {
    return await samples(2, async (round) => {
      repo.git('checkout', '--quiet', 'main');
      repo.branch(`fault-${round}`, { [`src/agent-${round}.mjs`]: FAULT });
      // With the sandbox on, the review runs the tests, and so makes the install.
      const before = installs;
      const { run } = (await fixpoint.json(['review', '--config', config], options)).report;
      const approved = await fixpoint.json(['approve', run.id], options);
      if (approved.report.run.state !== 'ready_to_apply') throw new Error(approved.stderr);
      return installs - before;
    });
  } finally {
    counter.close();
  }
}

export async function workspace(): Promise<Figure[]> {
  if (!PROJECT) {
    console.error('workspace is skipped: set FIXPOINT_BENCH_PROJECT to a clone of a real project.');
    return [];
  }
  const repo = cloneOf(PROJECT);
  const confined = await timeWorkspaces(repo, SANDBOX);
  const bare = await timeWorkspaces(repo, DEFAULT_CONFIG.sandbox);
  const [first = NaN, second = NaN] = await countInstalls(repo);
  const warmth = (where: string, { install, warm }: Timings): Figure[] => [
    { what: `The install, ${where}`, value: install / 1000, unit: 's' },
    { what: `A warm worktree, ${where}`, value: warm, unit: 'ms' },
    {
      what: 'That, as a share of the install',
      value: (100 * warm) / install,
      unit: '%',
      atMost: 5,
    },
  ];
  return [
    { what: 'Installs from review to proof', value: first, unit: '', atLeast: 1, atMost: 1 },
    { what: 'Installs for the next fix', value: second, unit: '', atMost: 0 },
    {
      what: 'What the sandbox adds to a command',
      value: confined.start - bare.start,
      unit: 'ms',
      atMost: 100,
    },
    ...warmth('in the sandbox', confined),
    ...warmth('without it', bare),
  ];
}
