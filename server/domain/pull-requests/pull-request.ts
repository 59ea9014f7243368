export const FORGE_KINDS = ['github', 'gitlab', 'gitea'] as const;
export type ForgeKind = (typeof FORGE_KINDS)[number];

export const FORGE_NAMES: Record<ForgeKind, string> = {
  github: 'GitHub',
  gitlab: 'GitLab',
  gitea: 'Gitea',
};

/** A repository on a forge. */
export type Project = {
  kind: ForgeKind;
  /** The forge's web address, with no slash at the end. */
  site: string;
  /** Such as `team/shop`. */
  path: string;
};

export function projectUrl({ site, path }: Project): string {
  return `${site}/${path}`;
}

/** What a forge says of a pull request. GitLab calls it a merge request. */
export interface PullFacts {
  number: number;
  url: string;
  title: string;
  description: string;
  author: string;
  state: 'open' | 'closed' | 'merged';
  isDraft: boolean;
  headCommit: string;
  headBranch: string;
  /** The path of the project that holds the branch. Null once that has been deleted. */
  headProject: string | null;
  isFork: boolean;
  baseBranch: string;
}
