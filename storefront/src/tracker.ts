import aa from "search-insights";
import type { Config } from "./config";

/** Where a result was shown. */
export interface Origin {
  index: string;
  queryID?: string;
  /** From 1, across pages. */
  position?: number;
}

const CHOICE = "camelia-consent";

/** Consent managers also set their cookie to remember a no. */
const REFUSAL = /^("|%22)?(0|false|no|off|deny|denied|declined?|reject(ed)?|refused?|)("|%22)?$/i;

/** Sends clicks and views to Insights. Without consent it sends nothing and sets no cookie. */
export class Tracker {
  private userToken: string | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly config: Config,
    private readonly authenticatedUserToken: string | undefined,
  ) {
    const cookie = config.insights?.consentCookie;
    if (cookie ? hasCookie(cookie) : stored() === "yes") {
      this.start();
    }
  }

  /** Whether there is a question that the visitor has yet to answer. */
  get undecided(): boolean {
    return this.config.insights !== undefined && !this.config.insights.consentCookie && stored() === null;
  }

  consent(given: boolean): void {
    stored(given ? "yes" : "no");
    if (given === (this.userToken !== undefined)) {
      return;
    }
    if (given) {
      this.start();
    } else {
      this.userToken = undefined;
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and a recent browser.
      document.cookie = "_ALGOLIA=; path=/; max-age=0";
    }
    for (const listener of this.listeners) {
      listener();
    }
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** What a search must carry for later events to refer to it. */
  get parameters(): { clickAnalytics?: boolean; userToken?: string } {
    return this.userToken ? { clickAnalytics: true, userToken: this.authenticatedUserToken ?? this.userToken } : {};
  }

  /** Hands the search on to the shop's product page, which keeps it for the cart and the order. */
  tag(link: string, objectID: string, { index, queryID }: Origin): string {
    if (!this.userToken || !queryID) {
      return link;
    }
    const url = new URL(link, location.href);
    url.search += `${url.search ? "&" : ""}${new URLSearchParams({ queryID, objectID, indexName: index })}`;
    return url.href;
  }

  clicked(objectID: string, { index, queryID, position }: Origin): void {
    const objectIDs = [objectID];
    this.send(() =>
      queryID && position
        ? aa("clickedObjectIDsAfterSearch", { eventName: "Clicked", index, objectIDs, queryID, positions: [position] })
        : aa("clickedObjectIDs", { eventName: "Product Clicked", index, objectIDs }),
    );
  }

  viewed(objectID: string): void {
    const index = this.config.indexName;
    this.send(() => aa("viewedObjectIDs", { eventName: "Viewed Product", index, objectIDs: [objectID] }));
  }

  filtered(attribute: string, value: string): void {
    const filters = [`${encodeURIComponent(attribute)}:${encodeURIComponent(value)}`];
    this.send(() => aa("clickedFilters", { eventName: "Filter Clicked", index: this.config.indexName, filters }));
  }

  private send(event: () => void): void {
    if (this.userToken) {
      // The key may have been renewed since the last event.
      aa("init", { apiKey: this.config.apiKey, partial: true });
      event();
    }
  }

  private start(): void {
    const { applicationId, apiKey, host, insights } = this.config;
    if (insights) {
      const { authenticatedUserToken } = this;
      aa("init", {
        appId: applicationId,
        apiKey,
        host,
        region: insights.region,
        useCookie: true,
        authenticatedUserToken,
      });
      aa("getUserToken", null, (_, token) => {
        this.userToken = token?.toString();
      });
    }
  }
}

function hasCookie(name: string): boolean {
  return document.cookie
    .split("; ")
    .some((cookie) => cookie.startsWith(`${name}=`) && !REFUSAL.test(cookie.slice(name.length + 1)));
}

/** A browser that blocks storage throws, and then simply does not remember. */
function stored(choice?: string): string | null {
  try {
    if (choice) {
      localStorage.setItem(CHOICE, choice);
    }
    return localStorage.getItem(CHOICE);
  } catch {
    return null;
  }
}
