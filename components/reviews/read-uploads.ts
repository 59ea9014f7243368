import type { Inputs } from '@/components/api/trpc';
import { readBase64 } from '@/components/ui/read-base64';
import { FixpointError } from '@/server/domain/errors';

type Upload = Inputs['reviews']['import']['files'][number];

const MOST_MEGABYTES = 250;

export function nameOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

/** Of a folder only the Markdown is sent, so that choosing a large one costs nothing. */
export function markdownFiles(files: File[]): File[] {
  return files.filter(({ name }) => /\.(md|markdown)$/i.test(name));
}

async function readUpload(file: File): Promise<Upload> {
  const name = nameOf(file);
  try {
    return { name, base64: await readBase64(file) };
  } catch (cause) {
    const message = `${name} could not be read. If it is a folder, use "Choose a folder".`;
    throw new FixpointError('bad_input', message, { cause });
  }
}

export async function readUploads(files: File[]): Promise<Upload[]> {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > MOST_MEGABYTES * 2 ** 20) {
    throw new FixpointError(
      'bad_input',
      `An upload can hold ${MOST_MEGABYTES} MB. Import these files in parts.`,
    );
  }
  return Promise.all(files.map(readUpload));
}
