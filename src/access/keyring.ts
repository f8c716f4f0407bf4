import type { AccessEvent, Role } from '../../schema/access';
import type { Author } from '../../schema/command-record';
import type { StoredEvent } from '../store/event-store';
import { FollowedStream } from '../store/followed-stream';
import { TokenLease } from './token-lease';

export interface Token {
  readonly id: string;
  readonly name: string;
  readonly role: Role;
  readonly casterIds: readonly string[];
  readonly revoked: boolean;
  /** Shared by all the commands that it sends. */
  readonly author: Author;
}

/** The tokens of one campaign, or the admin's. Only their hashes are kept. */
export class Keyring extends FollowedStream {
  readonly tokens = new Map<string, Token>();
  readonly lease = new TokenLease(this.store.tokenLeaseMs, () => this.catchUp());
  private readonly idsByHash = new Map<string, string>();

  get weight(): number {
    return this.tokens.size;
  }

  withHash(sha256: string): Token | undefined {
    return this.tokens.get(this.idsByHash.get(sha256) ?? '');
  }

  protected apply(events: readonly StoredEvent[]): void {
    for (const { type, data } of events as readonly (StoredEvent & AccessEvent)[]) {
      const { tokenId: id } = data;
      const token = this.tokens.get(id);
      if (type === 'TokenIssued') {
        this.tokens.set(id, {
          id,
          name: data.name,
          role: data.role,
          casterIds: data.casterIds,
          revoked: false,
          author: { id, name: data.name, isDm: data.role === 'DM' },
        });
        this.idsByHash.set(data.sha256, id);
      } else if (token) {
        this.tokens.set(
          id,
          type === 'TokenRevoked' ? { ...token, revoked: true } : { ...token, casterIds: data.casterIds },
        );
      }
    }
  }
}
