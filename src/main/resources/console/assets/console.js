// Keeps a page current by fetching it again and changing only what differs, so that focus, selection and open
// sections stay as they are.

function morph(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeName !== fresh.nodeName || shown.nodeType !== Node.ELEMENT_NODE) return shown.replaceWith(fresh);
  // A focused button must not quietly become the button of another action.
  if (shown.getAttribute("action") !== fresh.getAttribute("action")) return shown.replaceWith(fresh);
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
    else shown.removeAttribute(name);
  }
  const before = [...shown.childNodes];
  const after = [...fresh.childNodes];
  before.slice(after.length).forEach((node) => node.remove());
  after.forEach((node, i) => (i < before.length ? morph(before[i], node) : shown.append(node)));
}

async function refresh() {
  const response = await fetch(location.href, {
    headers: { "X-Requested-With": "console" },
    signal: AbortSignal.timeout(15000),
  });
  if (response.status === 401) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = fresh.title;
  for (const part of ["nav", "main"]) morph(document.querySelector(part), fresh.querySelector(part));
}

async function keepCurrent(pause) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) continue;
    const reached = await refresh().then(() => true, () => false);
    document.getElementById("offline").hidden = reached;
  }
}

const address = new URL(location.href);
if (address.searchParams.has("key")) {
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

const seconds = Number(document.querySelector("main").dataset.refresh);
if (seconds) keepCurrent(seconds * 1000);
