import { posix } from 'node:path';
import { lineFor, under, type Installer, type Project, type Recipe } from './recipe';
import type { Command } from './split-line';

const always = (): boolean => true;
const unlessOffline = (output: string): boolean =>
  !/Could not transfer|Transfer failed/.test(output);

function forGo(command: Command, project: Project): Recipe {
  return {
    family: 'go',
    inputs: project.find(['**/go.{mod,sum,work,work.sum}']),
    lines: [
      { run: lineFor(command, command.words) },
      // A private build cache starts empty, and every check would compile the standard library.
      { run: `${command.lead}go build std && go vet testing`, passesIf: always },
    ],
  };
}

// Cargo goes by a file's age, so what it built from stand-ins could pass for the real code.
const FORGET_OWN_CRATES =
  "cargo clean --quiet $(cargo tree --workspace --edges all --prefix none --format '{p}' | " +
  'awk \'/ \\(\\// { print "--package=" $1 }\' | sort -u) || cargo clean --quiet';

function forCargo(command: Command, project: Project): Recipe {
  const { lead, words } = command;
  const isElsewhere = words.some((word) => word.startsWith('--manifest-path'));
  const buildDependencies: Recipe['lines'] = [
    {
      run: `${lead}cargo build --quiet --workspace --tests --keep-going 2>/dev/null`,
      passesIf: always,
    },
    { run: `${lead}{ ${FORGET_OWN_CRATES}; }` },
  ];
  return {
    family: 'rust',
    inputs: project.find(['**/Cargo.{toml,lock}', '**/.cargo/config{,.toml}']),
    standIns: Object.fromEntries(project.find(['**/*.rs']).map((path) => [path, 'fn main() {}\n'])),
    lines: [{ run: lineFor(command, words) }, ...(isElsewhere ? [] : buildDependencies)],
  };
}

/** Maven fetches a test framework's runner only once it meets a test, and checks have no network. */
function forMaven(command: Command, project: Project): Recipe {
  const poms = project.find(['**/pom.xml']);
  const standIns = poms.flatMap((pom) =>
    under(posix.dirname(pom), [
      'src/test/java/StandInTest.java',
      'target/test-classes/StandInTest.class',
    ]),
  );
  const options = command.words.filter((word) => !word.startsWith('dependency:'));
  return {
    family: 'java',
    isApart: true,
    inputs: [...poms, ...project.find(['**/.mvn/**', '**/mvnw'])],
    standIns: Object.fromEntries(standIns.map((path) => [path, 'public class StandInTest {}\n'])),
    lines: [
      // It cannot resolve a module's siblings, which the next line's build can.
      { run: lineFor(command, command.words), ...(poms.length > 1 && { passesIf: unlessOffline }) },
      // A strict build may refuse to compile the stand-in, so Surefire is also called by itself.
      ...['surefire:test', 'test'].map((goal) => ({
        run: lineFor(command, [...options, '--fail-never', goal]),
        passesIf: unlessOffline,
      })),
      { run: 'find . -mindepth 1 -delete' },
    ],
  };
}

/** Outside the sandbox these keep a cache of their own in the user's home, and need none of ours. */
export const compiledInstaller: Installer = async (command, project) => {
  if (!project.isSandboxed) return null;
  const [path = '', ...rest] = command.words;
  const program = posix.basename(path);
  const verbs = rest.filter((word) => !word.startsWith('-'));
  if (program === 'go' && verbs[0] === 'mod' && verbs[1] === 'download')
    return forGo(command, project);
  if (program === 'cargo' && verbs[0] === 'fetch') return forCargo(command, project);
  const onlyResolves =
    verbs.length > 0 &&
    verbs.every((verb) => /^dependency:(go-offline|resolve(-plugins)?)$/.test(verb));
  return ['mvn', 'mvnw'].includes(program) && onlyResolves ? forMaven(command, project) : null;
};
