import { localContext } from '@/server/api/local-context';
import { appRouter } from '@/server/api/router';
import type { App } from '@/server/services/app';
import { settle } from './app';

type Api = ReturnType<typeof appRouter.createCaller>;
type Order = Omit<Parameters<Api['runs']['start']>[0], 'source'>;

/** The API, and ways to take a run as far as it goes without a person. */
export function asLead(app: App) {
  const api = appRouter.createCaller(localContext(app));
  return {
    api,
    review: ({ path }: { path: string }, order: Order = {}) =>
      settle(app, api.runs.start({ source: path, ...order })),
    approve: ({ id }: { id: string }, more = {}) =>
      settle(app, api.runs.approve({ runId: id, ...more })),
    apply: ({ id }: { id: string }) => settle(app, api.runs.applyFix({ runId: id })),
    topicOf: ({ topicId }: { topicId: string }) => api.browse.topic({ id: topicId }),
  };
}

export function sarifOn(uri: string, startLine: number) {
  const rule = { id: 'known-vulnerability', properties: { 'security-severity': '9.8' } };
  const locations = [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }];
  const results = [{ ruleId: rule.id, message: { text: 'A vulnerable version.' }, locations }];
  const text = JSON.stringify({
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'audit', rules: [rule] } }, results }],
  });
  return { kind: 'sarif' as const, name: 'audit.sarif', text };
}
