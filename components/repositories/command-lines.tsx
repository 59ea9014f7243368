import type { ReactElement } from 'react';
import { Fact } from '@/components/ui/facts';
import { spelledOut, type Check, type SetupStep } from '@/server/domain/settings/commands';
import { DEFAULT_CONFIG, type Config } from '@/server/domain/settings/config';
import { count } from '@/server/domain/words';

export function CommandLines({ lines }: { lines: string[] }): ReactElement {
  if (lines.length === 0) return <span className="text-muted">None</span>;
  return <code className="block font-mono text-xs/5 whitespace-pre-wrap">{lines.join('\n')}</code>;
}

function Detail({ label, values }: { label: string; values?: string[] }): ReactElement | null {
  if (!values) return null;
  return (
    <p className="text-xs/5 text-muted">
      {label} <code className="font-mono">{values.join(', ') || '(no files)'}</code>
    </p>
  );
}

function Commands({ entries }: { entries: (string | (SetupStep & Check))[] }): ReactElement {
  if (entries.length === 0) return <CommandLines lines={[]} />;
  return (
    <ul>
      {entries.map(spelledOut).map(({ run, depends_on, paths, junit }, index) => (
        <li key={index}>
          <CommandLines lines={[run]} />
          <div className="pl-4">
            <Detail label="Depends on" values={depends_on} />
            <Detail label="Only for changes in" values={paths} />
            <Detail label="JUnit report" values={junit ? [junit] : undefined} />
          </div>
        </li>
      ))}
    </ul>
  );
}

function Sandbox({ sandbox }: Pick<Config, 'sandbox'>): ReactElement {
  if (!sandbox.enabled) return <>Off: commands can reach this machine’s files and network</>;
  const { hosts, services, read, memory_mb, max_processes } = sandbox;
  const usual = DEFAULT_CONFIG.sandbox;
  return (
    <>
      On: commands run in the sandbox
      {hosts.length > 0 && <Detail label="Setup may also reach" values={hosts} />}
      {services.length > 0 && <Detail label="Commands may reach" values={services} />}
      {read.length > 0 && <Detail label="Commands may also read" values={read} />}
      {(memory_mb !== usual.memory_mb || max_processes !== usual.max_processes) && (
        <p className="text-xs/5 text-muted">
          At most {count(memory_mb, 'MB', 'MB')} and {count(max_processes, 'process', 'processes')}{' '}
          for a command
        </p>
      )}
    </>
  );
}

export function CheckFacts({ setup, checks, pass_env, sandbox, analyzers }: Config): ReactElement {
  const runsAnything = setup.length + checks.length + analyzers.length > 0;
  return (
    <>
      {setup.length > 0 && (
        <Fact label="Setup">
          <Commands entries={setup} />
        </Fact>
      )}
      <Fact label="Checks">
        <Commands entries={checks} />
      </Fact>
      {runsAnything && pass_env.length > 0 && (
        <Fact label="Variables">
          <CommandLines lines={[pass_env.join(', ')]} />
        </Fact>
      )}
      {runsAnything && (
        <Fact label="Sandbox">
          <Sandbox sandbox={sandbox} />
        </Fact>
      )}
    </>
  );
}
