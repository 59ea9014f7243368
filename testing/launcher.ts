import { startLauncher } from '@/server/platform/launcher/launcher';

/** As in the product, a small process starts git: forking a test worker takes longer than git does. */
export const stopLauncher = startLauncher();
