import { h, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { HIGHLIGHT } from "./client";
import type { Model } from "./config";
import { type Card, describe, type Hit, pricesOf, safeLink } from "./records";
import type { Shop } from "./shop";
import type { Origin } from "./tracker";

const RECOMMENDATIONS = 4;
const HEADINGS: Record<Model, string> = {
  "related-products": "Related products",
  "bought-together": "Often bought together",
  "looking-similar": "Similar looks",
  "trending-items": "Popular now",
};

export function cardOf({ config, hooks, tracker, embedded }: Shop, hit: Hit, origin: Origin): Card {
  const plain = { ...describe(hit, config.fields, embedded), ...pricesOf(hit, config) };
  const card = hooks.card?.(plain, hit) ?? plain;
  const link = safeLink(card.link);
  return { ...card, link: link && tracker.tag(link, hit.objectID, origin) };
}

export function Title({ card }: { card: Card }) {
  return <>{[card.title].flat().map((piece, i) => (i % 2 === 1 ? <mark key={i}>{piece}</mark> : piece))}</>;
}

/** Where there is no picture, or it does not load, the title's initials stand on a tint of their own. */
export function Picture({ card }: { card: Card }) {
  const [broken, setBroken] = useState<string>();
  const title = [card.title].flat().join("");
  if (card.image && card.image !== broken) {
    return (
      <span class="cm-picture">
        <img src={card.image} alt="" loading="lazy" onError={() => setBroken(card.image)} />
      </span>
    );
  }
  const hue = [...title].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return (
    <span class="cm-picture cm-initial" style={{ "--hue": hue }} aria-hidden="true">
      {title
        .match(/\p{L}+/gu)
        ?.slice(-2)
        .map(([initial]) => initial)}
    </span>
  );
}

export function Price({ card }: { card: Card }) {
  return card.price ? (
    <span class="cm-price">
      <b class={card.originalPrice && "cm-reduced"}>{card.price}</b> {card.originalPrice && <s>{card.originalPrice}</s>}
    </span>
  ) : null;
}

export function Result({ shop, hit, origin }: { shop: Shop; hit: Hit; origin: Origin }) {
  const card = cardOf(shop, hit, origin);
  const clicked = () => shop.tracker.clicked(hit.objectID, origin);
  const content = (
    <>
      {shop.config.fields.image.length > 0 && <Picture card={card} />}
      {card.subtitle && <span class="cm-subtitle">{card.subtitle}</span>}
      <span class="cm-title">
        <Title card={card} />
      </span>
      {shop.config.fields.image.length === 0 && <span class="cm-excerpt">{card.description}</span>}
      <Price card={card} />
    </>
  );
  return (
    <article class="cm-result" data-object-id={hit.objectID}>
      {card.link ? (
        <a class="cm-card" href={card.link} onClick={clicked} onAuxClick={(event) => event.button === 1 && clicked()}>
          {content}
        </a>
      ) : (
        <button
          class="cm-card"
          type="button"
          onClick={() => {
            clicked();
            showDetails(shop, hit, card);
          }}
        >
          {content}
        </button>
      )}
      {shop.hooks.extra?.(hit, h)}
    </article>
  );
}

/** The models that suit a product; without one, what is trending. */
export function Recommendations({ shop, objectID }: { shop: Shop; objectID?: string }) {
  return (
    <>
      {shop.config.recommend
        .filter((model) => (model === "trending-items") === (objectID === undefined))
        .map((model) => (
          <Shelf key={`${model} ${objectID}`} shop={shop} model={model} objectID={objectID ?? ""} />
        ))}
    </>
  );
}

function Shelf({ shop, model, objectID }: { shop: Shop; model: Model; objectID: string }) {
  const [found, setFound] = useState<{ hits: Hit[]; queryID?: string }>({ hits: [] });
  const { indexName, filters } = shop.config;
  useEffect(() => {
    const queryParameters = { filters, ...HIGHLIGHT, ...shop.tracker.parameters };
    const request = { indexName, threshold: 0, maxRecommendations: RECOMMENDATIONS, queryParameters };
    shop.client
      .getRecommendations({
        requests: [model === "trending-items" ? { ...request, model } : { ...request, model, objectID }],
      })
      .then(({ results: [result] }) => setFound({ hits: (result?.hits ?? []) as Hit[], queryID: result?.queryID }))
      // A model that has not been trained is an error to Algolia, and only an empty shelf to the visitor.
      .catch((error) => console.warn(error));
  }, [shop, model, objectID, indexName, filters]);
  return found.hits.length > 0 ? (
    <section class="cm-shelf">
      <h3>{shop.say(HEADINGS[model])}</h3>
      <div class="cm-grid">
        {found.hits.map((hit, i) => (
          <Result
            key={hit.objectID}
            shop={shop}
            hit={hit}
            origin={{ index: indexName, queryID: found.queryID, position: i + 1 }}
          />
        ))}
      </div>
    </section>
  ) : null;
}

/** Stands in for the product's page when a record links to none. */
export function showDetails(shop: Shop, hit: Hit, card: Card): void {
  document.querySelector<HTMLDialogElement>("dialog.cm-details")?.close();
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "camelia cm-details";
  dialog.ariaLabel = [card.title].flat().join("");
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  render(
    <div>
      <button class="cm-close" type="button" aria-label={shop.say("Close")} onClick={() => dialog.close()}>
        ×
      </button>
      <div class="cm-product">
        {shop.config.fields.image.length > 0 && <Picture card={card} />}
        <div>
          <span class="cm-subtitle">{card.subtitle}</span>
          <h2>{dialog.ariaLabel}</h2>
          <Price card={card} />
          <p>{card.description}</p>
          {shop.hooks.extra?.(hit, h)}
        </div>
      </div>
      <Recommendations shop={shop} objectID={hit.objectID} />
    </div>,
    dialog,
  );
  dialog.showModal();
  shop.tracker.viewed(hit.objectID);
}
