import type {
  Filter,
  FindingFilters,
  ListFilters,
  RunFilters,
  Page,
} from '@/server/domain/list-filters';
import type { App } from '@/server/services/app';
import { recentBranches } from '@/server/store/lists/branches';
import { listFindings, type ListedFinding } from '@/server/store/lists/list-findings';
import { listReviews, type ListedReview } from '@/server/store/lists/list-reviews';
import { listRuns } from '@/server/store/lists/list-runs';
import { listTasks, type ListedTask } from '@/server/store/lists/list-tasks';
import type { RunSummary } from '@/server/store/runs/run-summaries';

export function browseRuns({ db }: App, filters: RunFilters): Promise<Page<RunSummary>> {
  return listRuns(db, filters);
}

export function browseReviews({ db }: App, filters: ListFilters): Promise<Page<ListedReview>> {
  return listReviews(db, filters);
}

export function browseFindings({ db }: App, filters: FindingFilters): Promise<Page<ListedFinding>> {
  return listFindings(db, filters);
}

export function browseTasks({ db }: App, filters: ListFilters): Promise<Page<ListedTask>> {
  return listTasks(db, filters);
}

export function suggestBranches({ db }: App, repository?: Filter): Promise<string[]> {
  return recentBranches(db, repository);
}
