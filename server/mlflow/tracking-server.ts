import { unescape } from 'node:querystring';
import { FixpointError } from '@/server/domain/errors';
import type { Config } from '@/server/domain/settings/config';
import type { Environment } from '@/server/platform/environment';

export interface TrackingServer {
  /** Without credentials or a final slash, so that it can be shown. */
  url: string;
  headers: Record<string, string>;
}

function basic(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** In the order of MLflow's own client. */
function authorization(url: URL, env: Environment): string | null {
  const { MLFLOW_TRACKING_USERNAME: user, MLFLOW_TRACKING_PASSWORD: password } = env;
  if (user && password) return basic(user, password);
  if (env.MLFLOW_TRACKING_TOKEN) return `Bearer ${env.MLFLOW_TRACKING_TOKEN.trim()}`;
  if (!url.username) return null;
  return basic(unescape(url.username), unescape(url.password));
}

/** The server that the settings name, or the environment's when they name only experiments. */
export function trackingServer(
  settings: Config['mlflow'],
  env: Environment,
): TrackingServer | null {
  const uri = settings.tracking_uri ?? (settings.experiments.length > 0 && env.MLFLOW_TRACKING_URI);
  if (!uri) return null;
  if (!/^https?:\/\//i.test(uri) || !URL.canParse(uri)) {
    throw new FixpointError(
      'bad_input',
      'MLFLOW_TRACKING_URI is not an http or https address. Start "mlflow server" on that store ' +
        'and set mlflow.tracking_uri, or export the traces and attach the file.',
    );
  }
  const url = new URL(uri);
  if (settings.tracking_uri && url.username + url.password) {
    throw new FixpointError(
      'bad_input',
      'mlflow.tracking_uri holds credentials, and settings are stored and shown. Move them to ' +
        'MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD, or to MLFLOW_TRACKING_TOKEN.',
    );
  }
  const headers: Record<string, string> = {};
  const credentials = authorization(url, env);
  if (credentials) headers.authorization = credentials;
  if (env.MLFLOW_WORKSPACE) headers['x-mlflow-workspace'] = env.MLFLOW_WORKSPACE;
  return { url: url.origin + url.pathname.replace(/\/+$/, ''), headers };
}
