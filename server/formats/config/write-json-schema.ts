import * as z from 'zod';
import { CONFIG_ROOT_KEY, configLayerSchema } from '@/server/domain/settings/config';
import { jsonFile } from '@/server/formats/stable-json';

/** For editors. It has the usual spelling of each value; the reader accepts others too. */
export function writeJsonSchema(): string {
  const file = z
    .looseObject({ [CONFIG_ROOT_KEY]: configLayerSchema.optional() })
    .meta({ title: 'Fixpoint configuration' });
  return jsonFile(z.toJSONSchema(file, { target: 'draft-7' }));
}
