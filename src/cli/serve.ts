import { existsSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import type { Castlog } from '../api/castlog';
import { describeStore } from '../store/open-store';
import { openCastlog, storeOption } from './options';
import { type ServerFlags, serverOptionsFrom, withServerFlags } from './server-flags';

export interface ServeOptions extends ServerFlags {
  readonly store: string;
}

const CONSOLE_DIRECTORY = path.join(__dirname, '../../web');

const V8_FLAGS = [
  // Left alone, V8 lets the heap reach four times what is in use before it collects the campaigns that were dropped.
  '--heap-growing-percent=35',
  // It also mistakes what waits for a commit for long-lived, and from then on puts the like in the old heap.
  '--no-allocation-site-pretenuring',
];

/** Serves until SIGINT or SIGTERM. `greet` runs once the port is ours, so a failed start uses up no token. */
export async function serve(
  options: ServeOptions,
  greet: (castlog: Castlog, url: string) => Promise<void>,
): Promise<void> {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  // Loading Apollo and Fastify is slow, and no other command needs them.
  const { startServer } = require('../server/start-server') as typeof import('../server/start-server');
  const castlog = await openCastlog(options.store, { allowedHosts: options.webhookAllowHosts });
  try {
    const serverOptions = serverOptionsFrom(options);
    const consoleDirectory = existsSync(path.join(CONSOLE_DIRECTORY, 'assets'))
      ? CONSOLE_DIRECTORY
      : undefined;
    const server = await startServer(castlog, { ...serverOptions, consoleDirectory });
    try {
      const stopped = new Promise((resolve) =>
        ['SIGINT', 'SIGTERM'].forEach((signal) => process.once(signal, resolve)),
      );
      castlog.webhooks.startDelivery(serverOptions.logger);
      await greet(castlog, server.url);
      await stopped;
    } finally {
      await server.close();
    }
  } finally {
    await castlog.close();
  }
}

/** The token rides in the fragment, which a browser never sends, and the console takes it out of the address bar. */
export const signInLink = (url: string, token: string): string =>
  `${url}/#token=${encodeURIComponent(token)}`;

export const serveCommand = withServerFlags(new Command('serve'))
  .description('serve the console and the GraphQL API')
  .addOption(storeOption())
  .action((options: ServeOptions) =>
    serve(options, async ({ tokens }, url) => {
      const adminToken = await tokens.firstAdminToken();
      if (adminToken) {
        console.log(`Admin token, shown only this once: ${adminToken}`);
        console.log(`Open the console with it: ${signInLink(url, adminToken)}\n`);
      }
      console.log(`Castlog is at ${url} (GraphQL at ${url}/graphql), on ${describeStore(options.store)}.`);
    }),
  );
