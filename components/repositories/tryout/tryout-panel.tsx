'use client';

import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { isSameCommands } from '@/components/repositories/commands-editor';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { toast } from '@/components/ui/toast';
import { shortCommit } from '@/server/domain/words';
import { PassView } from './pass-view';
import { SandboxNotice } from './sandbox-notice';
import { isRunning, type Pass, type Tryout } from './use-tryout';

interface TryoutPanelProps {
  description: Outputs['repositories']['get'];
  tryout: Tryout;
  /** The commands on the page are no longer those that were tried. */
  isStale: boolean;
  onSaved: () => void;
}

function hasFailedCheck(pass: Pass | null): boolean {
  if (pass?.state !== 'finished') return false;
  return pass.lines.some(({ kind, result }) => kind === 'check' && result?.passed === false);
}

function WithoutSandbox({ description, tryout }: TryoutPanelProps): ReactElement | null {
  const run = useMutation(useTRPC().tryouts.withoutSandbox.mutationOptions());
  const { id: tryoutId, sandboxed, unconfined, verdict } = tryout;
  const isMoot = sandboxed.state === 'cancelled' || verdict?.kind === 'worked';
  if (isMoot || unconfined?.state === 'finished') return null;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
      <Button
        busy={run.isPending}
        onClick={() => run.mutate({ repositoryId: description.repository.id, tryoutId })}
      >
        Try without the sandbox
      </Button>
      <p className="text-xs text-muted">
        The project’s code can then reach this machine’s files and network.
      </p>
    </div>
  );
}

function Confirm({ description, tryout, onSaved }: TryoutPanelProps): ReactElement | null {
  const { repository, config } = description;
  const { id: tryoutId, sandboxed, unconfined, verdict } = tryout;
  const worked = verdict?.kind === 'worked';
  const turnsOn = worked && !config.sandbox.enabled;
  const isNew = !isSameCommands(tryout, config);
  const confirm = useMutation(
    useTRPC().tryouts.confirm.mutationOptions({
      onSuccess() {
        toast.success(
          `${turnsOn ? 'Turned the sandbox on' : 'Saved the commands'} for ${repository.name}`,
        );
        onSaved();
      },
    }),
  );
  const hasResults = sandboxed.state === 'finished' || unconfined?.state === 'finished';
  if (!hasResults || (!isNew && !turnsOn)) return null;

  const passedOutside =
    unconfined?.state === 'finished' && unconfined.lines.every(({ result }) => result?.passed);
  const using = worked || passedOutside ? 'Use these commands' : 'Use these commands anyway';
  const turningOn = isNew ? 'Use these commands and turn the sandbox on' : 'Turn the sandbox on';
  const otherwise = config.sandbox.enabled
    ? 'The sandbox stays on. To run them without it, turn it off in Settings.'
    : 'The sandbox stays off, so a branch’s code will run without it.';
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
      <Button
        variant={worked ? 'primary' : 'secondary'}
        busy={confirm.isPending}
        className="h-auto! min-h-8 max-w-full py-1 whitespace-normal!"
        onClick={() => confirm.mutate({ repositoryId: repository.id, tryoutId })}
      >
        {turnsOn ? turningOn : using}
      </Button>
      {!worked && <p className="text-xs text-muted">{otherwise}</p>}
    </div>
  );
}

/** A try of the commands: its output while it runs, then its results and what to do with them. */
export function TryoutPanel(props: TryoutPanelProps): ReactElement {
  const { description, tryout, isStale } = props;
  const { branch, commit, sandboxed, unconfined } = tryout;
  const { tryouts } = useTRPC();
  const cancel = useMutation(tryouts.cancel.mutationOptions());
  const discard = useMutation(tryouts.discard.mutationOptions());
  const ref = { repositoryId: description.repository.id, tryoutId: tryout.id };
  const running = isRunning(tryout);
  const failsEitherWay =
    tryout.verdict?.kind !== 'cannot_tell' &&
    hasFailedCheck(unconfined) &&
    (sandboxed.state !== 'finished' || hasFailedCheck(sandboxed));
  const closing = running ? cancel : discard;
  return (
    <section aria-label="Tryout" className="space-y-3 border-t p-4">
      <div className="flex items-center justify-between gap-3">
        <h3 className="min-w-0 font-semibold wrap-anywhere">
          {running ? 'Trying' : 'Tried'} on {branch ?? 'HEAD'}{' '}
          <code className="ml-1 font-mono text-xs font-normal text-muted">
            {shortCommit(commit)}
          </code>
        </h3>
        <Button
          size="sm"
          variant={running ? 'secondary' : 'ghost'}
          busy={closing.isPending}
          onClick={() => closing.mutate(ref)}
        >
          {running ? 'Cancel' : 'Close'}
        </Button>
      </div>
      {isStale && (
        <Notice>You have edited the commands since. Try them before you use them.</Notice>
      )}
      {!running && !isStale && (
        <>
          <SandboxNotice repositoryId={ref.repositoryId} tryout={tryout} />
          {failsEitherWay && (
            <Notice tone="warning" title="A check already fails before any fix">
              A fix is accepted only when its checks pass. Mend what fails, or leave it out of the
              check.
            </Notice>
          )}
          <WithoutSandbox {...props} />
          <Confirm {...props} />
        </>
      )}
      <PassView
        where="In the sandbox"
        pass={sandboxed}
        isFolded={unconfined?.state === 'running'}
      />
      {unconfined && (
        <PassView
          where="Without the sandbox"
          pass={unconfined}
          isFolded={sandboxed.state === 'finished' && tryout.verdict?.kind !== 'not_compared'}
        />
      )}
    </section>
  );
}
