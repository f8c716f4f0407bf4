import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { OperationTypeNode } from 'graphql';
import { endOfTurn } from '../../event-loop/in-step';
import { LimitError } from '../guards/limits';
import { badRequest, statusOf } from '../pipeline/client-errors';
import { toRequest } from '../pipeline/request';
import { type Answer, type Apollo, JSON_TYPE } from './apollo';
import { parseParameters, readRequestText } from './http-request';
import type { ReplyCache } from './reply-cache';
import type { Shared } from './transport';

const GRAPHQL_RESPONSE = 'application/graphql-response+json';
/** Unlike `Buffer.from`, it never slices a shared pool, which a small cached reply would keep alive. */
const encoder = new TextEncoder();

/** Queries and mutations over plain HTTP: from the reply cache if it can vouch for one, or else through Apollo. */
export class HttpTransport {
  constructor(
    private readonly shared: Shared,
    private readonly apollo: Apollo,
    private readonly cache: ReplyCache | undefined,
  ) {}

  async serve(
    request: IncomingMessage,
    response: ServerResponse,
    headers: OutgoingHttpHeaders,
  ): Promise<void> {
    let answer: Answer<Uint8Array | string>;
    try {
      answer = await this.answer(request, await readRequestText(request, this.shared.pipeline));
    } catch (error) {
      answer = this.refusal(request, error);
    }
    headers['content-type'] = answer.contentType;
    headers['content-length'] = Buffer.byteLength(answer.body);
    if (request.method === 'GET') headers['cache-control'] = 'no-store';
    if (this.shared.shutdown.begun) headers.connection = 'close';
    response.writeHead(answer.status ?? 200, Object.assign(headers, answer.headers)).end(answer.body);
  }

  private async answer(request: IncomingMessage, text: string): Promise<Answer<Uint8Array | string>> {
    const { pipeline, shutdown } = this.shared;
    shutdown.operationStarted();
    try {
      await endOfTurn();
      const { method = '', headers } = request;
      const { authorization, accept = '' } = headers;
      const visitor = await pipeline.admission.admit(authorization, request);
      const key = this.cache?.keyFor(visitor, method, accept, text);
      const cached = key && (await this.cache?.fresh(key));
      if (cached) return cached;

      const parameters = parseParameters(request, text, pipeline.limits);
      const call = pipeline.prepare(visitor, toRequest(parameters, text.length));
      if (call.operation.kind === OperationTypeNode.SUBSCRIPTION) {
        throw badRequest('A subscription needs a WebSocket, or the header `Accept: text/event-stream`.');
      }
      const { answer, succeeded } = await this.apollo.answer({ method, accept, text, parameters }, call);
      const isFresh =
        key && succeeded && call.operation.kind === OperationTypeNode.QUERY && call.context.freshness();
      if (!isFresh) return answer;
      const reply = { contentType: answer.contentType, body: encoder.encode(answer.body), isFresh };
      this.cache?.keep(key, reply);
      return reply;
    } finally {
      shutdown.operationEnded();
    }
  }

  private refusal(request: IncomingMessage, error: unknown): Answer {
    const status = statusOf(error);
    const wait = error instanceof LimitError && error.retryAfterSeconds;
    return {
      status,
      headers: {
        ...(wait && { 'retry-after': String(wait) }),
        ...(status === 401 && { 'www-authenticate': 'Bearer' }),
      },
      contentType: request.headers.accept?.includes(GRAPHQL_RESPONSE)
        ? `${GRAPHQL_RESPONSE}; charset=utf-8`
        : JSON_TYPE,
      body: JSON.stringify({ errors: this.shared.pipeline.errors.fromThrown(error) }),
    };
  }
}
