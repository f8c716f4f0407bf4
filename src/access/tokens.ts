import { hash as hashOf, randomBytes, randomUUID } from 'node:crypto';
import type { AccessEvent, IssueToken } from '../../schema/access';
import { badInput } from '../../schema/errors';
import type { EventStore } from '../store/event-store';
import { StreamCache } from '../store/stream-cache';
import { requireUnrevoked, unauthenticated, type Caller } from './caller';
import { Keyring, type Token } from './keyring';

const ADMIN = 'admin';
export const ADMIN_AUTHOR = { id: ADMIN, name: 'Admin', isDm: true };
const CACHED_TOKENS = 100_000;

/** A token names its keyring, so checking one reads a single small stream. */
const TOKEN = /^castlog\.(admin|[\da-f-]{36})\.[\w-]+$/;

/** A secret of 192 random bits needs no salt and no slow hash. */
const sha256 = (token: string): string => hashOf('sha256', token);

function mint(owner: string, { name, role, casterIds = [] }: IssueToken) {
  const token = `castlog.${owner}.${randomBytes(24).toString('base64url')}`;
  const tokenId = randomUUID();
  const event: AccessEvent = {
    type: 'TokenIssued',
    data: { tokenId, name, role, casterIds, sha256: sha256(token) },
  };
  return { token, tokenId, event };
}

const revocation = ({ id }: Token): AccessEvent => ({ type: 'TokenRevoked', data: { tokenId: id } });

export class Tokens {
  private readonly keyrings: StreamCache<Keyring>;
  private readonly operatorHash: string | undefined;

  /** An admin token that the operator gives takes the place of any that is stored. */
  constructor(store: EventStore, adminToken?: string) {
    this.keyrings = new StreamCache(store, CACHED_TOKENS, (stream) => new Keyring(store, stream));
    this.operatorHash = adminToken === undefined ? undefined : sha256(adminToken);
  }

  async authenticate(authorization: string): Promise<Caller> {
    const secret = authorization.replace(/^Bearer +/i, '').trim();
    const hash = sha256(secret);
    if (hash === this.operatorHash) {
      return {
        tokenId: ADMIN,
        author: ADMIN_AUTHOR,
        role: 'DM',
        casterIds: [],
        campaignId: undefined,
        keyring: undefined,
      };
    }
    const owner = TOKEN.exec(secret)?.[1];
    const keyring =
      owner && !(owner === ADMIN && this.operatorHash) ? await this.keyringFor(owner, hash) : undefined;
    const token = keyring?.withHash(hash);
    if (!token) throw unauthenticated('This token is not valid here.');
    const { id: tokenId, author, role, casterIds } = token;
    requireUnrevoked({ keyring, tokenId });
    if (owner === ADMIN)
      return { tokenId, author: ADMIN_AUTHOR, role, casterIds, campaignId: undefined, keyring };
    return { tokenId, author, role, casterIds, campaignId: owner, keyring };
  }

  async issue(campaignId: string, holder: IssueToken): Promise<{ tokenId: string; token: string }> {
    const { event, ...issued } = mint(campaignId, holder);
    await this.held(campaignId).record(() => [event]);
    return issued;
  }

  async list(campaignId: string): Promise<Token[]> {
    return [...(await this.keyring(campaignId)).tokens.values()];
  }

  revoke(campaignId: string, tokenId: string): Promise<void> {
    return this.change(campaignId, tokenId, (token) => (token.revoked ? [] : [revocation(token)]));
  }

  assignCasters(campaignId: string, tokenId: string, casterIds: string[]): Promise<void> {
    return this.change(campaignId, tokenId, ({ role, name }) => {
      if (role !== 'PLAYER') throw badInput(`Only a player's token has casters, and ${name}'s is not one.`);
      return [{ type: 'CastersAssigned', data: { tokenId, casterIds } }];
    });
  }

  /** Makes the admin token at the first start. Later starts, and other instances, get nothing. */
  async firstAdminToken(): Promise<string | undefined> {
    if (this.operatorHash) return undefined;
    const keyring = this.held(ADMIN);
    const { event, token, tokenId } = mint(ADMIN, { name: 'Admin', role: 'DM' });
    await keyring.record(() => (keyring.tokens.size === 0 ? [event] : []));
    return keyring.tokens.has(tokenId) ? token : undefined;
  }

  async replaceAdminToken(): Promise<string> {
    const keyring = this.held(ADMIN);
    const { event, token } = mint(ADMIN, { name: 'Admin', role: 'DM' });
    await keyring.record(() => [
      ...[...keyring.tokens.values()].filter(({ revoked }) => !revoked).map(revocation),
      event,
    ]);
    await keyring.lease.outlastAll();
    return token;
  }

  close(): void {
    this.keyrings.close();
  }

  /** It waits even if there is nothing to record, since an earlier attempt may have ended before its own wait did. */
  private async change(
    campaignId: string,
    tokenId: string,
    decide: (token: Token) => AccessEvent[],
  ): Promise<void> {
    const keyring = this.held(campaignId);
    await keyring.record(() => {
      const token = keyring.tokens.get(tokenId);
      if (!token) throw badInput('This campaign has no token with that id.');
      return decide(token);
    });
    await keyring.lease.outlastAll();
  }

  /** A token that is not known here may have been issued since the lease began, so the store is asked. */
  private async keyringFor(owner: string, hash: string): Promise<Keyring> {
    const keyring = this.held(owner);
    if (!keyring.withHash(hash)) return this.keyring(owner);
    await keyring.lease.ensure();
    return keyring;
  }

  private held(owner: string): Keyring {
    return this.keyrings.held(`access-${owner}`);
  }

  private keyring(owner: string): Promise<Keyring> {
    return this.keyrings.current(`access-${owner}`);
  }
}
