import { type Long, parse } from 'protobufjs';
import { NO_STREAM, type Revision } from '../event-store';
import type { SerialisedEvent } from '../serialised-event';

/**
 * The fields that Castlog uses to append and to read, numbered as in EventStoreDB's `streams.proto`.
 * The client's own messages cost more than deciding a command does, and parse events of which only the place is wanted.
 * A `string` here may stand for UTF-8 `bytes` there, and proto2 sends a zero rather than leave it out.
 */
const { root } = parse(`
  syntax = "proto2";
  message Empty {}
  message Uuid { optional string text = 2; }
  message Stream { optional string name = 3; }
  message Position { optional uint64 commit = 1; optional uint64 prepare = 2; }

  message AppendRequest {
    message Options { optional Stream stream = 1; optional uint64 revision = 2; optional Empty no_stream = 3; }
    message Event {
      optional Uuid id = 1; map<string, string> system = 2; optional string metadata = 3; optional string data = 4;
    }
    optional Uuid id = 1; optional Options options = 2; repeated Event events = 3; optional bool is_final = 4;
  }
  message AppendReply {
    message Details { optional string type_url = 1; }
    message Failure { optional string message = 2; optional Details details = 3; }
    optional Uuid id = 1; optional Failure failure = 2; optional Empty success = 3;
  }

  message ReadRequest {
    message One { optional Stream stream = 1; optional uint64 revision = 2; optional Empty end = 4; }
    message All { optional Position position = 1; optional Empty start = 2; optional Empty end = 3; }
    message Names { repeated string prefixes = 2; }
    message Filter { optional Names streams = 1; optional Empty default_window = 4; optional uint32 checkpoint_interval = 5; }
    message UuidForm { optional Empty text = 2; }
    message Options {
      optional One one = 1; optional All from = 2; optional bool backwards = 3; optional uint64 count = 5;
      optional Empty subscription = 6; optional Filter filter = 7; optional Empty no_filter = 8; optional UuidForm uuids = 9;
    }
    optional Options options = 1;
  }
  message StreamReply {
    message Event {
      optional Uuid id = 1; optional uint64 revision = 3;
      map<string, string> system = 6; optional string metadata = 7; optional string data = 8;
    }
    message Found { optional Event event = 1; }
    optional Found found = 1;
  }
  message LogReply {
    message Event {
      optional Uuid id = 1; optional Stream stream = 2; optional uint64 revision = 3;
      optional uint64 prepare = 4; optional uint64 commit = 5;
    }
    message Found { optional Event event = 1; }
    optional Found found = 1; optional Empty caught_up = 8;
  }
`);

/** How one kind of call writes its requests and reads its replies. */
export interface Wire<Request, Reply> {
  serialise(request: Request): Buffer;
  deserialise(bytes: Buffer): Reply;
}

export interface Append {
  /** Comes back in the reply. */
  readonly id: string;
  readonly stream: string;
  readonly expected: Revision;
  readonly events: readonly SerialisedEvent[];
}

export interface AppendReply {
  readonly id: { readonly text: string };
  readonly success: object | null;
  readonly failure: {
    readonly message: string;
    readonly details: { readonly typeUrl: string } | null;
  } | null;
}

export type StreamQuery = { readonly stream: string } & (
  { readonly from: Revision; readonly count: number } | { readonly from: 'the last event' }
);

export interface NumberedEvent extends SerialisedEvent {
  readonly revision: Revision;
}

interface StreamReply {
  readonly found: {
    readonly event: {
      id: { text: string };
      revision: Long;
      system: { type?: string };
      metadata: string;
      data: string;
    } | null;
  } | null;
}

/** A place in the server's whole log. */
export interface Position {
  readonly commit: number;
  readonly prepare: number;
}

/** A read includes the event at `from`, and a subscription does not. Without `from`, both begin at the start. */
type LogQuery =
  | { readonly from: Position | undefined; readonly count: number }
  | { readonly from: Position | undefined; readonly subscribeToPrefix: string }
  | 'the last event';

/** Where an event is, without what it says. */
export interface Sighting {
  readonly id: string;
  readonly stream: string;
  readonly revision: Revision;
  readonly position: Position;
}

/** With neither, it is only a sign of life. */
interface News {
  readonly event?: Sighting;
  readonly isCaughtUp?: boolean;
}

interface LogReply {
  readonly found: {
    readonly event: {
      id: { text: string };
      stream: { name: string };
      revision: Long;
      commit: Long;
      prepare: Long;
    } | null;
  } | null;
  readonly caughtUp: object | null;
}

function encoder(name: string) {
  const type = root.lookupType(name);
  return (message: object) => type.encode(message).finish() as Buffer;
}

function decoder<Message>(name: string) {
  const type = root.lookupType(name);
  return (bytes: Buffer) => type.decode(bytes) as unknown as Message;
}

const numberOf = ({ low, high }: Long): number => high * 2 ** 32 + (low >>> 0);

const encodeAppend = encoder('AppendRequest');
const encodeReadRequest = encoder('ReadRequest');
const encodeRead = (options: object) => encodeReadRequest({ options: { uuids: { text: {} }, ...options } });
const decodeStreamReply = decoder<StreamReply>('StreamReply');
const decodeLogReply = decoder<LogReply>('LogReply');

export const APPEND_WIRE = {
  /** It carries no deadline, which the server would judge by its own clock. */
  serialise: ({ id, stream, expected, events }: Append): Buffer =>
    encodeAppend({
      id: { text: id },
      options:
        expected === NO_STREAM
          ? { stream: { name: stream }, noStream: {} }
          : { stream: { name: stream }, revision: expected },
      events: events.map(({ id: text, type, data, metadata }) => ({
        id: { text },
        system: { type, 'content-type': 'application/json' },
        metadata,
        data,
      })),
      isFinal: true,
    }),
  deserialise: decoder<AppendReply>('AppendReply'),
};

export const STREAM_WIRE = {
  serialise(query: StreamQuery): Buffer {
    const stream = { name: query.stream };
    return encodeRead(
      'count' in query
        ? { one: { stream, revision: query.from }, count: query.count, noFilter: {} }
        : { one: { stream, end: {} }, backwards: true, count: 1, noFilter: {} },
    );
  },
  /** A stream that was never written gives one reply, with no event. */
  deserialise(bytes: Buffer): { readonly event?: NumberedEvent } {
    const event = decodeStreamReply(bytes).found?.event;
    if (!event) return {};
    const { id, revision, system, metadata, data } = event;
    return { event: { id: id.text, revision: numberOf(revision), type: system.type ?? '', metadata, data } };
  },
};

function logOptionsOf(query: LogQuery): object {
  if (query === 'the last event') return { from: { end: {} }, backwards: true, count: 1, noFilter: {} };
  const from = query.from ? { position: query.from } : { start: {} };
  if ('count' in query) return { from, count: query.count, noFilter: {} };
  const filter = {
    streams: { prefixes: [query.subscribeToPrefix] },
    defaultWindow: {},
    checkpointInterval: 100,
  };
  return { from, subscription: {}, filter };
}

export const LOG_WIRE = {
  serialise: (query: LogQuery): Buffer => encodeRead(logOptionsOf(query)),
  deserialise(bytes: Buffer): News {
    const { found, caughtUp } = decodeLogReply(bytes);
    if (!found?.event) return { isCaughtUp: caughtUp !== null };
    const { id, stream, revision, commit, prepare } = found.event;
    const position = { commit: numberOf(commit), prepare: numberOf(prepare) };
    return { event: { id: id.text, stream: stream.name, revision: numberOf(revision), position } };
  },
};
