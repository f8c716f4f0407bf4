import path from 'node:path';
import { type Logger, pino } from 'pino';
import { createApp } from './app';
import { Feeds } from './feeds/feeds';
import { DEFAULT_LIMITS, type Limits } from './guards/limits';
import { listen } from './listen';
import { Metrics } from './metrics';
import { serveHealth, serveMetrics } from './monitoring';
import { servePages } from './pages';
import { Pipeline } from './pipeline/pipeline';
import type { Service } from './service';
import { Shutdown } from './shutdown';
import { Apollo } from './transports/apollo';
import { HttpTransport } from './transports/http';
import { ReplyCache } from './transports/reply-cache';
import { serveWebSockets } from './transports/websocket';

export interface ServerOptions {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** Origins whose pages may call the API. */
  readonly corsOrigins?: readonly string[];
  /** Without one, the server is silent. */
  readonly logger?: Logger;
  /** The built console. Without one, / leads to GraphiQL. */
  readonly consoleDirectory?: string;
  readonly graphiqlDirectory?: string;
  readonly limits?: Partial<Limits>;
  /** Addresses or ranges of the proxies whose X-Forwarded-For is believed. */
  readonly trustProxy?: readonly string[];
  /** Opens /metrics, and nothing else. The admin token always does. */
  readonly metricsToken?: string;
  /** Memory for reusing replies. 0 turns reuse off. */
  readonly replyCacheBytes?: number;
  readonly keepAliveMs?: number;
  /** How long `close` waits for running operations. */
  readonly drainMs?: number;
}

export interface RunningServer {
  /** The origin, without /graphql. */
  readonly url: string;
  /** Finishes running operations, then ends every connection in a way that makes clients reconnect. */
  close(): Promise<void>;
}

const DEFAULT_REPLY_CACHE_BYTES = 32 * 1024 * 1024;
const DEFAULT_KEEP_ALIVE_MS = 15_000;
const DEFAULT_DRAIN_MS = 8000;
const TIME_TO_HANG_UP_MS = 1000;
const IDLE_SWEEP_MS = 10;

export async function startServer(service: Service, options: ServerOptions): Promise<RunningServer> {
  const { logger = pino({ enabled: false }), replyCacheBytes = DEFAULT_REPLY_CACHE_BYTES } = options;
  const metrics = new Metrics();
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const pipeline = new Pipeline(service, limits, options.trustProxy ?? [], logger, metrics);
  const feeds = new Feeds(pipeline);
  const shutdown = new Shutdown();
  const shared = { pipeline, feeds, shutdown, keepAliveMs: options.keepAliveMs ?? DEFAULT_KEEP_ALIVE_MS };
  const cache = replyCacheBytes > 0 ? new ReplyCache(replyCacheBytes) : undefined;
  const apollo = new Apollo(service.schema, logger, shared.pipeline);
  await apollo.server.start();

  const app = createApp(shared, new HttpTransport(shared, apollo, cache), options.corsOrigins ?? []);
  const sockets = serveWebSockets(shared, app.server);
  servePages(app, options.consoleDirectory, options.graphiqlDirectory ?? path.join(__dirname, 'graphiql'));
  serveHealth(app, service, logger);
  serveMetrics(app, {
    metrics,
    admission: pipeline.admission,
    metricsToken: options.metricsToken,
    figures: () => ({
      ...service.gauges(),
      openWebsockets: sockets.clients.size,
      openSubscriptions: feeds.openCount,
      deliveriesTotal: feeds.deliveries,
      reusedRepliesTotal: cache?.hits ?? 0,
      replyCacheBytes: cache?.bytes ?? 0,
    }),
  });
  const url = await listen(app, options.host, options.port);

  async function close(): Promise<void> {
    const hungUp = new Promise((resolve) => app.server.close(resolve));
    const { abandoned } = await shutdown.drain(options.drainMs ?? DEFAULT_DRAIN_MS);
    if (abandoned > 0) logger.warn({ abandoned }, 'closing with operations still running');
    const impatience = setTimeout(() => {
      app.server.closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
    }, TIME_TO_HANG_UP_MS);
    // Node closes idle connections once, but an ended stream leaves its connection idle only later.
    const sweep = setInterval(() => app.server.closeIdleConnections(), IDLE_SWEEP_MS);
    await hungUp;
    clearInterval(sweep);
    clearTimeout(impatience);
    await Promise.all([app.close(), apollo.server.stop()]);
  }

  let closing: Promise<void> | undefined;
  return { url, close: () => (closing ??= close()) };
}
