import type { InstantSearch } from "instantsearch.js";
import { h, render } from "preact";
import { type Submit, startBox } from "./box";
import { Recommendations } from "./cards";
import { lastingClient } from "./client";
import { type Config, fetchConfig, signedGroup } from "./config";
import { showFrame } from "./frame";
import { startResults } from "./results";
import type { Hooks, Shop } from "./shop";
import { Tracker } from "./tracker";

declare global {
  interface Window {
    cameliaHooks?: Hooks;
    camelia?: Promise<{ config: Config; search: InstantSearch | undefined; consent(given: boolean): void }>;
  }
}

function documentIsParsed(): Promise<unknown> {
  return document.readyState === "loading"
    ? new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve))
    : Promise.resolve();
}

/** First in the head, so that the shop's own rules win. */
function loadStyles(script: HTMLScriptElement): Promise<unknown> {
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: new URL("search.css", script.src).href,
  });
  document.head.prepend(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}

function openShop(script: HTMLScriptElement, served: Config): Shop {
  const { filters, ruleContext, userToken, page } = script.dataset;
  const hooks = window.cameliaHooks ?? {};
  served.filters = [served.filters, filters].filter(Boolean).join(" AND ");
  served.ruleContexts.push(...(ruleContext ? [ruleContext] : []));
  const config = hooks.config?.(served) ?? served;
  const translations = new Map(Object.entries(config.translations));
  return {
    config,
    hooks,
    client: lastingClient(config, () => fetchConfig(script)),
    tracker: new Tracker(config, userToken),
    embedded: page === undefined,
    say: (english, value = "") => (translations.get(english) ?? english).replace("{}", () => value),
  };
}

/** Where a box on a page without results sends its words. */
function resultsPage(script: HTMLScriptElement, { store, currencyCode }: Config): URL {
  const { resultsUrl } = script.dataset;
  const visitor = new URLSearchParams({ store, currency: currencyCode ?? "", ...signedGroup(script) });
  return resultsUrl ? new URL(resultsUrl, location.href) : new URL(`./?${visitor}`, script.src);
}

async function start(script: HTMLScriptElement) {
  const {
    box = "#camelia-box",
    results = "#camelia-results",
    recommend = "#camelia-recommend",
    product,
  } = script.dataset;
  const [served] = await Promise.all([
    fetchConfig(script, script.dataset.landing),
    documentIsParsed(),
    "page" in script.dataset || loadStyles(script),
  ]);
  const shop = openShop(script, served);
  const [boxAt, resultsAt, recommendAt] = [box, results, recommend].map((selector) =>
    document.querySelector<HTMLElement>(selector),
  );

  const submit: Submit = (query, refinement) => {
    if (search) {
      // Of the two, only the one that has a widget for this attribute takes effect.
      const chosen = refinement && { [refinement.attribute]: [refinement.value] };
      setQuery?.(query);
      search.mainIndex.setIndexUiState(({ sortBy }) => ({
        query,
        sortBy,
        refinementList: chosen,
        hierarchicalMenu: chosen,
      }));
    } else {
      const url = resultsPage(script, shop.config);
      url.searchParams.set(refinement ? `f.${refinement.attribute}` : "q", refinement?.value ?? query);
      location.assign(url);
    }
  };
  const setQuery = boxAt && startBox(shop, boxAt, submit);
  let shown = "";
  const showQuery = (query: string) => {
    if (query !== shown) {
      shown = query;
      setQuery?.(query);
    }
  };
  const search = resultsAt ? startResults(shop, resultsAt, showQuery) : undefined;
  boxAt?.addEventListener("reset", () => search && shown && submit(""));

  if (recommendAt) {
    render(h("div", { class: "camelia" }, h(Recommendations, { shop, objectID: product })), recommendAt);
  }
  if (product) {
    shop.tracker.viewed(product);
    shop.tracker.onChange(() => shop.tracker.viewed(product));
  }
  if (!shop.embedded) {
    showFrame(shop, new URL("./", script.src), signedGroup(script));
  }
  return { config: shop.config, search, consent: (given: boolean) => shop.tracker.consent(given) };
}

if (document.currentScript instanceof HTMLScriptElement) {
  window.camelia = start(document.currentScript);
}
