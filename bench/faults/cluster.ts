import { setTimeout as sleep } from 'node:timers/promises';
import { createTRPCClient, httpLink } from '@trpc/client';
import { freePort, type Postgres } from '@/bench/support/postgres';
import type { Random } from '@/bench/support/random';
import type { Api } from '@/bench/support/server';
import { Fixpoint } from '@/e2e/support/fixpoint';
import type { AppRouter } from '@/server/api/router';
import type { Environment } from '@/server/platform/environment';
import { LEASE_SECONDS } from '@/server/store/runs/steps';
import { tempFolder } from '@/testing/temp-folder';
import type { Interval } from './read-log';

type Started = ReturnType<Fixpoint['start']>;

const WORKERS = 3;
const MOST_DRAIN_SECONDS = 15;

/** The processes under test: a server and three workers on Postgres, or one embedded server. */
export class Cluster {
  readonly faults = { kills: 0, drains: 0, freezes: 0, databaseCrashes: 0 };
  /** Processes that ended though nobody killed them, or did not end well when asked to. */
  readonly deaths: string[] = [];
  /** Times at which the only process was frozen, so that nothing could have resumed. */
  readonly standstills: Interval[] = [];
  readonly api: Api;
  private readonly victims: { args: string[]; process: Started }[] = [];
  private readonly frozen = new Set<Started>();
  /** Those that the test itself is ending. */
  private readonly ending = new Set<Started>();
  private readonly thaws: Promise<void>[] = [];
  private stopping = false;

  private constructor(
    readonly fixpoint: Fixpoint,
    private readonly env: Environment,
    private readonly postgres: Postgres | null,
    port: number,
  ) {
    const url = `http://127.0.0.1:${port}/api/trpc`;
    this.api = createTRPCClient<AppRouter>({ links: [httpLink({ url })] });
    const serve = ['serve', '--port', String(port)];
    if (postgres) this.launch([...serve, '--slots', '1']);
    const commands = postgres ? Array.from({ length: WORKERS }, () => ['worker']) : [serve];
    for (const args of commands) this.victims.push({ args, process: this.launch(args) });
  }

  static async start(env: Environment, postgres: Postgres | null): Promise<Cluster> {
    const fixpoint = new Fixpoint(tempFolder());
    return new Cluster(
      fixpoint,
      { ...env, DATABASE_URL: postgres?.url },
      postgres,
      await freePort(),
    );
  }

  private launch(args: string[]): Started {
    const started = this.fixpoint.start(args, { env: this.env });
    void started.done.then(({ status, stdout, stderr }) => {
      if (this.stopping || this.ending.has(started)) return;
      // One that starts while the database is down says so and exits. A supervisor starts it again.
      if (stdout.includes('ready') || !stderr.includes('Cannot reach the database')) {
        const how = started.child.signalCode ?? `status ${status}`;
        this.report(`${args[0]} ended with ${how}: ${stderr.slice(-2000)}`);
      }
      const victim = this.victims.find(({ process }) => process === started);
      const replacement = this.launch(args);
      if (victim) victim.process = replacement;
    });
    return started;
  }

  /** Said at once too, since the test may never reach its end without that process. */
  private report(death: string): void {
    this.deaths.push(death);
    console.error(death);
  }

  private pick(random: Random): (typeof this.victims)[number] | undefined {
    const awake = this.victims.filter(({ process }) => !this.frozen.has(process));
    return awake[Math.floor(random() * awake.length)];
  }

  async kill(random: Random): Promise<void> {
    const victim = this.pick(random);
    if (!victim?.process.child.kill('SIGKILL')) return;
    this.ending.add(victim.process);
    await victim.process.done;
    victim.process = this.launch(victim.args);
    this.faults.kills += 1;
  }

  /** Sends SIGTERM to one that is up. It must exit by itself, with status 0. */
  async drain(random: Random): Promise<void> {
    const victim = this.pick(random);
    if (!victim?.process.output.stdout.includes('ready')) return;
    const { child, done } = victim.process;
    this.ending.add(victim.process);
    child.kill('SIGTERM');
    const timer = setTimeout(() => child.kill('SIGKILL'), MOST_DRAIN_SECONDS * 1000);
    const { status, stderr } = await done;
    clearTimeout(timer);
    if (status !== 0) this.report(`SIGTERM gave status ${status}: ${stderr.slice(-500)}`);
    victim.process = this.launch(victim.args);
    this.faults.drains += 1;
  }

  /** Stops one for longer than its lease, then lets it go on. */
  freeze(random: Random): void {
    const process = this.frozen.size === 0 ? this.pick(random)?.process : undefined;
    if (!process?.child.kill('SIGSTOP')) return;
    this.frozen.add(process);
    this.faults.freezes += 1;
    const from = Date.now();
    this.thaws.push(
      sleep((LEASE_SECONDS + 8) * 1000).then(() => {
        process.child.kill('SIGCONT');
        this.frozen.delete(process);
        if (!this.postgres) this.standstills.push({ from, to: Date.now() });
      }),
    );
  }

  async crashDatabase(): Promise<void> {
    if (!this.postgres) return;
    await this.postgres.crash();
    this.faults.databaseCrashes += 1;
  }

  async calm(): Promise<void> {
    await Promise.all(this.thaws);
  }

  async stop(): Promise<void> {
    this.stopping = true;
    await this.calm();
    await this.fixpoint.stop();
  }
}
