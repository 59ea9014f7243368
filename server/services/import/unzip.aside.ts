import { readZip, type NamedBytes } from '@/server/formats/tree/read-zip';
import { aside } from '@/server/platform/aside/aside';

export const unzip = aside('server/services/import/unzip.aside.ts', (zip: NamedBytes) => ({
  files: readZip(zip),
}));
