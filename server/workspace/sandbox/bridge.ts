import type { Address } from './gateway';

/** A port inside the sandbox, and the server that it leads to: without one, the gateway itself. */
export interface Crossing extends Address {
  to?: Address;
}

/**
 * A Node program that runs inside the sandbox, whose only way out is the gateway's Unix socket.
 * It decides nothing: a command that goes round it meets the same gateway.
 */
export const BRIDGE = `
const [socketPath, crossings] = process.argv.slice(1);
const ignore = () => {};
const join = (client, server) => stream.pipeline(client, server, client, ignore);

function cross(client, to) {
  client.on('error', ignore);
  if (!to) return join(client, net.connect({ path: socketPath, allowHalfOpen: true }));
  http.request({ socketPath, method: 'CONNECT', path: to.host + ':' + to.port })
    .on('connect', (answer, server, head) => {
      if (answer.statusCode !== 200) return client.destroy(), server.destroy();
      client.write(head);
      join(client, server);
    })
    .on('error', () => client.destroy())
    .end();
}

const listening = JSON.parse(crossings).map(({ host, port, to }) => {
  const server = net.createServer({ allowHalfOpen: true }, (client) => cross(client, to));
  return events.once(server.listen(port, host), 'listening');
});
Promise.allSettled(listening).then(() => fs.closeSync(1));
`;
