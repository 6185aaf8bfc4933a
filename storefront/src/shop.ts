import type { AutocompleteSource } from "@algolia/autocomplete-js";
import type { LiteClient } from "algoliasearch/lite";
import type { IndexWidget, Widget } from "instantsearch.js";
import type { ComponentChildren, h } from "preact";
import type { Config } from "./config";
import type { Card, Hit } from "./records";
import type { Tracker } from "./tracker";

/** The shop's own code, in `window.cameliaHooks`. Each hook returns what is to be used instead. */
export interface Hooks {
  config?(config: Config): Config;
  card?(card: Card, hit: Hit): Card;
  /** Further elements for the foot of a result, such as a cart button. */
  extra?(hit: Hit, element: typeof h): ComponentChildren;
  widgets?(widgets: (Widget | IndexWidget)[]): (Widget | IndexWidget)[];
  sources?(sources: AutocompleteSource<Hit>[], query: string): AutocompleteSource<Hit>[];
}

/** What all parts of the page share. */
export interface Shop {
  config: Config;
  client: LiteClient;
  tracker: Tracker;
  hooks: Hooks;
  /** False on the page that the service itself serves. */
  embedded: boolean;
  /** Translates, and puts a value in place of `{}`. */
  say(english: string, value?: string): string;
}
