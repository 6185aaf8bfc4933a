import type { Widget } from "instantsearch.js";
import { hierarchicalMenu, refinementList, toggleRefinement } from "instantsearch.js/es/widgets";
import { render } from "preact";
import type { Facet } from "./config";
import type { Shop } from "./shop";

/** Adds a facet's panel to the side bar, and gives the widget that fills it. */
export function facetWidget(shop: Shop, facet: Facet, bar: HTMLElement): Widget {
  const panel = bar.appendChild(document.createElement("section"));
  panel.className = facet.counted ? "cm-facet" : "cm-facet cm-uncounted";
  panel.dataset.attribute = facet.attribute;
  if (facet.type !== "toggle") {
    panel.appendChild(document.createElement("h3")).textContent = shop.say(facet.label);
  }
  const container = panel.appendChild(document.createElement("div"));
  const { attribute } = facet;
  const showMoreText = ({ isShowingMore }: { isShowingMore: boolean }) => (
    <span>{shop.say(isShowingMore ? "Show less" : "Show more")}</span>
  );
  switch (facet.type) {
    case "list":
      return refinementList({
        container,
        attribute,
        limit: 6,
        showMore: true,
        showMoreLimit: 40,
        searchable: facet.searchable,
        searchableIsAlwaysActive: false,
        searchablePlaceholder: shop.say("Search"),
        templates: { showMoreText, searchableNoResults: () => <span>{shop.say("No results")}</span> },
      });
    case "tree":
      return hierarchicalMenu({
        container,
        attributes: facet.levels,
        separator: facet.separator,
        limit: 8,
        showMore: true,
        showMoreLimit: 40,
        templates: { showMoreText },
      });
    case "toggle":
      return toggleRefinement({
        container,
        attribute,
        templates: { labelText: () => <span>{shop.say(facet.label)}</span> },
      });
    case "range":
      return range(shop, attribute, container);
  }
}

const BOUNDS = [
  { operator: ">=", label: "Min", stat: "min", round: Math.floor },
  { operator: "<=", label: "Max", stat: "max", round: Math.ceil },
] as const;

/** Unlike InstantSearch's own range, this works on a number that is not declared as a facet. */
function range(shop: Shop, attribute: string, container: HTMLElement): Widget {
  return {
    $$type: "camelia.range",
    getWidgetUiState(state, { searchParameters }) {
      const text = BOUNDS.map(({ operator }) => searchParameters.getNumericRefinement(attribute, operator)?.[0]).join(
        ":",
      );
      return text === ":" ? state : { ...state, range: { ...state.range, [attribute]: text } };
    },
    getWidgetSearchParameters(parameters, { uiState }) {
      const bounds = (uiState.range?.[attribute] ?? "").split(":").map(Number.parseFloat);
      return BOUNDS.reduce((refined, { operator }, i) => {
        const bound = bounds[i] ?? Number.NaN;
        return Number.isFinite(bound) ? refined.addNumericRefinement(attribute, operator, bound) : refined;
      }, parameters.addDisjunctiveFacet(attribute).removeNumericRefinement(attribute));
    },
    render({ helper, results }) {
      const stats = results?.getFacetStats(attribute);
      render(
        <div class="cm-range">
          {BOUNDS.map(({ operator, label, stat, round }) => {
            const bound = helper.state.getNumericRefinement(attribute, operator)?.[0]?.toString() ?? "";
            return (
              <input
                key={`${operator}${bound}`}
                type="number"
                step="any"
                aria-label={shop.say(label)}
                placeholder={stats ? String(round(stats[stat])) : shop.say(label)}
                defaultValue={bound}
                onChange={({ currentTarget: { valueAsNumber } }) => {
                  helper.removeNumericRefinement(attribute, operator);
                  if (Number.isFinite(valueAsNumber)) {
                    helper.addNumericRefinement(attribute, operator, valueAsNumber);
                  }
                  helper.search();
                }}
              />
            );
          })}
        </div>,
        container,
      );
    },
  };
}
