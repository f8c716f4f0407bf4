import { randomUUID } from 'node:crypto';
import type { ClientDuplexStream } from '@grpc/grpc-js';
import type { Revision } from '../event-store';
import type { SerialisedEvent } from '../serialised-event';
import type { Append, AppendReply } from './wire';

export type AppendCall = ClientDuplexStream<Append, AppendReply>;

const REFUSALS = [
  'WrongExpectedVersion',
  'AccessDenied',
  'StreamDeleted',
  'MaximumAppendSizeExceeded',
] as const;

/** The server's reasons for certainly not having stored an append. */
export type Refusal = (typeof REFUSALS)[number];

/**
 * Sends appends down one long-lived call of the client. The client's own code for this keeps the pending
 * appends of all connections in one table, and throws outside any promise when a reply follows another
 * connection's failure, which would end the process in a failover.
 */
export class AppendPipe {
  private readonly pending = new Map<string, (reply: AppendReply) => void>();

  constructor(private readonly call: AppendCall) {
    call.on('data', (reply: AppendReply) => {
      this.pending.get(reply.id.text)?.(reply);
      this.pending.delete(reply.id.text);
    });
  }

  /** Settles only on a reply: the call's failure and the deadline are for its owner to watch. */
  async append(
    stream: string,
    expected: Revision,
    events: readonly SerialisedEvent[],
  ): Promise<'Stored' | Refusal> {
    const id = randomUUID();
    const { success, failure } = await new Promise<AppendReply>((resolve) => {
      this.pending.set(id, resolve);
      this.call.write({ id, stream, expected, events });
    });

    if (success) return 'Stored';
    const refusal = REFUSALS.find((name) =>
      failure?.details?.typeUrl.endsWith(`/event_store.client.${name}`),
    );
    if (!refusal) throw new Error(`The server answered "${failure?.message}"`);
    return refusal;
  }
}
