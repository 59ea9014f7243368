import type { ScriptedModel } from './scripted-model';
import { tempFolder } from './temp-folder';

/** All that the real CLI should see: the scripted server, and a home with nobody signed in. */
export function claudeEnvironment(model: ScriptedModel) {
  return {
    PATH: process.env.PATH,
    HOME: tempFolder(),
    ...model.env,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    DISABLE_AUTOUPDATER: '1',
  };
}
