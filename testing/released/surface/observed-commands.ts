import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BIN, Fixpoint } from '@/e2e/support/fixpoint';
import { streamOf } from '@/testing/agent-stream';
import { unmigratedDataFolder } from '@/testing/data-folder';
import { RUNS } from '@/testing/released/names';
import { releasedPath } from '@/testing/released/recording';
import { unpackRelease } from '@/testing/released/unpack';
import { tempFolder } from '@/testing/temp-folder';
import { shapeOfSchema, shapeOfValues, type Fields } from './shape';

/** The real command line on the release's data, to observe what has no schema. */
async function install() {
  const { shop, backupFile } = unpackRelease();
  const fixpoint = new Fixpoint(await unmigratedDataFolder());
  const { status, stderr } = await fixpoint.run(['restore', backupFile]);
  if (status !== 0) throw new Error(stderr);
  return { fixpoint, cwd: shop.path };
}

export async function jsonOutputs(): Promise<Fields> {
  const { fixpoint, cwd } = await install();
  const { init, say, call } = streamOf('session');
  const input = init(cwd) + call('Write', { file_path: 'src/draft.js' }) + say('TASK_COMPLETE');
  const orders = {
    show: [RUNS.byModel],
    review: ['--head', 'feat/waiting'],
    approve: [RUNS.otherRepository],
    apply: [RUNS.ready],
    dismiss: [RUNS.imported, 'TASK-140', '--reason', 'Known'],
    retry: [RUNS.failed],
    waive: [RUNS.escalated, '--reason', 'Known'],
    cancel: [RUNS.detached],
    import: [releasedPath('reviews/feat-price'), releasedPath('config.yaml')],
    'config check': [releasedPath('config.yaml')],
    doctor: [],
    'user list': [],
    'token list': [],
    'watch --dry-run': [],
  };
  const shapes: Fields = {};
  for (const [command, args] of Object.entries(orders)) {
    const { report } = await fixpoint.json([...command.split(' '), ...args], { cwd, input });
    shapes[`fixpoint ${command} --json`] = shapeOfValues([report]);
  }
  return shapes;
}

async function connectMcp(home: string, cwd: string) {
  const client = new Client({ name: 'test', version: '1' });
  const env = { ...process.env, FIXPOINT_HOME: home } as Record<string, string>;
  const server = { command: process.execPath, args: [BIN, 'mcp'], cwd, env };
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }));
  return client;
}

export async function mcpInputs(): Promise<Fields> {
  const client = await connectMcp(tempFolder(), tempFolder());
  const { tools } = await client.listTools().finally(() => client.close());
  return Object.fromEntries(tools.map((tool) => [tool.name, shapeOfSchema(tool.inputSchema)]));
}

export async function mcpOutputs(): Promise<Fields> {
  const { fixpoint, cwd } = await install();
  const client = await connectMcp(fixpoint.home, cwd);
  const calls = {
    request_review: {},
    list_findings: { run_id: RUNS.thirdPush },
    get_tasks: { run_id: RUNS.thirdPush },
    get_run: { run_id: RUNS.applied },
  };
  const shapes: Fields = {};
  try {
    for (const [name, input] of Object.entries(calls)) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      const { text } = content[0] as { text: string };
      if (isError) throw new Error(`${name}: ${text}`);
      shapes[name] = shapeOfValues([JSON.parse(text)]);
    }
  } finally {
    await client.close();
  }
  return shapes;
}
