import { CastlogError } from '../../schema/errors';
import type { StoredEvent } from './event-store';

/** An event whose data and metadata are JSON text. */
export interface SerialisedEvent {
  readonly id: string;
  readonly type: string;
  readonly data: string;
  readonly metadata: string;
}

export const serialise = ({ id, type, data, metadata }: StoredEvent): SerialisedEvent => ({
  id,
  type,
  data: JSON.stringify(data),
  metadata: JSON.stringify(metadata),
});

export const damaged = (stream: string, revision: number, cause?: unknown): CastlogError =>
  new CastlogError(
    'UNREADABLE',
    `The stream ${stream} is damaged: its event ${revision} is missing or cannot be read. Restore the store from a backup.`,
    { cause },
  );

export const deserialise = (
  { id, type, data, metadata }: SerialisedEvent,
  stream: string,
  revision: number,
): StoredEvent => ({
  id,
  type,
  data: parseObject(data, stream, revision),
  metadata: parseObject(metadata, stream, revision),
});

/** Parses an event's data or metadata. */
export function parseObject(json: string, stream: string, revision: number): object {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (cause) {
    throw damaged(stream, revision, cause);
  }
  if (typeof value !== 'object' || value === null) throw damaged(stream, revision);
  return value;
}
