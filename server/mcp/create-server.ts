import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import type { TRPCClient } from '@trpc/client';
import * as z from 'zod';
import type { AppRouter } from '@/server/api/router';
import { FINDING_STATUSES, type FindingStatus } from '@/server/domain/findings/finding';
import { packageManifest } from '@/server/platform/package-root';
import type { RunReport } from '@/server/services/runs/json-report';

type Api = TRPCClient<AppRouter>;
type WaitForRun = (run: { id: string; lastEvent: number }) => Promise<void>;

export type Connect = <T>(work: (api: Api, waitForRun: WaitForRun) => Promise<T>) => Promise<T>;

const path = z.string().default('.').describe('A folder of the repository.');
const whichRun = z.object({
  run_id: z.string().optional().describe("Without it, the checked-out branch's newest run."),
  path,
});
const READS = { readOnlyHint: true };
const UNFINISHED = {
  run: { state: 'reviewing' },
  tasks: [],
  next: 'The review goes on. Call request_review again to wait for it.',
};

function answer(value: object): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(value, null, 2) }] };
}

async function reportOf(api: Api, runId: string): Promise<RunReport> {
  return (await api.runs.report.query({ runId })) as RunReport;
}

function findingsOf({ reviews, carried_findings }: RunReport, status: FindingStatus): object[] {
  const own = reviews.flatMap((review) =>
    [...review.findings, ...review.filtered_findings].map((finding) => ({
      review: review.id,
      ...finding,
    })),
  );
  return [...own, ...carried_findings].filter((finding) => finding.status === status);
}

/** The tools only ask and read. To approve, dismiss or waive is for a person. */
export function createMcpServer(connect: Connect, cwd: string): McpServer {
  const server = new McpServer({ name: 'fixpoint', version: packageManifest().version });

  let earlier: Promise<unknown> = Promise.resolve();

  /** After any that was left running. Code that has not changed since gets that review's run. */
  function review(order: { cwd: string; intent?: string }): Promise<object> {
    const result = earlier.then(() =>
      connect(async (api, waitForRun) => {
        const started = await api.gate.requestReview.mutate(order);
        await waitForRun(started);
        const { run } = await reportOf(api, started.id);
        return { run, tasks: await api.gate.openTasks.query({ runId: run.id }) };
      }),
    );
    earlier = result.catch(() => {});
    return result;
  }

  function onRun(
    input: z.infer<typeof whichRun>,
    read: (api: Api, runId: string) => Promise<object>,
  ): Promise<CallToolResult> {
    return connect(async (api) => {
      const runId =
        input.run_id ?? (await api.gate.latestRun.query({ cwd: resolve(cwd, input.path) })).id;
      return answer(await read(api, runId));
    });
  }

  server.registerTool(
    'request_review',
    {
      description:
        'Reviews the checked-out branch, uncommitted work included, and waits for the result. ' +
        'The work has passed only if the state is "complete". Otherwise fix the tasks and ask again. ' +
        'Pass wait_seconds: 45, since a review can outlast the minute that many clients give a call.',
      inputSchema: z.object({
        path,
        task: z.string().optional().describe('What the change was meant to do.'),
        wait_seconds: z
          .number()
          .min(0)
          .max(86_400)
          .optional()
          .describe('Answer after this long, even if the review has not ended.'),
      }),
    },
    async ({ path: folder, task, wait_seconds: seconds }) => {
      const result = review({ cwd: resolve(cwd, folder), intent: task });
      if (seconds === undefined) return answer(await result);
      return answer(
        await Promise.race([result, sleep(seconds * 1000, UNFINISHED, { ref: false })]),
      );
    },
  );

  server.registerTool(
    'list_findings',
    {
      description: "Lists a run's findings, whether or not they block.",
      inputSchema: whichRun.extend({ status: z.enum(FINDING_STATUSES).default('open') }),
      annotations: READS,
    },
    (input) =>
      onRun(input, async (api, runId) => {
        const report = await reportOf(api, runId);
        return {
          run_id: runId,
          state: report.run.state,
          findings: findingsOf(report, input.status),
        };
      }),
  );

  server.registerTool(
    'get_tasks',
    {
      description: "Gives a run's open tasks. Each is the input of one TaskCreate call.",
      inputSchema: whichRun,
      annotations: READS,
    },
    (input) =>
      onRun(input, async (api, runId) => {
        const { state } = (await reportOf(api, runId)).run;
        return { run_id: runId, state, tasks: await api.gate.openTasks.query({ runId }) };
      }),
  );

  server.registerTool(
    'get_run',
    {
      description: 'Gives all of a run: its state, reviews, tasks, fix attempts and files.',
      inputSchema: whichRun,
      annotations: READS,
    },
    (input) => onRun(input, reportOf),
  );
  return server;
}
