import * as z from 'zod';

export const BACKUP_FORMAT = 'fixpoint-backup';
export const BACKUP_VERSION = 1;

export const backupHeaderSchema = z.object({
  format: z.literal(BACKUP_FORMAT),
  version: z.literal(BACKUP_VERSION),
  fixpoint: z.string(),
  createdAt: z.string(),
  /** The data folder it came from, so that paths into that folder can be moved. */
  home: z.string().min(1),
});

const KEPT_FOLDER = /^(clones\/[^/]+|example-[^/]+|unreviewed)(?=\/|$)/;

/** The folder that a backup keeps as a whole and that holds this path of the data folder. */
export function keptFolderOf(path: string): string | null {
  const strays = path.includes('\0') || path.split('/').some((part) => /^\.{0,2}$/.test(part));
  return strays ? null : (KEPT_FOLDER.exec(path)?.[0] ?? null);
}

const keptPath = z.string().refine(keptFolderOf);

/** Values are in Postgres's own text form, which loses nothing of any type. */
const rowSchema = z.array(z.string().nullable());

export const backupEntrySchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('migrations'), names: z.array(z.string()).min(1) }),
  z.object({
    kind: z.literal('rows'),
    table: z.string(),
    columns: z.array(z.string()),
    rows: z.array(rowSchema),
  }),
  z.object({ kind: z.literal('sequence'), name: z.string(), value: z.string().regex(/^-?\d+$/) }),
  z.object({ kind: z.literal('folder'), path: keptPath }),
  // A large file takes several entries, each of which continues the one before.
  z.object({ kind: z.literal('file'), path: keptPath, executable: z.boolean(), data: z.string() }),
]);

export type BackupHeader = z.infer<typeof backupHeaderSchema>;
export type BackupEntry = z.infer<typeof backupEntrySchema>;
export type EntryOf<Kind extends BackupEntry['kind']> = Extract<BackupEntry, { kind: Kind }>;

export interface BackupSummary {
  rows: number;
  /** Clones and examples, by their path in the data folder. */
  folders: string[];
  warnings: string[];
}

export function addToSummary(summary: BackupSummary, entry: BackupEntry): void {
  if (entry.kind === 'rows') summary.rows += entry.rows.length;
  if (entry.kind === 'folder' && keptFolderOf(entry.path) === entry.path) {
    summary.folders.push(entry.path);
  }
}
