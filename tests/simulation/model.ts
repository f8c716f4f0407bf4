// A deliberately simple account of a campaign, which shares no code with the product.

/** The stored events that stand, in timeline order. */
function standingEvents(log) {
  const byId = new Map(log.map((event) => [event.id, event]));
  const entryOf = new Map();
  const before = new Map();
  let timeline = [];
  for (let index = 0; index < log.length; index += log[index].metadata.count) {
    const { id, data, metadata } = log[index];
    const claim = (entry, events) => (
      events.forEach((event) => entryOf.set(event.id, entry)),
      { entry, events }
    );
    const at = (eventId) => timeline.findIndex(({ entry }) => entry === entryOf.get(eventId));
    before.set(id, timeline);
    if (!data.change) timeline = [...timeline, claim({}, log.slice(index, index + metadata.count))];
    else if (data.change.kind === 'UNDO') timeline = before.get(data.change.eventId);
    else if (data.change.kind === 'REWIND') timeline = timeline.slice(0, at(data.change.eventId) + 1);
    else {
      for (const { action, eventId, eventIds = [] } of data.change.edits) {
        const events = eventIds.map((each) => byId.get(each));
        if (action === 'INSERT') timeline = timeline.toSpliced(at(eventId) + 1, 0, claim({}, events));
        else
          timeline = timeline.toSpliced(
            at(eventId),
            1,
            ...(action === 'VOID' ? [] : [claim(entryOf.get(eventId), events)]),
          );
      }
    }
  }
  return timeline.map(({ events }) => events);
}

/** Follows every pool by plain arithmetic. */
function balances(log, faults) {
  const pools = new Map();
  const left = ({ maximum, spent }) => Math.max(0, maximum - spent);
  for (const command of standingEvents(log)) {
    for (const { id, type, data } of command) {
      const pool = (key) => pools.get(`${data.casterId} ${key}`);
      const move = (key, amount) =>
        amount !== 0 && (pool(key).spent = pool(key).maximum - left(pool(key)) - amount);
      for (const { key, maximum } of data.pools ?? [])
        pools.set(`${data.casterId} ${key}`, { maximum, spent: pool(key)?.spent ?? 0 });
      for (const { pool: key } of data.refilled ?? []) pool(key).spent = 0;
      if (type === 'PoolAdjusted') move(data.pool, data.applied);
      if (type !== 'SpellCast') continue;
      const affordable = Math.min(data.cost, left(pool(data.className)));
      if (affordable < data.cost && !command.some((event) => event.type === 'RulesOverridden'))
        faults.push(`overspent: ${id}`);
      move(data.className, -affordable);
    }
  }
  return (casterId, key) => left(pools.get(`${casterId} ${key}`));
}

/** Every broken promise, each as "kind: detail". */
export function judge({
  disk,
  campaignId,
  commands,
  staleReads,
  servedRevoked,
  shownToPlayers,
  feeds,
  feedsFrom,
  sheets,
}) {
  const log = disk.events(`campaign-${campaignId}`);
  const faults = staleReads.map((commandId) => `stale read: ${commandId}`);
  faults.push(...servedRevoked.map((tokenId) => `revoked token served: ${tokenId}`));

  const written = log
    .flatMap(({ id, metadata }) => (metadata.command ? { id, commandId: metadata.command.id } : []))
    .slice(1);
  for (const { commandId, answer } of commands) {
    const copies = written.filter((each) => each.commandId === commandId);
    if (answer.events.length > 0 && copies.length === 0) faults.push(`lost: ${commandId}`);
    if (copies.length > (answer.accepted ? 1 : 0)) faults.push(`applied twice: ${commandId}`);
  }

  const pointsOf = balances(log, faults);
  for (const { casterId, pools } of sheets.flat()) {
    for (const { key, current } of pools)
      if (current !== pointsOf(casterId, key)) faults.push(`wrong balance: ${casterId}`);
  }

  const { casterId: hidden, name } = log.find(({ data }) => data.hidden).data;
  const secretIds = new Set(log.filter(({ data }) => data.casterId === hidden).map(({ id }) => id));
  const shown = `${shownToPlayers.join()}${JSON.stringify(feeds.player)}`;
  const idsShown = shown.match(/[\da-f-]{36}/g);
  if (
    shown.includes(name) ||
    shown.includes('secret reason') ||
    idsShown.some((id) => id === hidden || secretIds.has(id))
  )
    faults.push('secret seen: by a player');

  const since = log.slice(log.findIndex(({ id }) => id === feedsFrom) + 1);
  const ids = (events) => events.map(({ id }) => id).join();
  if (ids(feeds.dm) !== ids(since)) faults.push("feed differs: the DM's");
  const changes = new Set(since.filter(({ data }) => data.change).map(({ id }) => id));
  const plain = (events) => events.filter(({ id }) => !changes.has(id) && !secretIds.has(id));
  const withdrawn = (events) =>
    events
      .flatMap(({ retractedEventIds = [] }) => retractedEventIds)
      .filter((id) => !secretIds.has(id))
      .join();
  if (ids(plain(feeds.player)) !== ids(plain(since)) || withdrawn(feeds.player) !== withdrawn(feeds.dm))
    faults.push("feed differs: the player's");
  return faults;
}
