import { type AutocompleteSource, autocomplete, getAlgoliaResults } from "@algolia/autocomplete-js";
import { createElement, Fragment, render } from "preact";
import { cardOf, Picture, Price, showDetails, Title } from "./cards";
import type { Section } from "./config";
import { describe, type Hit, safeLink } from "./records";
import type { Shop } from "./shop";
import type { Origin } from "./tracker";

const PRODUCTS = 5;

/** A long page is indexed in parts, which are offered as one. */
const PARTS = 3;

/** Shows the results for some words, or for one value of a facet. */
export type Submit = (query: string, refinement?: Refinement) => void;

type Refinement = { attribute: string; value: string };

type Params = NonNullable<Parameters<typeof getAlgoliaResults>[0]["queries"][number]["params"]>;

function source(shop: Shop, indexName: string, label: string, params: Params, choose = (hits: Hit[]) => hits) {
  const searchClient = shop.client as unknown as Parameters<typeof getAlgoliaResults>[0]["searchClient"];
  return {
    sourceId: indexName,
    getItems: () =>
      getAlgoliaResults<Hit>({
        searchClient,
        queries: [{ indexName, params }],
        transformResponse: ({ hits }) => choose(hits.flat() as Hit[]),
      }),
    header: ({ items }: { items: Hit[] }) => (items.length > 0 ? <h3>{shop.say(label)}</h3> : ""),
  };
}

function products(shop: Shop, query: string): AutocompleteSource<Hit> {
  const { indexName, filters, ruleContexts, fields } = shop.config;
  const params = { query, hitsPerPage: PRODUCTS, filters, ruleContexts, ...shop.tracker.parameters };
  const { header, ...rest } = source(shop, indexName, "Products", params);
  const originOf = (hit: Hit, items: Hit[] = []): Origin => ({
    index: indexName,
    queryID: hit.__autocomplete_queryID as string | undefined,
    position: items.findIndex(({ objectID }) => objectID === hit.objectID) + 1,
  });
  return {
    ...rest,
    onSelect({ item, state }) {
      const origin = originOf(item, state.collections.find(({ source }) => source.sourceId === indexName)?.items);
      const card = cardOf(shop, item, origin);
      shop.tracker.clicked(item.objectID, origin);
      if (card.link) {
        location.assign(card.link);
      } else {
        showDetails(shop, item, card);
      }
    },
    templates: {
      header,
      item({ item }) {
        const card = cardOf(shop, item, originOf(item));
        return (
          <div class="cm-offer cm-offered-product">
            {fields.image.length > 0 && <Picture card={card} />}
            <span>
              <Title card={card} />
              <span class="cm-subtitle">{card.subtitle}</span>
            </span>
            <Price card={card} />
          </div>
        );
      },
    },
  };
}

/** A category's record does not say where it lies in the tree, so its name is looked for there. */
async function branchNamed({ client, config }: Shop, name: string): Promise<Refinement | undefined> {
  const tree = config.facets.find((facet) => facet.type === "tree");
  if (!tree) {
    return undefined;
  }
  const { indexName, filters } = config;
  const {
    results: [result],
  } = await client.search({
    requests: [{ indexName, filters, facets: tree.levels, maxValuesPerFacet: 1000, hitsPerPage: 0, analytics: false }],
  });
  const value = Object.values((result && "facets" in result && result.facets) || {})
    .flatMap(Object.keys)
    .find((path) => path.split(tree.separator).at(-1) === name);
  return value ? { attribute: tree.attribute, value } : undefined;
}

function section(
  shop: Shop,
  { indexName, label, hits, fields, attribute, categories }: Section,
  query: string,
  submit: Submit,
): AutocompleteSource<Hit> {
  const read = (hit: Hit) => describe(hit, fields, shop.embedded);
  const identity = (hit: Hit) => {
    const { title, subtitle, link } = read(hit);
    return JSON.stringify([title.join(""), subtitle, link]);
  };
  const once = (found: Hit[]) =>
    found.filter((hit, i) => found.findIndex((other) => identity(other) === identity(hit)) === i).slice(0, hits);
  const { header, ...rest } = source(shop, indexName, label, { query, hitsPerPage: hits * PARTS }, once);
  return {
    ...rest,
    async onSelect({ item }) {
      const card = read(item);
      const link = safeLink(card.link);
      const words = card.title.join("");
      if (link) {
        location.assign(link);
      } else {
        const listed = attribute && shop.config.facets.some((facet) => facet.attribute === attribute);
        const refinement = listed
          ? { attribute, value: words }
          : categories
            ? await branchNamed(shop, words)
            : undefined;
        submit(refinement ? "" : words, refinement);
      }
    },
    templates: {
      header,
      item: ({ item }) => (
        <div class="cm-offer">
          <span>
            <Title card={read(item)} />
            <span class="cm-subtitle">{read(item).subtitle}</span>
          </span>
        </div>
      ),
    },
  };
}

/** Returns a function that sets the words in the box. */
export function startBox(shop: Shop, container: HTMLElement, submit: Submit): (query: string) => void {
  container.replaceChildren();
  const box = autocomplete<Hit>({
    container,
    classNames: { root: "camelia", panel: "camelia" },
    renderer: { createElement, Fragment, render },
    placeholder: shop.say("Search"),
    translations: { clearButtonTitle: shop.say("Clear"), submitButtonTitle: shop.say("Search") },
    detachedMediaQuery: "none",
    insights: false,
    onSubmit: ({ state }) => submit(state.query),
    getSources({ query }) {
      const sections = shop.config.sections.map((each) => section(shop, each, query, submit));
      const sources = query.trim() ? [...sections, products(shop, query)] : [];
      return shop.hooks.sources?.(sources, query) ?? sources;
    },
  });
  return box.setQuery;
}
