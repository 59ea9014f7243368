import * as z from 'zod';
import type { Project } from '@/server/domain/pull-requests/pull-request';
import { ForgeError } from '@/server/forges/forge';
import { sendRequest, type ForgeAnswer } from '@/server/forges/send-request';

const PAGE_SIZE = 50;
const PERMISSIONS =
  'Give GITEA_TOKEN the scopes write:repository, write:issue and read:user, ' +
  'and its account write access to the repository.';

export const userSchema = z.object({ login: z.string() });

/** Gitea's API for one repository. A path that starts with a slash is outside that repository. */
export class Gitea {
  private login: string | undefined;

  constructor(
    readonly project: Project,
    readonly token: string,
  ) {}

  send(method: string, path: string, body?: object): Promise<ForgeAnswer> {
    const whole = path.startsWith('/') ? path : `/repos/${this.project.path}/${path}`;
    const url = new URL(`${this.project.site}/api/v1${whole.replace(/\/$/, '')}`);
    return sendRequest(
      { kind: 'gitea', token: this.token, permissions: PERMISSIONS },
      { method, url, body: body && JSON.stringify(body) },
    );
  }

  private read<T>(path: string, schema: z.ZodType<T>, { body }: ForgeAnswer): T {
    const result = schema.safeParse(body);
    if (result.success) return result.data;
    throw new ForgeError(
      `${this.project.site} answered a request for "${path}" as Gitea would not. Check GITEA_URL.`,
      502,
    );
  }

  async get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.read(path, schema, await this.send('GET', path));
  }

  /**
   * Every page. Some lists have no `Link`, some ignore `page`, and some count what they hide, so
   * a list ends with its total or with a page that brings nothing new.
   */
  async list<T extends { id: number }>(path: string, schema: z.ZodType<T>): Promise<T[]> {
    const items = new Map<number, T>();
    for (let page = 1; ; page++) {
      const query = `${path.includes('?') ? '&' : '?'}limit=${PAGE_SIZE}&page=${page}`;
      const answer = await this.send('GET', path + query);
      const before = items.size;
      for (const item of this.read(path, z.array(schema).nullable(), answer) ?? []) {
        items.set(item.id, item);
      }
      const total = Number(answer.headers['x-total-count']);
      if (items.size === before || items.size >= total) return [...items.values()];
    }
  }

  async account(): Promise<string> {
    return (this.login ??= (await this.get('/user', userSchema)).login);
  }
}
