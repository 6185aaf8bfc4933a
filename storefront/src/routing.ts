import type { IndexUiState, UiState } from "instantsearch.js";
import { history } from "instantsearch.js/es/lib/routers";
import type { Config } from "./config";

/** Every parameter of an address, with its values in order. */
type Route = Record<string, string[]>;

function toRoute(config: Config, state: IndexUiState): Route {
  const route: Route = {};
  const query = state.query ?? "";
  if (query !== (config.landingPage?.query ?? "")) {
    route.q = [query];
  }
  for (const { attribute, type } of config.facets) {
    const values = {
      list: state.refinementList?.[attribute],
      tree: state.hierarchicalMenu?.[attribute],
      range: state.range?.[attribute],
      toggle: state.toggle?.[attribute] ? "true" : undefined,
    }[type];
    route[`f.${attribute}`] = [values ?? []].flat();
  }
  route.sort = state.sortBy ? [state.sortBy.replace(`${config.indexName}_`, "")] : [];
  route.page = state.page ? [String(state.page)] : [];
  return route;
}

function toState(config: Config, route: Route): IndexUiState {
  const state: Required<Pick<IndexUiState, "refinementList" | "hierarchicalMenu" | "range" | "toggle">> = {
    refinementList: {},
    hierarchicalMenu: {},
    range: {},
    toggle: {},
  };
  for (const { attribute, type } of config.facets) {
    const values = route[`f.${attribute}`];
    if (!values?.[0]) {
      continue;
    }
    if (type === "list" || type === "tree") {
      state[type === "list" ? "refinementList" : "hierarchicalMenu"][attribute] = values;
    } else if (type === "range") {
      state.range[attribute] = values[0];
    } else {
      state.toggle[attribute] = true;
    }
  }
  const sort = route.sort?.[0];
  const page = Number(route.page?.[0]);
  return {
    ...state,
    query: route.q?.[0] ?? config.landingPage?.query,
    sortBy: config.sortingIndices.find(({ name }) => name === sort || name === `${config.indexName}_${sort}`)?.name,
    page: Number.isInteger(page) && page > 1 ? page : undefined,
  };
}

/** Keeps the search in the address, and leaves the shop's own parameters there as they are. */
export function routing(config: Config) {
  const router = history<Route>({
    cleanUrlOnDispose: false,
    writeDelay: 100,
    parseURL({ location }) {
      const parameters = new URLSearchParams(location.search);
      return Object.fromEntries([...parameters.keys()].map((name) => [name, parameters.getAll(name)]));
    },
    createURL({ routeState, location }) {
      const url = new URL(location.href);
      for (const [name, values] of Object.entries({ q: [], ...routeState })) {
        url.searchParams.delete(name);
        for (const value of values) {
          url.searchParams.append(name, value);
        }
      }
      return url.href;
    },
  });
  return {
    router,
    stateMapping: {
      stateToRoute: (state: UiState) => toRoute(config, state[config.indexName] ?? {}),
      routeToState: (route: Route): UiState => ({ [config.indexName]: toState(config, route) }),
    },
  };
}
