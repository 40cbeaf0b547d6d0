// Reads a transcript for the savings, once for each state of it. Nothing else loads this cache.

import { fingerprint } from "../../core/hash";
import { ownPricesOf } from "../../core/pricing/own-prices";
import { type Digest, digestOf, subjectKey } from "../../core/savings/digest";
import type { PriceBook } from "../../core/savings/requests";
import { Trace } from "../../core/savings/trace";
import type { Settings } from "../../core/settings/schema";
import type { Follower, FoundSession } from "../sessions/follower";
import type { Project } from "../sessions/project";
import { sourceKey } from "../sources/cursor";
import { currentStamp } from "../sources/read";

interface SavedDigest {
  /** The state of the transcript and of the settings, on which the prices and the advice depend. */
  stamp: string;
  digest: Digest;
}

/** Nothing if the transcript cannot be read. */
export async function readDigest(project: Project, found: FoundSession): Promise<Digest | undefined> {
  const { store, settings } = project.machine;
  const { agent, source } = found;
  const cacheName = `savings-${fingerprint(sourceKey(source))}`;
  // A database changes with any of its sessions, so there the session's own time tells.
  const stamp = fingerprint(JSON.stringify([source.changedAt ?? currentStamp(agent, source), settings]));
  const saved = store.readCache<SavedDigest>(cacheName);
  if (saved?.stamp === stamp) return saved.digest;

  const { trace, follower } = await readTrace(project, found);
  if (!follower.exists || follower.error) return undefined;
  const digest = digestOf(trace, { session: follower.session(), settings, pricesOf: await priceBook(settings) });
  store.writeCache(cacheName, { stamp, digest } satisfies SavedDigest);
  follower.save();
  return digest;
}

/** The file or the command behind a digest's key. */
export async function readSubject(project: Project, found: FoundSession, key: string): Promise<string | undefined> {
  const { trace } = await readTrace(project, found);
  return trace.outputs.find((output) => subjectKey(output) === key)?.name;
}

async function readTrace({ sessions }: Project, found: FoundSession): Promise<{ trace: Trace; follower: Follower }> {
  const trace = new Trace();
  const follower = sessions.follow(found, "exact", trace);
  await follower.refresh();
  return { trace, follower };
}

async function priceBook({ prices }: Settings): Promise<PriceBook> {
  const { priceTiers } = await import("../../core/pricing/catalog");
  return (service, time) => {
    const own = ownPricesOf(service.model, prices);
    return own ? [{ above: 0, prices: own }] : priceTiers(service, time);
  };
}
