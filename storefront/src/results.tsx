import instantsearch, { type InstantSearch, type SearchClient, type Widget } from "instantsearch.js";
import { connectCurrentRefinements, connectHits, connectSearchBox } from "instantsearch.js/es/connectors";
import { pagination, sortBy } from "instantsearch.js/es/widgets";
import { createRef, render } from "preact";
import { BannerView, bannerIn } from "./banner";
import { Recommendations, Result } from "./cards";
import { Expired, HIGHLIGHT } from "./client";
import { facetWidget } from "./facets";
import { money } from "./records";
import { routing } from "./routing";
import type { Shop } from "./shop";

function layOut(shop: Shop, container: HTMLElement): (name: string) => HTMLElement {
  const { landingPage, facets } = shop.config;
  const layout = createRef<HTMLDivElement>();
  const toggle = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    currentTarget.ariaExpanded = String(layout.current?.classList.toggle("cm-filtering"));
  };
  container.replaceChildren();
  render(
    <div class="camelia">
      {landingPage && <BannerView banner={{ title: landingPage.title, ...landingPage.banner }} />}
      <div class="cm-layout" ref={layout}>
        <div class="cm-bar">
          <p class="cm-count" role="status" />
          {facets.length > 0 && (
            <button class="cm-filters" type="button" aria-expanded="false" onClick={toggle}>
              {shop.say("Filters")}
            </button>
          )}
          <div class="cm-sort" />
        </div>
        {facets.length > 0 && <aside class="cm-facets" aria-label={shop.say("Filters")} />}
        <div class="cm-main">
          <div class="cm-chips" />
          <div class="cm-hits" />
          <nav class="cm-paging" aria-label={shop.say("Pages of results")} />
        </div>
      </div>
    </div>,
    container,
  );
  return (name) => container.querySelector(`.cm-${name}`) ?? container;
}

function apology({ say }: Shop, error: unknown): string {
  return error instanceof Expired
    ? say("Your session has ended. Please return to the shop or reload.")
    : say("Search is unavailable. Please try again.");
}

function hits(shop: Shop, container: HTMLElement, count: HTMLElement): Widget {
  return connectHits(({ items, results, instantSearchInstance: { status, error } }) => {
    if (status === "error") {
      count.textContent = apology(shop, error);
      return;
    }
    if (!results || results.__isArtificial) {
      return;
    }
    const { nbHits, query, index, queryID } = results;
    const number = shop.say(nbHits === 1 ? "{} result" : "{} results", nbHits.toLocaleString(shop.config.locale));
    count.textContent = query ? `${number} ${shop.say("for “{}”", query)}` : number;
    render(
      <>
        {[results.userData ?? []]
          .flat()
          .flatMap(bannerIn)
          .map((banner) => (
            <BannerView key={JSON.stringify(banner)} banner={banner} />
          ))}
        <div class="cm-grid">
          {items.map((hit) => (
            <Result key={hit.objectID} shop={shop} hit={hit} origin={{ index, queryID, position: hit.__position }} />
          ))}
        </div>
        {nbHits === 0 && (
          <>
            <div class="cm-empty">
              <h2>{shop.say("Nothing found")}</h2>
              <p>{shop.say("Try other words or fewer filters.")}</p>
            </div>
            <Recommendations shop={shop} />
          </>
        )}
      </>,
      container,
    );
  })({ escapeHTML: false });
}

