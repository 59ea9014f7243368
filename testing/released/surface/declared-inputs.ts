import type { Argument, Command, Option } from 'commander';
import { z } from 'zod';
import { appRouter } from '@/server/api/router';
import { createProgram } from '@/server/cli/program/run-program';
import { CONFIG_ROOT_KEY, configLayerSchema } from '@/server/domain/settings/config';
import { anyOf, shapeOfSchema, type Fields, type Shape } from './shape';

function acceptedBy(schema: z.ZodType) {
  return shapeOfSchema(z.toJSONSchema(schema, { io: 'input' }));
}

function valueOf({ argChoices, variadic }: Argument | Option): Shape {
  const one = anyOf(argChoices?.map((choice) => JSON.stringify(choice)) ?? ['string']);
  return variadic ? [one, { '[]': one }] : one;
}

function inputsOf({ registeredArguments, options }: Command): Fields {
  const fields: Fields = {};
  for (const [index, argument] of registeredArguments.entries()) {
    fields[`argument ${index + 1}${argument.required ? '' : '?'}`] = valueOf(argument);
  }
  for (const option of options) {
    const value = option.isBoolean() ? 'boolean' : valueOf(option);
    for (const name of [option.long, option.short, option.envVar && `$${option.envVar}`]) {
      if (name) fields[option.mandatory ? name : `${name}?`] = value;
    }
  }
  return fields;
}

export function commands(command = createProgram(), parent = ''): Fields {
  const own = [command.name(), ...command.aliases()].map((name) => `${parent} ${name}`.trim());
  return Object.assign(
    {},
    ...own.flatMap((name) => [
      { [name]: inputsOf(command) },
      ...command.commands.map((child) => commands(child, name)),
    ]),
  );
}

export function procedureInputs(): Fields {
  const procedures = Object.entries<any>(appRouter._def.procedures);
  return Object.fromEntries(
    procedures.map(([path, { _def: procedure }]) => {
      const input = acceptedBy(procedure.inputs[0] ?? z.object({}));
      return [path, { kind: JSON.stringify(procedure.type), input }];
    }),
  );
}

export function configKeys(): Fields {
  return { [CONFIG_ROOT_KEY]: acceptedBy(configLayerSchema) };
}
