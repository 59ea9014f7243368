// Stores what a release makes of story.ts. Run it once, on the day of a release:
//   FIXPOINT_TEST_BIN=<its bin/fixpoint.js> npx tsx testing/released/record/record-data.ts <folder>
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { stringify } from 'yaml';
import { Fixpoint } from '@/e2e/support/fixpoint';
import { isolateEnvironment } from '@/testing/environment';
import { ACCOUNT, RECORDED_IN } from '@/testing/released/recording';
import { startScriptedModel } from '@/testing/scripted-model';
import { Story, storyModel } from './story';

const out = resolve(process.argv[2]!);
const save = (name: string, text: string | Buffer) => writeFileSync(join(out, name), text);

isolateEnvironment();
mkdirSync(RECORDED_IN);
const story = new Story();
const repositories = { shop: story.shop, blog: story.blog };
for (const [name, repo] of Object.entries(repositories)) {
  renameSync(repo.path, join(RECORDED_IN, name));
  Object.assign(repo, { path: join(RECORDED_IN, name) });
}
const fixpoint = new Fixpoint(join(RECORDED_IN, 'home'));
const model = await startScriptedModel(storyModel);

async function restart(env?: Record<string, string>) {
  await fixpoint.stop();
  story.api = (await fixpoint.serve(env)).api;
}

async function command(...args: string[]) {
  const { status, stdout, stderr } = await fixpoint.run(args, { input: ACCOUNT.password });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

try {
  await restart(model.env);
  await story.setUp();
  await story.reviewWithAModel();
  await restart();
  await story.pushThreeTimes();
  await story.fix();
  await story.giveUp();
  await story.reviewTraces();
  await story.gateAnAgent();
  await story.reviewOffABranch();
  // Asking for insights fills the tables that summarise findings.
  await story.api.insights.get.query({ repositoryId: null, period: '7d' });
  await command('user', 'add', ACCOUNT.email, '--role', 'admin');
  const token = (await command('token', 'add', ACCOUNT.email, 'ci', '--role', 'viewer')).trim();

  const reports: Record<string, unknown> = {};
  for (const [name, runId] of Object.entries(story.runs)) {
    reports[name] = await story.api.runs.report.query({ runId });
  }
  save('reports.yaml', stringify(reports, { lineWidth: 0 }));
  save('names.json', `${JSON.stringify({ runs: story.runs, token }, null, 2)}\n`);
  await command('export', '--all', '--repo', story.shop.path, '--out', join(out, 'reviews'));
  save(
    'effective-config.json',
    await command('config', 'check', join(out, 'config.yaml'), '--json'),
  );
  await command('backup', join(RECORDED_IN, 'backup'));
  save('backup.jsonl', gunzipSync(readFileSync(join(RECORDED_IN, 'backup'))));
  for (const [name, repo] of Object.entries(repositories)) {
    save(`${name}.fast-import`, `${repo.git('fast-export', '--all')}\n`);
  }
} finally {
  await fixpoint.stop();
  rmSync(RECORDED_IN, { recursive: true });
}
