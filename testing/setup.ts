import fc from 'fast-check';
import { afterAll } from 'vitest';
import { isolateEnvironment } from './environment';
import { stopLauncher } from './launcher';

isolateEnvironment();
afterAll(stopLauncher);
fc.configureGlobal({ seed: 20_261_225 });
