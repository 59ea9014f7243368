import fc from 'fast-check';
import { afterAll } from 'vitest';
import { optimiseLater } from '@/server/platform/optimise-later';
import { isolateEnvironment } from './environment';
import { stopLauncher } from './launcher';

isolateEnvironment();
optimiseLater();
afterAll(stopLauncher);
fc.configureGlobal({ seed: 20_261_225 });
