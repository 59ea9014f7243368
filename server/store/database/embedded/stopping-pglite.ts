import { PGlite } from '@electric-sql/pglite';
import { messageOf } from '@/server/domain/errors';
import { DURABLE_PARAMETERS, DurableFiles } from './durable-files';

const LAST_WORDS = /\b(?:PANIC|FATAL): +(.*)/;

/** PGlite zeroes the whole cache as it starts, and the system caches the files too. */
const SMALL_CACHE = ['-c', 'shared_buffers=32MB'];

/**
 * Postgres aborts when it cannot write its log, and counts on its process ending there. PGlite
 * catches that and carries on in the wreck, which spins for ever. This one stops, and says why.
 */
export class StoppingPGlite extends PGlite {
  onAbort = (_cause: string): void => {};
  private readonly said: { lastWords?: string };
  private fault: Error | null = null;

  constructor(folder: string) {
    const said: StoppingPGlite['said'] = {};
    super(folder, {
      fs: new DurableFiles(folder),
      startParams: [...DURABLE_PARAMETERS, ...SMALL_CACHE],
      onStderr(line) {
        said.lastWords = LAST_WORDS.exec(line)?.[1] ?? said.lastWords;
        return false;
      },
    });
    this.said = said;
  }

  private stop(error: unknown): Error {
    if (this.fault) return this.fault;
    const fault = (this.fault = new Error(this.said.lastWords ?? messageOf(error)));
    const refuse = (): never => {
      throw fault;
    };
    // These are what PGlite calls after an exception, so throwing from them ends its loop.
    Object.assign(this.Module, {
      stackRestore: refuse,
      _PostgresSendReadyForQueryIfNecessary: refuse,
    });
    this.onAbort(fault.message);
    return fault;
  }

  async open(): Promise<void> {
    await this.waitReady.catch(async (error: unknown) => {
      const fault = this.stop(error);
      await this.close();
      throw fault;
    });
  }

  override execProtocolRawSync(message: Uint8Array): Uint8Array {
    if (this.fault) throw this.fault;
    const { _PostgresMainLoopOnce: loopOnce } = this.Module;
    this.Module._PostgresMainLoopOnce = () => {
      try {
        loopOnce();
      } catch (error) {
        throw error instanceof WebAssembly.RuntimeError ? this.stop(error) : error;
      }
    };
    try {
      return super.execProtocolRawSync(message);
    } catch (error) {
      throw this.stop(error);
    } finally {
      this.Module._PostgresMainLoopOnce = loopOnce;
    }
  }

  /** Or the socket server would send a ROLLBACK, and nobody would hear that it failed. */
  override isInTransaction(): boolean {
    return !this.fault && super.isInTransaction();
  }

  /** After an abort it must write no checkpoint: the next start recovers from the log. */
  override async close(): Promise<void> {
    await (this.fault ? this.fs?.closeFs() : super.close());
  }
}
