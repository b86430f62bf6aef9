/** The only code that sends a key. Every request that it gets comes from untrusted code. */

import type { DeviceServer } from "../device/serve.ts";
import type { Problem } from "../run/events.ts";
import type { Broker, BrokerOptions, HttpReply, HttpRequest } from "../run/http.ts";
import { site } from "../site.ts";
import { createConsent } from "./consent.ts";
import { briefly, lostReply, offline, PRIVATELY, probe } from "./no-reply.ts";
import { isModelRequest, passesHeader, type Route, routeOf } from "./routes.ts";
import { createScrubber, type Scrubber } from "./scrub.ts";
import { baseUrlOf, isReady, keyOf, placeholderOf } from "./store.ts";

type ProviderRoute = Extract<Route, { to: "provider" }>;

/** The statuses with which providers refuse a key. Gemini's is 400. */
const KEY_REFUSALS = [400, 401, 402, 403];

/** Anthropic's own endpoints refuse a request that does not name a version. */
export const ANTHROPIC_VERSION = { "anthropic-version": "2023-06-01" };

export function createBroker(run: BrokerOptions): Broker {
  const consent = createConsent(run.confirm);
  let device: Promise<DeviceServer> | undefined;

  return async (untrusted, signal) => {
    let route: Route;
    let request: Request;
    try {
      route = routeOf(untrusted.method.toUpperCase(), new URL(untrusted.url), run.provider);
      if (route.to === "nowhere") return refused(route.message, route.next);
      request = toRequest(untrusted, route, signal);
    } catch (error) {
      const problem = refused(
        "A browser cannot send this request.",
        "Check its address, method and headers.",
      );
      return { ...problem, detail: String(error) };
    }
    if (route.to === "device") {
      const { endpoint } = route;
      device ??= import("../device/serve.ts").then(({ DeviceServer }) => new DeviceServer(run));
      return device.then(
        (server) => server.reply(endpoint, untrusted.body, signal),
        () => refused("The device model's code could not be loaded.", "Reload the page."),
      );
    }
    const { method } = request;
    const url = new URL(request.url);
    const question = { type: "host", host: url.host, method, url: url.href } as const;

    if (route.to === "provider" && !isReady(route.provider.id)) return noKey(route);
    if (route.to === "other" && !(await consent.toReach(question))) {
      return refused(
        `You did not allow this run to reach ${url.host}.`,
        "Run again to be asked again.",
      );
    }
    const payee = route.to === "provider" ? route.provider.id : url.host;
    if (isModelRequest(method, url) && !(await consent.toSpend(payee))) {
      return refused(
        "You chose to allow no more model requests in this run.",
        "Look for a loop that never ends, then run again.",
      );
    }
    const result = await (route.to === "provider"
      ? sendToProvider(request, route)
      : sendElsewhere(request, () => consent.toReach({ ...question, redirect: true })));
    if (signal.aborted) return refused("The request was cancelled.", "Run again.");
    return "kind" in result && route.to === "provider" ? { ...result, provider: payee } : result;
  };
}

/** Throws a TypeError for a method, header or body that `fetch` would not take. */
function toRequest(untrusted: HttpRequest, route: Route, signal: AbortSignal): Request {
  const url = new URL(untrusted.url);
  return new Request(url, {
    ...PRIVATELY,
    method: untrusted.method.toUpperCase(),
    headers: Object.entries(untrusted.headers).filter(([name]) =>
      passesHeader(route, url, name.toLowerCase()),
    ),
    body: untrusted.body?.length ? untrusted.body : null,
    redirect: "manual",
    signal,
  });
}

async function sendToProvider(
  request: Request,
  route: ProviderRoute,
): Promise<HttpReply | Problem> {
  const url = new URL(request.url);
  const reply = await fetchWithKey(request, route);
  if (reply) return reply;
  const noNetwork = offline(url);
  if (noNetwork) return noNetwork;

  // OpenAI refuses a bad key without CORS headers, but its key check may say so readably.
  const check = new Request(`${route.baseUrl}/${route.provider.key_check_path}`, {
    ...PRIVATELY,
    headers: route.provider.id === "anthropic" ? ANTHROPIC_VERSION : {},
    redirect: "manual",
    signal: briefly(request.signal),
  });
  const checked = check.url === request.url ? undefined : await fetchWithKey(check, route);
  if (!checked) return probe(url, request.signal, route.provider);
  if ("kind" in checked || KEY_REFUSALS.includes(checked.status)) return checked;
  await checked.body.cancel();
  return lostReply(url);
}

/** Reads Settings at the last moment, since they can change while a request waits for a yes. */
async function fetchWithKey(
  request: Request,
  route: ProviderRoute,
): Promise<HttpReply | Problem | undefined> {
  const { id, name, browser_headers } = route.provider;
  if (!isReady(id)) return noKey(route);
  if (baseUrlOf(id) !== route.baseUrl) {
    return refused("The server's address changed in Settings during this run.", "Run again.");
  }
  const key = keyOf(id);
  if (key) request.headers.set("authorization", `Bearer ${key}`);
  for (const [header, value] of Object.entries(browser_headers)) request.headers.set(header, value);

  const response = await fetch(request).catch(() => undefined);
  if (response?.type === "opaqueredirect") {
    return refused(
      `${name} answered with a redirect, which is not followed because it could lead a key elsewhere.`,
      id === "local"
        ? "Put the server's final address in Settings."
        : "Check whether your network needs you to sign in.",
    );
  }
  // Only the key that was sent is looked for. Were others too, a server that the code controls
  // could guess them letter by letter, from which bytes are held back.
  const isSecret = key && key.length >= site.shortestSecret;
  return (
    response && toReply(response, isSecret ? createScrubber(key, placeholderOf(id)) : undefined)
  );
}

async function sendElsewhere(
  request: Request,
  mayFollow: () => Promise<boolean>,
): Promise<HttpReply | Problem> {
  const url = new URL(request.url);
  let response = await fetch(request).catch(() => undefined);
  // A page cannot see where a redirect leads without following it, so the learner decides.
  if (response?.type === "opaqueredirect") {
    const isRepeatable = ["GET", "HEAD"].includes(request.method);
    if (!isRepeatable || !(await mayFollow())) {
      return refused(
        `${url.host} redirected the request to an address that you have not allowed.`,
        "Put the final address in the code.",
      );
    }
    response = await fetch(request, { ...PRIVATELY, redirect: "follow" }).catch(() => undefined);
  }
  return response ? toReply(response) : (offline(url) ?? probe(url, request.signal));
}

function toReply(response: Response, scrubber?: Scrubber): HttpReply {
  const body = response.body ?? new Blob().stream();
  // The browser has already decompressed the body, so these two no longer describe it.
  const headers = [...response.headers]
    .filter(([name]) => name !== "content-encoding" && name !== "content-length")
    .map((header) => header.map((text) => scrubber?.text(text) ?? text));
  return {
    status: response.status,
    headers: Object.fromEntries(headers),
    body: scrubber?.stream(body) ?? body,
  };
}

function refused(message: string, next: string): Problem {
  return { type: "problem", kind: "refused", message, next };
}

function noKey({ provider }: ProviderRoute): Problem {
  return {
    type: "problem",
    kind: "no_key",
    provider: provider.id,
    message: `This code calls ${provider.name}, and Settings has no key for it.`,
    next: `Add your ${provider.name} key in Settings, or use the practice model.`,
  };
}
