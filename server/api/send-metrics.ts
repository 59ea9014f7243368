import type { ServerResponse } from 'node:http';
import { AggregatorRegistry, collectDefaultMetrics, Registry } from 'prom-client';
import type { App } from '@/server/services/app';
import { collectMetrics } from '@/server/services/operate/collect-metrics';

const ofProcess = new Registry();
collectDefaultMetrics({ register: ofProcess });

export async function sendMetrics(app: App, response: ServerResponse): Promise<void> {
  // Aggregating is prom-client's one way to take a histogram that was counted elsewhere.
  const counted = (await collectMetrics(app)).map((metric) => ({ ...metric, aggregator: 'sum' }));
  const text = await Registry.merge([AggregatorRegistry.aggregate([counted]), ofProcess]).metrics();
  response.writeHead(200, { 'content-type': ofProcess.contentType, 'cache-control': 'no-store' });
  response.end(text);
}