function chips(shop: Shop, container: HTMLElement, clear: () => void): Widget {
  return connectCurrentRefinements(({ items }) => {
    const all = items.flatMap(({ attribute, refinements, refine }) => {
      const facet = shop.config.facets.find((candidate) => candidate.attribute === attribute);
      const name = shop.say(facet?.label ?? attribute);
      return refinements.map((refinement) => {
        const { operator, value, label } = refinement;
        const bound = attribute === shop.config.priceKey ? money(shop.config, Number(value)) : value;
        const chosen = facet?.type === "tree" ? label.replaceAll(facet.separator, " › ") : label;
        const text = operator ? `${name} ${operator === ">=" ? "≥" : "≤"} ${bound}` : chosen;
        return (
          <button key={`${attribute} ${label}`} class="cm-chip" type="button" onClick={() => refine(refinement)}>
            {facet?.type === "toggle" ? name : text}
          </button>
        );
      });
    });
    render(
      <>
        {all}
        {all.length > 1 && (
          <button class="cm-clear" type="button" onClick={clear}>
            {shop.say("Clear all")}
          </button>
        )}
      </>,
      container,
    );
  })({});
}

/** What every search carries, whatever the visitor has chosen. */
function constants({ config, tracker }: Shop): Widget {
  const { hitsPerPage, filters, ruleContexts } = config;
  const unset = { clickAnalytics: undefined, userToken: undefined };
  const parameters = () => ({ hitsPerPage, filters, ruleContexts, ...HIGHLIGHT, ...unset, ...tracker.parameters });
  return {
    $$type: "camelia.constants",
    init: ({ helper }) =>
      tracker.onChange(() => helper.setState(helper.state.setQueryParameters(parameters())).search()),
    getWidgetUiState: (state) => state,
    getWidgetSearchParameters: (state) => state.setQueryParameters(parameters()),
  };
}

/** @param showQuery is told when the query changes, as by the back button */
export function startResults(shop: Shop, container: HTMLElement, showQuery: (query: string) => void): InstantSearch {
  const { config, tracker } = shop;
  const part = layOut(shop, container);
  // Pins would upset an order that the visitor has chosen, so only the primary index is told of the landing page.
  const onPage = ({ indexName, params }: Parameters<SearchClient["search"]>[0][number]) => {
    const page = indexName === config.indexName ? config.landingPage?.ruleContext : undefined;
    return { indexName, params: { ...params, ruleContexts: [params.ruleContexts ?? [], page ?? []].flat() } };
  };
  const client = shop.client as unknown as SearchClient;
  const search = instantsearch({
    indexName: config.indexName,
    searchClient: {
      ...client,
      search: (requests: Parameters<typeof onPage>[0][]) => client.search(requests.map(onPage)),
    } as SearchClient,
    routing: routing(config),
    // Left unset, Algolia's answer can switch it on, which loads a script from a CDN and asks for no consent.
    insights: false,
    future: { preserveSharedStateOnUnmount: true },
  });
  const clear = () => search.mainIndex.setIndexUiState(({ query, sortBy }) => ({ query, sortBy }));
  const sorts = [{ name: config.indexName, label: "Relevance" }, ...config.sortingIndices];
  const widgets: Widget[] = [
    connectSearchBox(({ query }) => showQuery(query))({}),
    hits(shop, part("hits"), part("count")),
    chips(shop, part("chips"), clear),
    ...config.facets.map((facet) => facetWidget(shop, facet, part("facets"))),
    pagination({ container: part("paging"), padding: 2, showFirst: false, showLast: false, scrollTo: container }),
    constants(shop),
  ];
  if (sorts.length > 1) {
    const items = sorts.map(({ name, label }) => ({ value: name, label: shop.say(label) }));
    widgets.push(sortBy({ container: part("sort"), items }));
  }
  search.addWidgets(shop.hooks.widgets?.(widgets) ?? widgets);
  search.sendEventToInsights = ({ insightsMethod, payload }) => {
    if (insightsMethod === "clickedFilters") {
      const [attribute = "", ...value] = String((payload as { filters: string[] }).filters[0]).split(":");
      tracker.filtered(attribute, value.join(":"));
    }
  };
  search.on("error", (error) => {
    console.error(error);
    // No widget is rendered until a first search has worked.
    part("count").textContent = apology(shop, error);
  });
  search.start();
  return search as InstantSearch;
}
