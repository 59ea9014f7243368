'use client';

import { useMutation } from '@tanstack/react-query';
import { FlaskConical, FolderGit2, GitMerge, Hand, ScanSearch, ShieldCheck } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { useTRPC } from '@/components/api/trpc';
import { CliOffer } from '@/components/settings/models/cli-offer';
import { Button, LinkButton } from '@/components/ui/button';
import { Card } from '@/components/ui/section';

const STEPS = [
  {
    icon: ScanSearch,
    title: 'Review',
    text: 'Reviewers read a branch’s tests, code and traces. Serious findings become tasks.',
  },
  {
    icon: Hand,
    title: 'Approve',
    text: 'You choose the tasks, and see the fixer, its limits and its budget beforehand.',
  },
  {
    icon: ShieldCheck,
    title: 'Prove',
    text: 'A fix must stay in scope, pass your checks and survive a second review.',
  },
  {
    icon: GitMerge,
    title: 'Apply',
    text: 'The fix waits on a branch of its own. Your checkout changes only when you say so.',
  },
];

export function FirstRunGuide(): ReactElement {
  const router = useRouter();
  const example = useMutation(
    useTRPC().repositories.createExample.mutationOptions({
      onSuccess: (run) => router.push(`/runs/${run.id}`),
    }),
  );
  return (
    <Card>
      <div className="px-5 py-8 sm:px-8 sm:py-12">
        <h2 className="max-w-xl text-2xl font-semibold tracking-tight text-balance">
          Nothing is complete until the fix is proven
        </h2>
        <p className="mt-2 max-w-xl text-base text-muted">
          Start with a branch of your own, or with the example: a small git repository with real
          faults, which goes through the whole loop and needs no API key.
        </p>
        <div className="mt-6 flex flex-wrap gap-2">
          <Permitted to="repositories.createExample" what="Adding a repository">
            <LinkButton href="/reviews/new" variant="primary" icon={FolderGit2}>
              Review a repository
            </LinkButton>
            <Button
              icon={FlaskConical}
              busy={example.isPending || example.isSuccess}
              onClick={() => example.mutate()}
            >
              Try the example
            </Button>
          </Permitted>
        </div>
        <CliOffer repositoryId={null} className="mt-6 max-w-3xl" />
      </div>
      <ol className="grid gap-6 rounded-b-lg border-t bg-subtle p-5 sm:grid-cols-2 sm:p-8 xl:grid-cols-4">
        {STEPS.map(({ icon: Icon, title, text }) => (
          <li key={title}>
            <h3 className="flex items-center gap-2 font-semibold">
              <Icon className="text-accent" /> {title}
            </h3>
            <p className="mt-1 text-muted">{text}</p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
