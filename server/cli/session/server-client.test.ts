import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { serverClient } from './server-client';

async function callThrough(proxy: http.Server, protocol: string) {
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const url = `${protocol}://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return serverClient({ url, headers: {}, ifLost: 'Lost.' }).repositories.list.query();
}

test("names a proxy's size limit", async () => {
  const proxy = http.createServer((_request, response) => response.writeHead(413).end('<html>'));
  await expect(callThrough(proxy, 'http')).rejects.toThrow(/answered 413\. Raise the limit/);
});

test('names a certificate that is not trusted', async () => {
  const key = ['-newkey', 'rsa:2048', '-nodes', '-keyout', '-'];
  const pem = execFileSync('openssl', ['req', '-x509', '-subj', '/CN=test', ...key], {
    stdio: 'pipe',
  });
  const proxy = https.createServer({ key: pem, cert: pem });
  await expect(callThrough(proxy, 'https')).rejects.toThrow(/self-signed.*NODE_EXTRA_CA_CERTS/);
});
