import type { LineRange } from '@/server/domain/findings/finding';
import type { ArtifactLocation, Result, SarifRun } from './read-schema';

const ABSOLUTE = /^([a-z][a-z\d+.-]*:|\/)/i;
const MAX_BASES = 10;

/** Some tools write plain paths where a URI belongs, so a stray `%` stays as it is. */
function decodePath(uri: string): string {
  const path = uri.replace(/^file:(\/\/[^/]*)?/i, '').replaceAll('\\', '/');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function pathOf(run: SarifRun, reference: ArtifactLocation): string | null {
  const location = reference.uri ? reference : run.artifacts?.[reference.index ?? -1]?.location;
  if (!location?.uri) return null;
  let { uri, uriBaseId } = location;
  for (let step = 0; step < MAX_BASES && uriBaseId && !ABSOLUTE.test(uri); step += 1) {
    const base: ArtifactLocation | undefined = run.originalUriBaseIds?.[uriBaseId];
    if (base?.uri) uri = `${base.uri.replace(/\/$/, '')}/${uri}`;
    uriBaseId = base?.uriBaseId;
  }
  return decodePath(uri);
}

export function readLocation(
  run: SarifRun,
  result: Result,
): { path: string | null; lines: LineRange | null } {
  const physical = result.locations?.find((each) => each.physicalLocation)?.physicalLocation;
  const first = physical?.region?.startLine ?? 0;
  return {
    path: physical?.artifactLocation ? pathOf(run, physical.artifactLocation) : null,
    lines: first > 0 ? [first, Math.max(first, physical?.region?.endLine ?? first)] : null,
  };
}
