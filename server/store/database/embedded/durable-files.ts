import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** `-F` switches syncing off. Of Postgres's ways to sync, PGlite passes on `fsync` alone. */
export const DURABLE_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  '-c',
  'wal_sync_method=fsync',
];

interface HostFiles {
  stream_ops: { fsync?: (stream: { nfd: number }) => void };
  tryFSOperation: (work: () => void) => void;
}

/** PGlite's own files ignore `fsync`, so a power cut would lose committed work, or the database. */
export class DurableFiles extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const addSync = (module: object): void => {
      const files = (module as { NODEFS: HostFiles }).NODEFS;
      files.stream_ops.fsync = ({ nfd }) => files.tryFSOperation(() => fs.fsyncSync(nfd));
    };
    const preRun = [...(emscriptenOpts.preRun ?? []), addSync];
    return { emscriptenOpts: { ...emscriptenOpts, preRun } };
  }
}
