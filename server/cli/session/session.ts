import type { TRPCClient } from '@trpc/client';
import type { AppRouter } from '@/server/api/router';
import type { RunReport } from '@/server/services/runs/json-report';

/** A command's way to Fixpoint: the same API, whether a server answers it or this process does. */
export interface Session {
  api: TRPCClient<AppRouter>;
  /** The dashboard's address, where one runs. */
  url: string | null;
  /** False for a server elsewhere, to which this machine's paths mean nothing. */
  sharesFiles: boolean;
  /** Does the run's pending steps, unless a server's runner will. */
  work(runId: string, until?: AbortSignal): Promise<void>;
  /** Sends what is due to a pull request, unless a server will. */
  send(topicId: string): Promise<void>;
  close(): Promise<void>;
}

export function readReport({ api }: Session, runId: string): Promise<RunReport> {
  return api.runs.report.query({ runId }) as Promise<RunReport>;
}
