import { HIGHLIGHT } from "./client";
import type { Config, Fields } from "./config";

export type Hit = { objectID: string } & Record<string, unknown>;

/** What is shown of a record. */
export interface Card {
  /** The title in pieces, of which every second one matches the query. */
  title: string[];
  subtitle?: string;
  description?: string;
  image?: string;
  link?: string;
  price?: string;
  originalPrice?: string;
}

/** The values at a dotted path, through any lists on the way. */
function valuesAt(node: unknown, path: string): unknown[] {
  if (Array.isArray(node)) {
    return node.flatMap((item) => valuesAt(item, path));
  }
  if (path === "") {
    return node === null || node === undefined || node === "" ? [] : [node];
  }
  if (typeof node !== "object" || node === null) {
    return [];
  }
  return Object.entries(node)
    .filter(([key]) => path === key || path.startsWith(`${key}.`))
    .flatMap(([key, value]) => valuesAt(value, path.slice(key.length + 1)));
}

function valuesOf(hit: Hit, paths: string[]): unknown[] {
  return paths.map((path) => valuesAt(hit, path)).find((values) => values.length > 0) ?? [];
}

function textOf(hit: Hit, paths: string[]): string | undefined {
  const [value] = valuesOf(hit, paths);
  return value === undefined || typeof value === "object" ? undefined : String(value);
}

function addressOf(hit: Hit, paths: string[]): string | undefined {
  const template = paths.find((path) => path.includes("{"));
  return template
    ? template.replace(/\{([^}]+)\}/g, (_, path: string) => encodeURIComponent(textOf(hit, [path]) ?? ""))
    : textOf(hit, paths);
}

/** An address that can be followed without running anything. */
export function safeLink(address: string | undefined): string | undefined {
  try {
    return address && /^https?:$/.test(new URL(address, location.href).protocol) ? address : undefined;
  } catch {
    return undefined;
  }
}

function titleOf(hit: Hit, paths: string[]): string[] {
  const path = paths.find((candidate) => textOf(hit, [candidate]) !== undefined) ?? "objectID";
  const marked = textOf(hit, [`_highlightResult.${path}.value`, path]) ?? "";
  return marked.split(HIGHLIGHT.highlightPreTag).flatMap((piece) => piece.split(HIGHLIGHT.highlightPostTag));
}

/** @param inShop whether this is one of the shop's own pages, where a link without a host leads somewhere */
export function describe(hit: Hit, fields: Fields, inShop: boolean): Card {
  const reachable = (address: string | undefined) =>
    inShop || /^([a-z]+:|\/\/)/i.test(address ?? "") ? address : undefined;
  return {
    title: titleOf(hit, fields.title),
    subtitle: textOf(hit, fields.subtitle),
    description: textOf(hit, fields.description),
    image: reachable(addressOf(hit, fields.image)),
    link: reachable(addressOf(hit, fields.link)),
  };
}

export function money({ locale, currencyCode }: Config, amount: number): string {
  return amount.toLocaleString(
    locale,
    currencyCode ? { style: "currency", currency: currencyCode } : { minimumFractionDigits: 2 },
  );
}

export function pricesOf(hit: Hit, config: Config): Pick<Card, "price" | "originalPrice"> {
  const { fields, priceKey } = config;
  const numbers = (paths: string[]) => valuesOf(hit, paths).filter((value) => typeof value === "number");
  const paths = priceKey ? [priceKey] : [];
  const prices = numbers(paths);
  if (prices.length === 0) {
    return { price: textOf(hit, paths) };
  }
  const [lowest, highest] = [Math.min(...prices), Math.max(...prices)];
  const range = lowest < highest ? `${money(config, lowest)} – ${money(config, highest)}` : money(config, lowest);
  const before = numbers(fields.originalPrice);
  // Among variants of several prices, nothing says which of them a former price belongs to.
  const reduced = lowest === highest && Math.max(...before) > lowest;
  return {
    price: textOf(hit, fields.priceText) ?? range,
    originalPrice:
      before.length === 0
        ? textOf(hit, fields.originalPrice)
        : reduced
          ? money(config, Math.max(...before))
          : undefined,
  };
}
