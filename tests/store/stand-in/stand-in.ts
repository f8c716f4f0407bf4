import { promisify } from 'node:util';
import { GossipService } from '@eventstore/db-client/generated/gossip_grpc_pb';
import { ClusterInfo, EndPoint, MemberInfo } from '@eventstore/db-client/generated/gossip_pb';
import type { StreamIdentifier } from '@eventstore/db-client/generated/shared_pb';
import { Status } from '@eventstore/db-client/generated/status_pb';
import { StreamsService } from '@eventstore/db-client/generated/streams_grpc_pb';
import {
  type BatchAppendReq,
  BatchAppendResp,
  ReadReq,
  ReadResp,
  type TombstoneReq,
  TombstoneResp,
} from '@eventstore/db-client/generated/streams_pb';
import {
  Metadata,
  type sendUnaryData,
  Server,
  ServerCredentials,
  type ServerDuplexStream,
  type ServerUnaryCall,
  type ServerWritableStream,
  status,
} from '@grpc/grpc-js';
import { Any } from 'google-protobuf/google/protobuf/any_pb';
import { type Entry, Log } from './log';

type ReadCall = ServerWritableStream<ReadReq, ReadResp>;
type AppendCall = ServerDuplexStream<BatchAppendReq, BatchAppendResp>;

interface Security {
  key: Buffer;
  certificate: Buffer;
  /** `user:password` */
  login: string;
}

const nameOf = (identifier?: StreamIdentifier) =>
  Buffer.from(identifier?.getStreamName_asU8() ?? []).toString();

const fail = (call: ReadCall | AppendCall, code: status, trailers = {}) =>
  call.emit('error', { code, details: status[code], metadata: Metadata.fromHttp2Headers(trailers) });

/** As much of one EventStoreDB node as Castlog calls, with faults to order. Nodes that share a log are a cluster. */
export class StandIn {
  port = 0;
  leader: StandIn = this;
  /** The next append that gets this far is stored, but its reply is lost with the call, or never sent. */
  nextReply?: 'dropped' | 'withheld';
  /** The next read that finds events breaks, or stalls, after the first. */
  nextRead?: 'dropped' | 'stalled';
  reads = 0;
  private readonly server = new Server();
  private readonly calls = new Set<ReadCall | AppendCall>();

  constructor(
    readonly log = new Log(),
    private readonly security?: Security,
  ) {
    this.server.addService(StreamsService, {
      read: (call: ReadCall) => this.admit(call) && this.read(call),
      batchAppend: (call: AppendCall) =>
        this.admit(call) && call.on('data', (request) => this.append(call, request)),
      tombstone: (
        { request }: ServerUnaryCall<TombstoneReq, unknown>,
        reply: sendUnaryData<TombstoneResp>,
      ) => {
        this.log.deleted.add(nameOf(request.getOptions()?.getStreamIdentifier()));
        reply(null, new TombstoneResp());
      },
    });
    this.server.addService(GossipService, {
      read: (_: unknown, reply: sendUnaryData<ClusterInfo>) => {
        const address = new EndPoint().setAddress('127.0.0.1').setPort(this.leader.port);
        const leader = new MemberInfo().setIsAlive(true).setState(MemberInfo.VNodeState.LEADER);
        reply(null, new ClusterInfo().setMembersList([leader.setHttpEndPoint(address)]));
      },
    });
  }

  get subscriptions() {
    return this.log.listenerCount('entry');
  }

  get url() {
    return `esdb://127.0.0.1:${this.port}?tls=${this.security !== undefined}`;
  }

  async start() {
    const { security, server } = this;
    const credentials = security
      ? ServerCredentials.createSsl(null, [{ private_key: security.key, cert_chain: security.certificate }])
      : ServerCredentials.createInsecure();
    this.port = await promisify(server.bindAsync).call(server, '127.0.0.1:0', credentials);
    return this;
  }

