/** What the service says of one store, currency and customer group. `BrowserConfig.java` writes it. */
export interface Config {
  title: string;
  applicationId: string;
  apiKey: string;
  /** Seconds for which the key works. */
  validFor: number;
  /** Replaces all of Algolia's hosts. */
  host?: string;
  store: string;
  stores: string[];
  locale?: string;
  currencyCode?: string;
  currencies: string[];
  indexName: string;
  priceKey?: string;
  fields: Fields;
  facets: Facet[];
  sortingIndices: { name: string; label: string }[];
  sections: Section[];
  hitsPerPage: number;
  filters: string;
  ruleContexts: string[];
  recommend: Model[];
  insights?: { region?: "us" | "de"; consentCookie?: string };
  landingPage?: { key: string; title: string; query: string; ruleContext: string; banner: Banner };
  landingPages: { key: string; title: string }[];
  translations: Record<string, string>;
}

/** For each part of a result, the paths to try in turn. One with braces is a template. */
export type Fields = Record<
  "title" | "subtitle" | "description" | "image" | "link" | "priceText" | "originalPrice",
  string[]
>;

export type Facet = { attribute: string; label: string; counted: boolean } & (
  | { type: "list"; searchable: boolean }
  | { type: "tree"; levels: string[]; separator: string }
  | { type: "range" }
  | { type: "toggle" }
);

/** An index that the search box offers besides the products. */
export interface Section {
  indexName: string;
  label: string;
  hits: number;
  fields: Fields;
  /** The facet whose values it holds. */
  attribute?: string;
  /** Whether it holds the nodes of the category tree. */
  categories?: boolean;
}

export type Model = "related-products" | "bought-together" | "looking-similar" | "trending-items";

export interface Banner {
  title?: string;
  text?: string;
  image?: string;
  link?: string;
}

export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Those of the script's attributes that have a value. */
function attributes(script: HTMLScriptElement, names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, script.dataset[name] ?? ""]).filter(([, value]) => value));
}

/** The shop's word for the visitor's customer group, which holds in all of its stores. */
export function signedGroup(script: HTMLScriptElement): Record<string, string> {
  return attributes(script, ["group", "expires", "signature"]);
}

/** Asks the service that served this script, on behalf of the visitor whom its attributes now describe. */
export async function fetchConfig(script: HTMLScriptElement, landing?: string): Promise<Config> {
  const url = new URL("config.json", script.src);
  const visitor = { ...attributes(script, ["store", "locale", "currency"]), ...signedGroup(script) };
  url.search = new URLSearchParams(landing ? { ...visitor, landing } : visitor).toString();
  const response = await fetch(url);
  if (!response.ok) {
    throw new Refused(response.status, `${url.pathname} answered ${response.status}: ${await response.text()}`);
  }
  return response.json();
}
