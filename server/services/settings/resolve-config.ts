import { pick } from '@/server/domain/collections';
import { FixpointError } from '@/server/domain/errors';
import { confine } from '@/server/domain/pull-requests/confine';
import type { PullFacts } from '@/server/domain/pull-requests/pull-request';
import { CONFIG_FILES, type Config, type ConfigLayer } from '@/server/domain/settings/config';
import {
  flattenLayer,
  mergeLayers,
  nestLayer,
  splitByTrust,
  type ConfigLayers,
} from '@/server/domain/settings/config-layers';
import { readConfig } from '@/server/formats/config/read-config';
import { decodeText } from '@/server/formats/decode-text';
import { readBlobs } from '@/server/git/files/read-blobs';
import { openSnapshot } from '@/server/git/files/snapshot';
import { modelWarnings } from '@/server/models/catalogue';
import { sha256 } from '@/server/platform/hash';
import type { App } from '@/server/services/app';
import { pullOfRun } from '@/server/store/pull-requests/pull-requests';
import { getRepository, type Repository } from '@/server/store/repositories';
import type { Run } from '@/server/store/runs/runs';
import { currentSettings } from '@/server/store/settings';
import { isTrusted } from '@/server/store/trust';

/** Commands and endpoints in a repository's own file that nobody has trusted yet. */
export interface UntrustedSettings {
  file: string;
  hash: string;
  values: ConfigLayer;
}

export interface ResolvedConfig {
  config: Config;
  layers: ConfigLayers;
  untrusted: UntrustedSettings | null;
  warnings: string[];
}

interface ConfigScope {
  repository: Repository;
  /** The repository's file is read from here, so that a branch cannot loosen its own review. */
  base: string | null;
  commandLine?: ConfigLayer;
  /** Set where the code is a pull request's. */
  pull?: PullFacts;
}

interface FoundFile {
  file: string;
  layer: ConfigLayer;
  warnings: string[];
}

type FileLayer = Pick<ResolvedConfig, 'untrusted' | 'warnings'> & { layer: ConfigLayer };

export function trustHash(guarded: ConfigLayer): string {
  return sha256(JSON.stringify(guarded));
}

async function applyTrust(app: App, repository: Repository, found: FoundFile): Promise<FileLayer> {
  const { file, warnings } = found;
  const { safe, guarded } = splitByTrust(found.layer);
  const keys = Object.keys(flattenLayer(guarded));
  const hash = trustHash(guarded);
  if (keys.length === 0 || (await isTrusted(app.db, repository.id, hash))) {
    const layer = nestLayer({ ...flattenLayer(safe), ...flattenLayer(guarded) }) as ConfigLayer;
    return { layer, untrusted: null, warnings };
  }
  const notice =
    `${file} sets ${keys.join(', ')}, which will not take effect until a person trusts that ` +
    'text: in the dashboard, or with "fixpoint trust".';
  return {
    layer: safe,
    untrusted: { file, hash, values: guarded },
    warnings: [...warnings, notice],
  };
}

/** The settings file of one commit, before any question of trust. */
export async function readRepositoryFile(
  repo: string,
  commit: string | null,
): Promise<FoundFile | null> {
  const files = await openSnapshot(repo, commit).files();
  for (const file of CONFIG_FILES) {
    const blob = files.get(file)?.blob;
    const bytes = blob && (await readBlobs(repo, [blob])).get(blob);
    if (!bytes) continue;
    const { layer, warnings } = readConfig(file, decodeText(bytes));
    if (layer) return { file, layer, warnings };
  }
  return null;
}

async function fileLayer(app: App, { repository, base }: ConfigScope): Promise<FileLayer> {
  const found = await readRepositoryFile(repository.path, base);
  return found ? applyTrust(app, repository, found) : { layer: {}, untrusted: null, warnings: [] };
}

export async function resolveConfig(app: App, scope: ConfigScope): Promise<ResolvedConfig> {
  const file = await fileLayer(app, scope);
  const layers: ConfigLayers = {
    global: await currentSettings(app.db, null),
    file: file.layer,
    repository: await currentSettings(app.db, scope.repository.id),
    command_line: scope.commandLine ?? {},
  };
  const merged = mergeLayers(layers);
  const { config, warnings: limits } = scope.pull
    ? confine(merged, scope.pull)
    : { config: merged, warnings: [] };
  const warnings = [...file.warnings, ...limits, ...modelWarnings(config)];
  return { config, layers, untrusted: file.untrusted, warnings };
}

/** For a page, which a mistake in the repository's file must not take down. No run may use it. */
export async function resolveDespiteFile(
  app: App,
  scope: ConfigScope,
): Promise<ResolvedConfig & { fileProblem: string | null }> {
  try {
    return { ...(await resolveConfig(app, scope)), fileProblem: null };
  } catch (error) {
    if (!(error instanceof FixpointError)) throw error;
    return { ...(await resolveConfig(app, { ...scope, base: null })), fileProblem: error.message };
  }
}

/** Today's settings for an existing run, so that a person can mend one and then go on. */
export async function resolveRunConfig(app: App, run: Run): Promise<ResolvedConfig> {
  const repository = await getRepository(app.db, run.repositoryId);
  return resolveConfig(app, {
    repository,
    base: run.settingsCommit ?? run.baseCommit,
    commandLine: run.commandLineConfig,
    pull: (await pullOfRun(app.db, run))?.facts,
  });
}

/** As `resolveRunConfig`, but with the thresholds by which the run's tasks were chosen. */
export async function resolveFixConfig(
  app: App,
  run: Run,
  { applies }: { applies?: boolean } = {},
): Promise<ResolvedConfig> {
  const resolved = await resolveRunConfig(app, run);
  const thresholds = pick(run.settings, [
    'severity_threshold',
    'fix_threshold',
    'confidence_threshold',
    'block_only_shown',
  ]);
  return {
    ...resolved,
    config: { ...resolved.config, ...thresholds, ...(applies && { auto_apply: true }) },
  };
}
