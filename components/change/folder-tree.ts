export interface Folder<File> {
  name: string;
  folders: Folder<File>[];
  files: File[];
}

function folderAt<File extends { path: string }>(
  name: string,
  files: File[],
  depth: number,
): Folder<File> {
  const here: File[] = [];
  const below = new Map<string, File[]>();
  for (const file of files) {
    const [part = '', next] = file.path.split('/').slice(depth);
    if (next === undefined) here.push(file);
    else if (below.has(part)) below.get(part)?.push(file);
    else below.set(part, [file]);
  }
  const folders = [...below].map(([part, inside]) => folderAt(part, inside, depth + 1));
  const [only] = folders;
  if (depth > 0 && only && folders.length === 1 && here.length === 0) {
    return { ...only, name: `${name}/${only.name}` };
  }
  return { name, folders, files: here };
}

/** A folder that holds only another is joined with it, as in `src/api`. */
export function folderTree<File extends { path: string }>(files: File[]): Folder<File> {
  return folderAt('', files, 0);
}

/** In the order that the tree shows them: folders first. */
export function filesInOrder<File>(folder: Folder<File>): File[] {
  return [...folder.folders.flatMap(filesInOrder), ...folder.files];
}
