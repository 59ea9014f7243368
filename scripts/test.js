import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildPages, buildServer } from './builds.js';
import { findBrowser } from './find-browser.js';
import { run, runTool, runVitest } from './run.js';

function isRootOnDebian() {
  const release = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  return process.getuid?.() === 0 && /^ID=debian$/m.test(release);
}

async function ensureBrowser() {
  const { chromium } = await import('@playwright/test');
  if (findBrowser() || existsSync(chromium.executablePath())) return;
  if (isRootOnDebian()) {
    console.error("No Chrome or Chromium found: installing Debian's chromium-headless-shell.");
    const env = { DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', ['update', '-qq'], { env });
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell'], {
      env,
    });
  } else {
    console.error("No Chrome or Chromium found: installing Playwright's Chromium.");
    runTool('playwright', ['install', 'chromium']);
  }
}

await buildServer();
buildPages();
await ensureBrowser();

const scratch = mkdtempSync(join(tmpdir(), 'fixpoint-'));
// That takes half a minute, which nobody need wait for.
process.on('exit', () =>
  spawn('rm', ['-rf', scratch], { detached: true, stdio: 'ignore' }).unref(),
);
const options = { env: { TMPDIR: scratch }, stdout: 'inherit' };
runVitest([], options);
runTool('playwright', ['test'], options);
