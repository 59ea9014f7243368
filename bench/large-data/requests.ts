import type { Session } from '@/server/cli/session/session';
import type { RunFilters } from '@/server/domain/list-filters';

/** One database, with some of what it holds to ask about. */
export interface Target {
  api: Session['api'];
  repositoryId: string;
  /** Spread over the whole year. */
  runs: { id: string; branch: string; topicId: string; createdAt: Date }[];
}

/** Returns what the page would show, which must be nothing exactly if the request `isEmpty`. */
export interface Request {
  what: string;
  send(target: Target, run: Target['runs'][number]): Promise<unknown[]>;
  isEmpty?: boolean;
}

const LISTS = ['runs', 'reviews', 'findings', 'tasks'] as const;

type Filters = Omit<RunFilters, 'status'>;

async function page(
  { api }: Target,
  list: (typeof LISTS)[number],
  filters: Filters,
): Promise<unknown[]> {
  if (list === 'runs') return (await api.runs.list.query(filters)).rows;
  return (await api.browse[list].query(filters)).rows;
}

function requestsOf(list: (typeof LISTS)[number]): Request[] {
  const search = (kind: string, q: string): Request => ({
    what: `Search of ${list}, ${kind}`,
    send: (target) => page(target, list, { q }),
  });
  return [
    { what: `List of ${list}`, send: (target) => page(target, list, {}) },
    {
      what: `List of ${list}, a later page`,
      send: (target, { createdAt }) =>
        page(target, list, { repository: target.repositoryId, after: `${createdAt.getTime()}_0` }),
    },
    {
      what: `List of ${list}, one branch`,
      send: (target, { branch }) => page(target, list, { branch }),
    },
    {
      what: `List of ${list}, the main branch`,
      send: (target) => page(target, list, { branch: 'main' }),
    },
    {
      what: `List of ${list}, part of a branch's name`,
      send: (target, { branch }) => page(target, list, { branch: branch.slice('feat/'.length) }),
    },
    {
      what: `List of ${list}, a part that most branches have`,
      send: (target) => page(target, list, { branch: 'change' }),
    },
    {
      what: `List of ${list}, a part that up to 100 old branches have`,
      send: (target) => page(target, list, { branch: 'change-12' }),
    },
    {
      what: `List of ${list}, oldest first`,
      send: (target) => page(target, list, { sort: 'oldest' }),
    },
    search('a common word', 'timeout'),
    search('a rare word', 'deadlock'),
    search('two letters typed so far', 'de'),
    search("a task's id", 'TASK-1235'),
    { ...search('an absent word', 'zeppelin'), isEmpty: true },
  ];
}

export const INBOXES: Request[] = [1, 25].map((number) => ({
  what: `Inbox, page ${number}`,
  send: async ({ api }) =>
    (await api.runs.inbox.query({ pages: { awaiting_approval: number } })).waiting,
}));

export const PAGES: Request[] = [
  ...LISTS.flatMap(requestsOf),
  ...(['reviews', 'findings', 'tasks'] as const).flatMap((list): Request[] => [
    {
      what: `List of ${list}, P0 and P1 by priority`,
      send: async ({ api }) =>
        (await api.browse[list].query({ priority: ['P0', 'P1'], sort: 'priority' })).rows,
    },
    {
      what: `List of ${list}, one branch by priority`,
      send: async ({ api }, { branch }) =>
        (await api.browse[list].query({ branch, sort: 'priority' })).rows,
    },
    {
      what: `Search of ${list}, a rare word by priority`,
      send: async ({ api }) =>
        (await api.browse[list].query({ q: 'deadlock', sort: 'priority' })).rows,
    },
  ]),
  ...(['findings', 'tasks'] as const).map((list): Request => ({
    what: `Search of ${list}, quoted code`,
    send: (target) => page(target, list, { q: 'socket.setNoDelay(' }),
  })),
  ...INBOXES.slice(0, 1),
  {
    what: "A run's page",
    async send({ api }, { id: runId }) {
      const [{ findings }] = await Promise.all([
        api.runs.get.query({ runId }),
        api.runs.log.query({ runId, after: 0 }),
      ]);
      return findings;
    },
  },
  {
    what: "A branch's page",
    async send({ api }, { topicId: id }) {
      return (await api.browse.topic.query({ id })).runs;
    },
  },
];

export const TOTALS: Request[] = [
  ...(['30d', '12m'] as const).map((period) => ({
    what: `Insights over ${period === '30d' ? '30 days' : '12 months'}`,
    send: async ({ api }: Target) =>
      (await api.insights.get.query({ repositoryId: null, period })).sources,
  })),
  {
    what: 'Threshold preview',
    send: ({ api, repositoryId }) => api.settings.findingGroups.query({ repositoryId }),
  },
];
