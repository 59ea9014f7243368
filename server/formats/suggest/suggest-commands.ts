import { forNode } from './node';
import { NOTHING, readManifest, tableAt, type Project, type SuggestedCommands } from './project';
import { forPython } from './python';

function forGo(project: Project): SuggestedCommands {
  if (!project.has('go.mod')) return NOTHING;
  return { setup: ['go mod download'], checks: ['go vet ./...', 'go test ./...'] };
}

async function forCargo(project: Project): Promise<SuggestedCommands> {
  const manifest = await readManifest(project, 'Cargo.toml');
  if (manifest === null) return NOTHING;
  const { workspace, package: root } = tableAt(manifest);
  return {
    setup: [project.has('Cargo.lock') ? 'cargo fetch --locked' : 'cargo fetch'],
    // Where a workspace's root is a package too, Cargo would test that package alone.
    checks: [`cargo test${workspace && root ? ' --workspace' : ''} --no-fail-fast`],
  };
}

function forMaven(project: Project): SuggestedCommands {
  if (!project.has('pom.xml')) return NOTHING;
  const hasWrapper = project.has('mvnw') && project.has('.mvn/wrapper/maven-wrapper.properties');
  const maven = hasWrapper ? './mvnw' : 'mvn';
  return { setup: [`${maven} -B -q dependency:go-offline`], checks: [`${maven} -B test`] };
}

/** The `setup` and `checks` that a repository's manifests imply, for a person to confirm. */
export async function suggestCommands(project: Project): Promise<SuggestedCommands> {
  const all = [
    await forNode(project),
    await forPython(project),
    forGo(project),
    await forCargo(project),
    forMaven(project),
  ];
  return { setup: all.flatMap(({ setup }) => setup), checks: all.flatMap(({ checks }) => checks) };
}
