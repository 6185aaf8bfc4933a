import { render } from "preact";
import type { Shop } from "./shop";

interface Choice {
  label: string;
  chosen?: string;
  options: string[];
  addressOf(option: string): URL;
}

/** A store whose code is a locale goes by its language, in that language. */
function nameOf(code: string): string {
  const tag = code.replace("_", "-");
  return (
    (/^[a-z]{2}-[A-Z]{2}$/.test(tag) &&
      new Intl.DisplayNames(tag, { type: "language", languageDisplay: "standard", style: "short" }).of(tag)) ||
    code
  );
}

function Switch({ label, chosen, options, addressOf }: Choice) {
  return options.length > 1 ? (
    <select
      aria-label={label}
      value={chosen}
      onChange={(event) => location.assign(addressOf(event.currentTarget.value))}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {nameOf(option)}
        </option>
      ))}
    </select>
  ) : null;
}

/** What a shop's own theme supplies around an embedded search: menu, switches and the question of consent. */
export function showFrame({ config, say, tracker }: Shop, home: URL, group: Record<string, string>): void {
  // Another store has other facet values and landing pages, and perhaps other currencies.
  const inStore = (store: string) => new URL(`./?${new URLSearchParams({ store, ...group })}`, home);
  const inCurrency = (currency: string) => {
    const url = new URL(location.href);
    url.searchParams.set("currency", currency);
    return url;
  };
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => !/^(q|sort|page|f\..*)$/.test(name));
  const address = (path: string) => new URL(`${path}?${new URLSearchParams(kept)}`, home).href.replace(/\?$/, "");
  const fill = (id: string, content: preact.ComponentChild) =>
    render(content, document.getElementById(id) ?? document.body);
  fill(
    "cm-switches",
    <>
      <Switch addressOf={inStore} label={say("Store")} chosen={config.store} options={config.stores} />
      <Switch addressOf={inCurrency} label={say("Currency")} chosen={config.currencyCode} options={config.currencies} />
    </>,
  );
  fill("cm-name", <a href={address("./")}>{config.title}</a>);
  const links = [{ key: undefined, title: say("All products") }, ...config.landingPages].map(({ key, title }) => (
    <a
      key={key}
      href={address(key ? `pages/${key.split("/").map(encodeURIComponent).join("/")}` : "./")}
      aria-current={key === config.landingPage?.key ? "page" : undefined}
    >
      {title}
    </a>
  ));
  fill("cm-menu", links.length > 1 && links);
  const answer = (given: boolean) => {
    tracker.consent(given);
    fill("cm-consent", null);
  };
  fill(
    "cm-consent",
    tracker.undecided && (
      <>
        <p>{say("May we use a cookie to learn which results are useful?")}</p>
        <button type="button" onClick={() => answer(false)}>
          {say("No")}
        </button>
        <button type="button" onClick={() => answer(true)}>
          {say("Allow")}
        </button>
      </>
    ),
  );
}
