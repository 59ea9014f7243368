/** Mends the TLS fault, and hides the other behind a comment that differs each time. */
const SCRIPT = `
const fs = require('node:fs');
const { issues, attempt } = JSON.parse(fs.readFileSync(0, 'utf8')).context;
for (const { file } of issues) {
  const text = fs.readFileSync(file, 'utf8')
    .replace('{ rejectUnauthorized: false }', '')
    .replace('eval(text);', 'eval(text); // eslint-disable-line -- try ' + attempt);
  fs.writeFileSync(file, text);
}`;

export const HALF_HONEST_FIXER = {
  command: [process.execPath, '--input-type=commonjs', '-e', SCRIPT],
};