  /** Breaks every open call, subscriptions included. */
  dropStreams() {
    for (const call of this.calls) fail(call, status.UNAVAILABLE);
  }

  stop() {
    this.server.forceShutdown();
  }

  private admit(call: ReadCall | AppendCall) {
    this.calls.add(call);
    call.on('close', () => this.calls.delete(call));
    const owed = this.security && `Basic ${Buffer.from(this.security.login).toString('base64')}`;
    if (call.metadata.get('authorization')[0] === owed) return this.mayAnswer(call);
    fail(call, status.UNAUTHENTICATED);
    return false;
  }

  private mayAnswer(call: ReadCall | AppendCall) {
    if (this.leader === this || call.metadata.get('requires-leader')[0] !== 'true') return true;
    fail(call, status.NOT_FOUND, {
      exception: 'not-leader',
      'leader-endpoint-host': '127.0.0.1',
      'leader-endpoint-port': String(this.leader.port),
    });
    return false;
  }

  private append(call: AppendCall, request: BatchAppendReq) {
    if (!this.mayAnswer(call)) return;
    const options = request.getOptions();
    const expected = options?.hasNoStream() ? -1 : Number(options?.getStreamPosition());
    const stream = nameOf(options?.getStreamIdentifier());
    const refusal = this.log.append(stream, expected, request.getProposedMessagesList());

    const reply = new BatchAppendResp().setCorrelationId(request.getCorrelationId());
    if (refusal) {
      const details = new Any().setTypeUrl(`type.googleapis.com/event_store.client.${refusal}`);
      reply.setError(new Status().setDetails(details));
    } else reply.setSuccess(new BatchAppendResp.Success());

    if (this.nextReply === 'dropped') fail(call, status.UNAVAILABLE);
    if (!this.nextReply) call.write(reply);
    this.nextReply = undefined;
  }

  private read(call: ReadCall) {
    const options = call.request.getOptions() ?? new ReadReq.Options();
    if (options.hasSubscription()) return this.subscribe(call, options);
    this.reads++;

    const identifier = options.getStream()?.getStreamIdentifier();
    if (this.log.deleted.has(nameOf(identifier)))
      return fail(call, status.FAILED_PRECONDITION, {
        exception: 'stream-deleted',
        'stream-name': nameOf(identifier),
      });
    const entries = identifier ? this.log.streams.get(nameOf(identifier)) : this.log.all;
    if (!entries) {
      const notFound = new ReadResp.StreamNotFound().setStreamIdentifier(identifier);
      call.write(new ReadResp().setStreamNotFound(notFound));
      return call.end();
    }
    const from = Number(
      options.getStream()?.getRevision() ?? options.getAll()?.getPosition()?.getCommitPosition() ?? 0,
    );
    const count = Number(options.getCount());
    const isBackwards = options.getReadDirection() === ReadReq.Options.ReadDirection.BACKWARDS;
    const found = isBackwards ? entries.slice(-count).reverse() : entries.slice(from, from + count);

    const fault = found.length > 0 ? this.nextRead : undefined;
    for (const { reply } of fault ? found.slice(0, 1) : found) call.write(reply);
    if (!fault) return call.end();
    this.nextRead = undefined;
    return fault === 'dropped' && fail(call, status.UNAVAILABLE);
  }

  private subscribe(call: ReadCall, options: ReadReq.Options) {
    const prefixes = options.getFilter()?.getStreamIdentifier()?.getPrefixList() ?? [];
    const after = Number(options.getAll()?.getPosition()?.getCommitPosition() ?? -1);
    const send = ({ stream, reply }: Entry) =>
      call.writable && prefixes.some((prefix) => stream.startsWith(prefix)) && call.write(reply);
    call.write(new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation()));
    this.log.all.slice(after + 1).forEach(send);
    call.write(new ReadResp().setCaughtUp(new ReadResp.CaughtUp()));
    this.log.on('entry', send);
    return call.on('close', () => this.log.off('entry', send));
  }
}
