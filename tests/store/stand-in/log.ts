import { EventEmitter } from 'node:events';
import { createStreamIdentifier, createUUID } from '@eventstore/db-client/dist/utils';
import { type BatchAppendReq, ReadResp } from '@eventstore/db-client/generated/streams_pb';

const MAX_APPEND_BYTES = 1024 * 1024;

export interface Entry {
  stream: string;
  id: string;
  reply: ReadResp;
}

/** The stand-in's data, in memory. An entry's position is its index in `all`. */
export class Log extends EventEmitter<{ entry: [Entry] }> {
  readonly all: Entry[] = [];
  readonly streams = new Map<string, Entry[]>();
  readonly deleted = new Set<string>();

  /** Gives the name of the server's refusal, if there is one. */
  append(stream: string, expected: number, events: BatchAppendReq.ProposedMessage[]) {
    const bytes = events.reduce(
      (sum, event) => sum + event.getData_asU8().length + event.getCustomMetadata_asU8().length,
      0,
    );
    if (bytes > MAX_APPEND_BYTES) return 'MaximumAppendSizeExceeded';
    if (this.deleted.has(stream)) return 'StreamDeleted';

    const entries = this.streams.get(stream) ?? [];
    const ids = events.map((event) => event.getId()?.getString() ?? '');
    if (expected !== entries.length - 1) {
      const isRepeat = ids.every((id, index) => entries[expected + 1 + index]?.id === id);
      return isRepeat ? undefined : 'WrongExpectedVersion';
    }
    this.streams.set(stream, entries);
    events.forEach((event, index) => {
      const entry = {
        stream,
        id: ids[index],
        reply: recorded(event, stream, entries.length, this.all.length),
      };
      entries.push(entry);
      this.all.push(entry);
      this.emit('entry', entry);
    });
    return undefined;
  }
}

function recorded(
  proposed: BatchAppendReq.ProposedMessage,
  stream: string,
  revision: number,
  position: number,
) {
  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(createUUID(proposed.getId()?.getString()))
    .setStreamIdentifier(createStreamIdentifier(stream))
    .setStreamRevision(String(revision))
    .setCommitPosition(String(position))
    .setPreparePosition(String(position))
    .setData(proposed.getData_asU8())
    .setCustomMetadata(proposed.getCustomMetadata_asU8());
  proposed.getMetadataMap().forEach((value, key) => event.getMetadataMap().set(key, value));
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event));
}
