'use client';

import { useMutation } from '@tanstack/react-query';
import { ListChecks, Pencil, Play } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTRPC, useTRPCClient, type Outputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Facts } from '@/components/ui/facts';
import { QueryState } from '@/components/ui/query-state';
import { Card } from '@/components/ui/section';
import { toast } from '@/components/ui/toast';
import { CheckFacts } from './command-lines';
import {
  CommandsEditor,
  isSameCommands,
  readDraft,
  type Commands,
  type CommandsDraft,
} from './commands-editor';
import { TryoutPanel } from './tryout/tryout-panel';
import { isRunning, useTryout, type Tryout } from './tryout/use-tryout';

type Description = Outputs['repositories']['get'];

function startingCommands({ config, suggested }: Description): CommandsDraft {
  if (config.checks.length > 0) return { setup: config.setup, checks: config.checks };
  return {
    setup: config.setup.length > 0 ? config.setup : suggested.setup,
    checks: suggested.checks.length > 0 ? suggested.checks : [''],
  };
}

function Introduction({ suggested }: Description): ReactElement {
  return (
    <div>
      <h2 className="flex items-center gap-2 font-semibold">
        <ListChecks className="text-accent" /> Confirm how to check a fix
      </h2>
      <p className="mt-1 text-muted">
        {suggested.checks.length > 0
          ? 'These are suggested by the project’s own files. '
          : 'The project’s files suggest no commands, so give your own. '}
        They run the branch’s code on this machine, in a throwaway worktree. Without checks, no fix
        can be proven.
      </p>
    </div>
  );
}

function SaveUntried(props: Description & { commands: Commands | null }): ReactElement {
  const { repository, config, commands } = props;
  const { settings } = useTRPCClient();
  const save = useMutation({
    async mutationFn({ setup, checks }: Commands) {
      const scope = { repositoryId: repository.id };
      const { version } = await settings.get.query(scope);
      // A setup that is in effect stays inherited, so that the repository's file can change it.
      const isSetupNew = !isSameCommands({ setup, checks }, { setup: config.setup, checks });
      const set = { ...(isSetupNew && { setup }), checks };
      await settings.edit.mutate({ ...scope, version, set, reset: [] });
      toast.success(`Saved the commands for ${repository.name}`);
    },
  });
  return (
    <Button
      busy={save.isPending}
      disabled={!commands}
      onClick={() => commands && save.mutate(commands)}
    >
      Use these commands
    </Button>
  );
}

function CommandsForm(props: Description & { tryout: Tryout | null }): ReactElement {
  const { repository, config, defaultBranch, tryout } = props;
  const [edited, setEdited] = useState<CommandsDraft | null>(null);
  const start = useMutation(useTRPC().tryouts.start.mutationOptions());

  const isSet = config.checks.length > 0;
  const running = tryout !== null && isRunning(tryout);
  const draft = (running ? null : edited) ?? tryout ?? startingCommands(props);
  const commands = readDraft(draft);
  const isEditing = edited !== null || !commands || !isSet || !isSameCommands(commands, config);
  const wasTried = tryout !== null && commands !== null && isSameCommands(commands, tryout);
  return (
    <Card>
      <form
        noValidate
        className="space-y-4 p-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (commands && !running) start.mutate({ repositoryId: repository.id, ...commands });
        }}
      >
        {!isSet && <Introduction {...props} />}
        {isEditing ? (
          <CommandsEditor draft={draft} onChange={setEdited} disabled={running} />
        ) : (
          <Facts>
            <CheckFacts {...config} />
          </Facts>
        )}
        <div className="flex flex-wrap items-center gap-2">
          <Button
            type="submit"
            variant={isEditing && !wasTried ? 'primary' : 'secondary'}
            icon={Play}
            busy={start.isPending || running}
            disabled={!commands}
          >
            {wasTried && !running ? 'Try again' : 'Try these commands'}
          </Button>
          {!isSet && !wasTried && <SaveUntried {...props} commands={commands} />}
          {!isEditing && !running && (
            <Button variant="ghost" icon={Pencil} onClick={() => setEdited(draft)}>
              Edit
            </Button>
          )}
          {isSet && edited && !tryout && (
            <Button variant="ghost" onClick={() => setEdited(null)}>
              Discard changes
            </Button>
          )}
          {!wasTried && (
            <p className="text-xs wrap-anywhere text-muted sm:ml-1">
              Trying runs them on {defaultBranch ?? 'HEAD'} in the sandbox, and saves nothing.
            </p>
          )}
        </div>
      </form>
      {tryout && (
        <TryoutPanel
          key={tryout.id}
          description={props}
          tryout={tryout}
          isStale={!wasTried}
          onSaved={() => setEdited(null)}
        />
      )}
    </Card>
  );
}

/** A repository's setup and checks, set or suggested, for an admin to edit, try and confirm. */
export function CommandsCard(props: Description): ReactElement {
  const tryout = useTryout(props.repository.id);
  return (
    <QueryState query={tryout}>{(data) => <CommandsForm {...props} tryout={data} />}</QueryState>
  );
}
