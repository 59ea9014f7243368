import { commands, configKeys, procedureInputs } from './declared-inputs';
import { procedureOutputs } from './declared-outputs';
import type { Direction } from './find-breaks';
import { jsonOutputs, mcpInputs, mcpOutputs } from './observed-commands';
import { httpRoutes } from './observed-routes';
import type { Fields } from './shape';

interface Part {
  /** Of its file in a release's surface/ folder. */
  name: string;
  direction: Direction;
  read: () => Fields | Promise<Fields>;
}

/** All that a program can depend on. */
export const PARTS: Part[] = [
  { name: 'commands', direction: 'input', read: commands },
  { name: 'config-keys', direction: 'input', read: configKeys },
  { name: 'procedure-inputs', direction: 'input', read: procedureInputs },
  { name: 'procedure-outputs', direction: 'output', read: procedureOutputs },
  { name: 'http-routes', direction: 'output', read: httpRoutes },
  { name: 'json-outputs', direction: 'output', read: jsonOutputs },
  { name: 'mcp-inputs', direction: 'input', read: mcpInputs },
  { name: 'mcp-outputs', direction: 'output', read: mcpOutputs },
];
