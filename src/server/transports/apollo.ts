import type { OutgoingHttpHeaders } from 'node:http';
import {
  ApolloServer,
  type ApolloServerPlugin,
  type GraphQLRequestListener,
  HeaderMap,
} from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ExecutionResult, GraphQLSchema } from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Call, Pipeline } from '../pipeline/pipeline';

export const JSON_TYPE = 'application/json; charset=utf-8';
const KNOWN_ACCEPT_HEADERS = 100;

interface HttpRequest {
  readonly method: string;
  readonly accept: string;
  /** The body, or for GET the query string. */
  readonly text: string;
  readonly parameters: unknown;
}

export interface Answer<Body = string> {
  readonly status?: number;
  readonly headers?: OutgoingHttpHeaders;
  readonly contentType: string;
  readonly body: Body;
}

interface ApolloContext {
  readonly call: Call;
  /** Given this, Apollo does not negotiate one. */
  readonly contentType: string | undefined;
  run(): Promise<ExecutionResult>;
}

/** Apollo masks no errors in a reply that comes from this hook; the pipeline has done so already. */
const executeInPipeline: GraphQLRequestListener<ApolloContext> = {
  async responseForOperation({ contextValue: { contentType, run } }) {
    const headers = new HeaderMap();
    if (contentType) headers.set('content-type', contentType);
    return { http: { headers }, body: { kind: 'single', singleResult: await run() } };
  },
};

/** Apollo takes the document that the pipeline has parsed and validated, and leaves execution to it. */
const pipelinePlugin: ApolloServerPlugin<ApolloContext> = {
  async requestDidStart(requestContext) {
    Object.assign(requestContext, { document: requestContext.contextValue.call.operation.document });
    return executeInPipeline;
  },
};

/** Apollo calls nobody, whatever APOLLO_* variables are set. */
const newServer = (schema: GraphQLSchema, logger: Logger) =>
  new ApolloServer<ApolloContext>({
    schema,
    logger,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    documentStore: null,
    dangerouslyDisableValidation: true,
    // No cookie carries a right here, so a forged request can do nothing that its sender could not.
    csrfPrevention: false,
    stringifyResult: (result) => JSON.stringify(result),
    plugins: [
      pipelinePlugin,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });

/** Apollo Server, speaking GraphQL over HTTP for calls that the pipeline has prepared. */
export class Apollo {
  readonly server: ApolloServer<ApolloContext>;
  /** What Apollo chose for each `Accept` header. */
  private readonly contentTypes = new LRUCache<string, string>({ max: KNOWN_ACCEPT_HEADERS });

  constructor(
    schema: GraphQLSchema,
    logger: Logger,
    private readonly pipeline: Pipeline,
  ) {
    this.server = newServer(schema, logger);
  }

  /** `succeeded` says that the operation ran without any error. */
  async answer(request: HttpRequest, call: Call): Promise<{ answer: Answer; succeeded: boolean }> {
    const { accept } = request;
    let contentType = this.contentTypes.get(accept);
    if (!contentType) {
      // Apollo looks at the header only after executing, so a command would run and its sender be refused.
      const trial = await this.send(request, { call, contentType, run: async () => ({}) });
      if (trial.status) return { answer: trial, succeeded: false };
      this.contentTypes.set(accept, (contentType = trial.contentType));
    }
    const outcome: { succeeded: boolean; thrown?: unknown } = { succeeded: false };
    const run = async () => {
      try {
        const result = await this.pipeline.execute(call);
        outcome.succeeded = !result.errors;
        return result;
      } catch (error) {
        outcome.thrown = error;
        return {};
      }
    };
    const answer = await this.send(request, { call, contentType, run });
    if (outcome.thrown) throw outcome.thrown;
    return { answer, succeeded: outcome.succeeded && !answer.status };
  }

  private async send(
    { method, accept, text, parameters }: HttpRequest,
    context: ApolloContext,
  ): Promise<Answer> {
    const { status, headers, body } = await this.server.executeHTTPGraphQLRequest({
      httpGraphQLRequest: {
        method,
        headers: accept ? new HeaderMap().set('accept', accept) : new HeaderMap(),
        search: method === 'GET' ? text : '',
        body: parameters,
      },
      context: async () => context,
    });
    if (body.kind !== 'complete') throw new Error('Apollo streamed a reply, though nothing here defers.');
    return {
      status,
      headers: status ? Object.fromEntries(headers) : undefined,
      contentType: headers.get('content-type') ?? JSON_TYPE,
      body: body.string,
    };
  }
}
