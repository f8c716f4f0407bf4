import { type EndPoint, EventStoreDBClient, LEADER, type SingleNodeOptions } from '@eventstore/db-client';
import { StreamsClient, StreamsService } from '@eventstore/db-client/generated/streams_grpc_pb';
import { Channel, type ClientReadableStream, credentials } from '@grpc/grpc-js';
import type { AppendCall } from './append-pipe';
import type { Settings } from './settings';
import { APPEND_WIRE, type Wire } from './wire';

/** The official client, held to one channel that can be closed. It is replaced whole when it fails. */
export class NodeClient extends EventStoreDBClient {
  private channel?: Promise<Channel>;

  constructor(settings: Settings, leader?: EndPoint) {
    const { hosts, connectionName, maxDiscoverAttempts, discoveryInterval, gossipTimeout } = settings;
    const discovery = {
      maxDiscoverAttempts,
      discoveryInterval,
      gossipTimeout,
      nodePreference: LEADER,
    } as const;
    const target =
      leader || !settings.discover
        ? { endpoint: leader ?? hosts[0] }
        : { endpoints: [...hosts], ...discovery };
    const { tls, tlsCAFile, userCertFile, userKeyFile } = settings;
    super(
      // The constructor's overloads take either shape, but not their union.
      { ...target, connectionName } as SingleNodeOptions,
      // A user's certificate goes only into our own channel, since the client logs what it is given here.
      { insecure: !tls, rootCertificate: tlsCAFile },
      tls ? settings.credentials : undefined,
    );
    this.getChannel = () =>
      (this.channel ??= this.resolveUri().then(
        (uri) =>
          new Channel(
            uri,
            tls ? credentials.createSsl(tlsCAFile, userKeyFile, userCertFile) : credentials.createInsecure(),
            {
              'grpc.keepalive_time_ms': settings.keepAliveInterval,
              'grpc.keepalive_timeout_ms': settings.keepAliveTimeout,
              // A shared pool would hand a new client the old one's dead socket, or its growing back-off.
              'grpc.use_local_subchannel_pool': 1,
              // The log's last event may be another program's, and the server allows 16 MiB.
              'grpc.max_receive_message_length': 17 * 1024 * 1024,
              // Room for a whole page of events, so that the server sends on while this thread is busy.
              'grpc-node.flow_control_window': 4 * 1024 * 1024,
              'grpc.enable_retries': 0,
              'grpc.enable_channelz': 0,
            },
          ),
      ));
    this.handleError = async () => {};
  }

  openAppendCall(): Promise<AppendCall> {
    const { serialise, deserialise } = APPEND_WIRE;
    return this.GRPCStreamCreator(StreamsClient, 'batchAppend', (client) =>
      client.makeBidiStreamRequest(
        StreamsService.batchAppend.path,
        serialise,
        deserialise,
        ...this.onLeader(),
      ),
    )();
  }

  openRead<Query, Reply>(
    { serialise, deserialise }: Wire<Query, Reply>,
    query: Query,
  ): Promise<ClientReadableStream<Reply>> {
    return this.GRPCStreamCreator(StreamsClient, 'read', (client) =>
      client.makeServerStreamRequest(
        StreamsService.read.path,
        serialise,
        deserialise,
        query,
        ...this.onLeader(),
      ),
    )();
  }

  /** `dispose` alone leaves the channel open. */
  async close(): Promise<void> {
    await Promise.allSettled([this.dispose(), this.channel?.then((channel) => channel.close())]);
  }

  /** The session keeps the deadlines. */
  private onLeader() {
    return this.callArguments({ requiresLeader: true }, { deadline: Infinity });
  }
}
