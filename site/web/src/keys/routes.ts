/** Where a request may go, and with which headers. It is judged by its parsed URL, as `fetch` is. */

import { type Provider, site } from "../site.ts";
import { baseUrlOf, hasServer, standsIn } from "./store.ts";

export type Route =
  | { to: "provider"; provider: Provider; baseUrl: string }
  | { to: "device"; endpoint: string }
  /** Wikipedia and Open-Meteo, which need no question. */
  | { to: "open" }
  | { to: "other" }
  | { to: "nowhere"; message: string; next: string };

/** The endpoints that cost money. Each takes a POST. */
const INFERENCE = "(chat/completions|completions|responses|messages|embeddings)";
const PROVIDER_POST = new RegExp(`^(${INFERENCE}|messages/count_tokens|responses/input_tokens)$`);
/** A model id has no `%`, `;` or leading dot, which a server might read as a way to another path. */
const PROVIDER_GET = /^models(\/\w[\w.:@-]*)*$/;
/** Other parameters can change what a request does: Google reads its method from `$httpMethod`. */
const PROVIDER_QUERY = new Set(["api-version", "after", "after_id", "before_id", "beta", "limit"]);
const MODEL_REQUEST = new RegExp(`/${INFERENCE}/?$|:(stream)?generateContent$`, "i");

const WIKIPEDIA = /^([a-z\d-]+\.)*wikipedia\.org$/;
const OPEN_METEO = /^([a-z\d-]+\.)*open-meteo\.com$/;

export function isModelRequest(method: string, url: URL): boolean {
  return method === "POST" && MODEL_REQUEST.test(url.pathname);
}

/** The two addresses at which the page itself answers, with the device model. */
export function deviceEndpoint(url: string): string | undefined {
  return ["chat/completions", "embeddings"].find((end) => url === `${baseUrlOf("device")}/${end}`);
}

export function isWikipedia(url: URL): boolean {
  return WIKIPEDIA.test(url.host);
}

function isAllowed(provider: Provider, method: string, endpoint: string, url: URL): boolean {
  if (![...url.searchParams.keys()].every((name) => PROVIDER_QUERY.has(name))) return false;
  if (method === "POST") return PROVIDER_POST.test(endpoint);
  return method === "GET" && (PROVIDER_GET.test(endpoint) || endpoint === provider.key_check_path);
}

function closedEndpoint(method: string, url: URL): Route {
  return {
    to: "nowhere",
    message: `Code on this page may not call ${method} ${url.origin}${url.pathname} like this.`,
    next: "Here a key serves only for model requests, embeddings and listing models. Run the program on your own computer for the rest.",
  };
}

export function routeOf(method: string, url: URL, runProvider: string): Route {
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) {
    return {
      to: "nowhere",
      message:
        "Code on this page can reach only http and https addresses with no password in them.",
      next: "Check the address in the code.",
    };
  }
  const endpoint = deviceEndpoint(url.href);
  if (endpoint && method === "POST" && runProvider !== "practice")
    return { to: "device", endpoint };
  if (endpoint) return closedEndpoint(method, url);
  const isLive = !standsIn(runProvider);
  const hosted = Object.values(site.providers).filter(({ needs_key }) => needs_key);
  const local = site.providers.local ? [site.providers.local] : [];
  // A custom server can have a hosted provider's address, so the run's own choice comes first.
  const candidates =
    runProvider === "local" ? [...local, ...hosted] : [...hosted, ...(hasServer() ? local : [])];

  const address = url.origin + url.pathname;
  for (const provider of isLive ? candidates : []) {
    const baseUrl = baseUrlOf(provider.id);
    if (!address.startsWith(`${baseUrl}/`)) continue;
    return isAllowed(provider, method, address.slice(baseUrl.length + 1), url)
      ? { to: "provider", provider, baseUrl }
      : closedEndpoint(method, url);
  }

  const owner = hosted.find(({ base_url }) => new URL(base_url).origin === url.origin);
  if (owner && isLive) return closedEndpoint(method, url);
  if (owner) {
    return {
      to: "nowhere",
      message: `This run uses the ${runProvider} model, so nothing is sent to ${owner.name}.`,
      next: `To call ${owner.name}, choose it in Settings and run again.`,
    };
  }
  const isOpen = url.protocol === "https:" && (isWikipedia(url) || OPEN_METEO.test(url.host));
  return { to: isOpen && method === "GET" ? "open" : "other" };
}

/** Each header that is not passed on is one that some server's CORS preflight refuses. */
export function passesHeader(route: Route, url: URL, name: string): boolean {
  if (name === "accept") return true;
  if (route.to === "provider") {
    const isAnthropics = route.provider.id === "anthropic" && name.startsWith("anthropic-");
    return name === "content-type" || isAnthropics;
  }
  if (route.to === "open") return name === "api-user-agent" && isWikipedia(url);
  return name !== "user-agent" && !name.startsWith("x-stainless-");
}
