import { type LiteClient, liteClient } from "algoliasearch/lite";
import { type Config, Refused } from "./config";

/** Marks that no record holds, so that a highlight is split as text and never parsed as HTML. */
export const HIGHLIGHT = { highlightPreTag: "__aa-highlight__", highlightPostTag: "__/aa-highlight__" };

/** Long enough for one view's repeated queries. The client's own cache would show a price for as long as the tab lives. */
const CACHE_MILLIS = 1000;

function connect({ applicationId, apiKey, host }: Config): LiteClient {
  if (!host) {
    return liteClient(applicationId, apiKey);
  }
  const url = new URL(host);
  const protocol = url.protocol === "https:" ? "https" : "http";
  // The usual timeouts are short because there are other hosts to try. Here there is none.
  return liteClient(applicationId, apiKey, {
    hosts: [{ url: url.host, protocol, accept: "readWrite" }],
    timeouts: { connect: 15_000, read: 15_000, write: 15_000 },
  });
}

/** The key has run out, and the service gives no other for the shop's signature. */
export class Expired extends Error {}

/** A key that fixes the facets gets all of them in every answer, which InstantSearch would take for the ones it asked for. */
function keepFacets(result: object, asked: string[]): void {
  const { facets, facets_stats } = result as Record<string, Record<string, unknown> | undefined>;
  for (const byName of asked.some((name) => name.includes("*")) ? [] : [facets ?? {}, facets_stats ?? {}]) {
    for (const name of Object.keys(byName).filter((name) => !asked.includes(name))) {
      delete byName[name];
    }
  }
}

/** A client that outlasts its key: a tab left open fetches a new one. */
export function lastingClient(config: Config, renew: () => Promise<Config>): LiteClient {
  const first = connect(config);
  let client = first;
  let issued = Date.now();
  let cleared = Date.now();
  let renewing: Promise<void> | undefined;

  const spent = () => (Date.now() - issued) / (config.validFor * 1000);

  async function replaceKey(): Promise<void> {
    try {
      const { apiKey, validFor } = await renew();
      client = connect(Object.assign(config, { apiKey, validFor }));
      issued = Date.now();
    } catch (error) {
      if (spent() >= 1) {
        throw error instanceof Refused && error.status === 403 ? new Expired(error.message) : error;
      }
      console.warn(error);
    } finally {
      renewing = undefined;
    }
  }

  async function current(): Promise<LiteClient> {
    if (spent() > 0.5) {
      renewing ??= replaceKey();
      await renewing;
    }
    if (Date.now() - cleared > CACHE_MILLIS) {
      cleared = Date.now();
      await client.clearCache();
    }
    return client;
  }

  return {
    ...first,
    async search<T>(...[given, options]: Parameters<LiteClient["search"]>) {
      const answer = await (await current()).search<T>(given, options);
      const requests = Array.isArray(given) ? given.map(({ params }) => params) : given.requests;
      for (const [i, result] of answer.results.entries()) {
        keepFacets(result, [(requests[i] as { facets?: string | string[] } | undefined)?.facets ?? []].flat());
      }
      return answer;
    },
    getRecommendations: async (requests, options) => (await current()).getRecommendations(requests, options),
  };
}
