import { BatchAppendReq, ReadReq, ReadResp } from '@eventstore/db-client/generated/streams_pb';
import { createStreamIdentifier, createUUID } from '@eventstore/db-client/dist/utils';
import { APPEND_WIRE, LOG_WIRE, STREAM_WIRE } from '../../src/store/esdb/wire';

// The client's own messages are the reference. The contract suite covers the ordinary values.

const NUMBERS = [0, 2 ** 31, 2 ** 32 + 5, 2 ** 52 + 1];

test.each(NUMBERS)('the revision or position %i is sent and heard exactly', (number) => {
  const append = APPEND_WIRE.serialise({ id: 'id', stream: 'stream', expected: number, events: [] });
  const options = BatchAppendReq.deserializeBinary(append).getOptions();
  expect([options.hasStreamPosition(), options.getStreamPosition()]).toEqual([true, String(number)]);

  const position = { commit: number, prepare: number };
  const request = ReadReq.deserializeBinary(LOG_WIRE.serialise({ from: position, count: 1 }));
  expect(request.getOptions().getAll().getPosition().getCommitPosition()).toBe(String(number));

  const page = ReadReq.deserializeBinary(STREAM_WIRE.serialise({ stream: 'stream', from: number, count: 1 }));
  const from = page.getOptions().getStream();
  expect([from.hasRevision(), from.getRevision()]).toEqual([true, String(number)]);

  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(createUUID('id'))
    .setStreamIdentifier(createStreamIdentifier('stream'))
    .setStreamRevision(String(number))
    .setCommitPosition(String(number))
    .setPreparePosition(String(number))
    .setData(Buffer.from('{}'));
  const reply = new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event)).serializeBinary();
  expect(LOG_WIRE.deserialise(Buffer.from(reply)).event).toEqual({
    id: 'id',
    stream: 'stream',
    revision: number,
    position,
  });
  expect(STREAM_WIRE.deserialise(Buffer.from(reply)).event).toMatchObject({ revision: number, data: '{}' });
});
