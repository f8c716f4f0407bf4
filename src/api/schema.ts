import 'reflect-metadata';
import { assertObjectType, isAbstractType, type GraphQLSchema } from 'graphql';
import { buildSchemaSync, type PubSub } from 'type-graphql';
import { ArchiveResolver } from './resolvers/archives';
import { CampaignResolver } from './resolvers/campaigns';
import { CommandResolver, resolveCommandsIn } from './resolvers/commands';
import { FeedResolver } from './resolvers/feeds';
import { HistoryResolver } from './resolvers/history';
import { SpellListResolver } from './resolvers/spell-lists';
import { TokenResolver } from './resolvers/tokens';
import { WebhookResolver } from './resolvers/webhooks';
import { EVENT_TYPES } from './types/event-kinds';

let built: GraphQLSchema | undefined;

export function castlogSchema(): GraphQLSchema {
  if (built) return built;
  built = buildSchemaSync({
    resolvers: [
      CampaignResolver,
      CommandResolver,
      SpellListResolver,
      HistoryResolver,
      ArchiveResolver,
      TokenResolver,
      WebhookResolver,
      FeedResolver,
    ],
    orphanedTypes: [...EVENT_TYPES.values()],
    // type-graphql insists on one, though every feed is a cursor over the log and none uses it.
    pubSub: {} as PubSub,
  });
  resolveCommandsIn(assertObjectType(built.getMutationType()));
  // type-graphql resolves abstract types asynchronously, which compiled queries cannot use.
  for (const type of Object.values(built.getTypeMap())) {
    if (isAbstractType(type)) type.resolveType = (source: { __typename: string }) => source.__typename;
  }
  return built;
}
