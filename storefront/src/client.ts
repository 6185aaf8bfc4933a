import { type LiteClient, liteClient } from "algoliasearch/lite";
import type { Config } from "./config";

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

/** A client that outlasts its key: a tab left open fetches a new one. */
export function lastingClient(config: Config, renew: () => Promise<Config>): LiteClient {
  const first = connect(config);
  let client = first;
  let issued = Date.now();
  let cleared = Date.now();

  async function current(): Promise<LiteClient> {
    if (Date.now() - issued > (config.validFor * 1000) / 2) {
      // The old key has half of its life left, so a failure here need not fail the search.
      await renew().then(
        ({ apiKey }) => {
          config.apiKey = apiKey;
          client = connect(config);
          issued = Date.now();
        },
        (error) => console.warn(error),
      );
    }
    if (Date.now() - cleared > CACHE_MILLIS) {
      cleared = Date.now();
      await client.clearCache();
    }
    return client;
  }

  return {
    ...first,
    search: async (requests, options) => (await current()).search(requests, options),
    getRecommendations: async (requests, options) => (await current()).getRecommendations(requests, options),
  };
}
