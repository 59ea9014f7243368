import { confirm } from '@/server/cli/input/ask-yes-or-no';
import { EXIT } from '@/server/cli/exit-status';
import { repositoryIdOf } from '@/server/cli/input/name-repository';
import { withSession } from '@/server/cli/session/open-session';
import { print, tell } from '@/server/cli/output';
import type { Session } from '@/server/cli/session/session';
import { FixpointError } from '@/server/domain/errors';
import { listed, revealed } from '@/server/domain/words';
import { writeConfig } from '@/server/formats/config/write-config';

interface TrustOptions {
  yes?: boolean;
  base?: string;
  withdraw?: boolean;
}

async function withdraw({ api }: Session, repositoryId: string): Promise<number> {
  const { wasTrusted } = await api.repositories.withdrawTrust.mutate({ repositoryId });
  print(
    wasTrusted
      ? "Withdrawn. The commands in the repository's file are ignored until they are trusted again."
      : 'There is nothing to withdraw: nothing in this repository is trusted.',
  );
  return EXIT.complete;
}

async function give(
  { api }: Session,
  repositoryId: string,
  options: TrustOptions,
): Promise<number> {
  const { repository, isMissing, fileProblem, untrusted, overridden } =
    await api.repositories.get.query({ repositoryId, ref: options.base });
  if (isMissing) {
    const message = `${repository.path} is gone. Relink it with "fixpoint repo move".`;
    throw new FixpointError('bad_input', message);
  }
  if (fileProblem) throw new FixpointError('bad_input', fileProblem);
  print(
    untrusted
      ? `${untrusted.file} asks for:\n\n${revealed(writeConfig(untrusted.values))}`
      : 'There is nothing to trust: the committed settings hold no untrusted command.',
  );
  if (overridden.length > 0) {
    tell(
      `Warning: this repository's settings in the dashboard override the file's ` +
        `${listed(overridden)}. Reset them there for the file's values to take effect.`,
    );
  }
  if (!untrusted) return EXIT.complete;
  if (!(await confirm('Let Fixpoint use these where it runs?', options))) return EXIT.unfinished;
  await api.repositories.trust.mutate({ repositoryId, values: untrusted.values });
  print('Trusted, until that text changes.');
  return EXIT.complete;
}

export function trust(path: string, options: TrustOptions): Promise<number> {
  return withSession(async (session) => {
    const repositoryId = await repositoryIdOf(session, path);
    return options.withdraw
      ? withdraw(session, repositoryId)
      : give(session, repositoryId, options);
  });
}
