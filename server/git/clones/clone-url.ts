import { existsSync } from 'node:fs';
import { FixpointError } from '@/server/domain/errors';

export const CLONE_PROTOCOLS = ['https', 'http', 'ssh', 'git', 'file'];

const WITH_PROTOCOL = new RegExp(`^(${CLONE_PROTOCOLS.join('|')})://(?!-)\\S+$`);
const LIKE_SCP = /^\w[\w.-]*@\w[\w.-]*:(?![:-])\S+$/;

/** True for the URLs that can be cloned, `git@host:path` among them, and false for a path. */
export function isCloneUrl(text: string): boolean {
  return WITH_PROTOCOL.test(text) || LIKE_SCP.test(text);
}

/**
 * The same for every spelling of a URL: with a last slash or `.git`, or without. Only on a disk
 * can `app` and `app.git` be two repositories, and there each keeps its name.
 */
export function plainUrl(url: string): string {
  const trimmed = url.replace(/(?<!\/)(\/+\.git)?\/*$/, '');
  const plain = trimmed.replace(/\.git$/, '');
  const folder = /^file:\/\/(\/.*)/.exec(plain)?.[1];
  const isAnother = folder && ['.git', 'HEAD'].some((name) => existsSync(`${folder}/${name}`));
  return isAnother && existsSync(`${folder}.git`) ? trimmed : plain;
}

/** Over HTTP a token can stand in for the user name, or ride in the query. */
function holdsCredentials(url: string): boolean {
  return /^https?:\/\/([^/]*@|.*\?)/.test(url) || /^\w+:\/\/[^/@]*:[^/@]*@/.test(url);
}

/** The messages leave the URL out, since it may hold a secret. */
export function checkCloneUrl(url: string): void {
  if (!isCloneUrl(url)) {
    throw new FixpointError(
      'bad_input',
      'That is not a clone URL. Give one like git@host:path, or one that starts with ' +
        `${CLONE_PROTOCOLS.map((protocol) => `${protocol}://`).join(', ')}.`,
    );
  }
  if (holdsCredentials(url)) {
    throw new FixpointError(
      'bad_input',
      'The URL holds a user name, password or token, and would be stored. Give it without, and ' +
        'let a git credential helper or an SSH key sign in on the machine that runs Fixpoint.',
    );
  }
}
