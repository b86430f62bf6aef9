/** Opens the device model's hidden frame when it is first needed, and calls its functions. */

import { Fault } from "../engine/fault.ts";
import type { Functions } from "../engine/main.ts";
import type { Answer, Call } from "../engine/protocol.ts";
import { keepDocument } from "../page/navigation.ts";
import { site, siteUrl } from "../site.ts";

type Values<Name extends keyof Functions> = Functions[Name] extends (
  call: Call,
  ...values: infer Rest
) => unknown
  ? Rest
  : never;

interface Frame {
  window: Window;
  /** Aborted if the browser ends the frame. */
  ended: AbortSignal;
}

const START_MS = 60_000;
let opening: Promise<Frame> | undefined;

/** Rejects with a `Fault`, or with the signal's reason as soon as that is aborted. */
export async function call<Name extends keyof Functions>(
  { signal, show, send }: Partial<Call>,
  name: Name,
  ...values: Values<Name>
): Promise<Awaited<ReturnType<Functions[Name]>>> {
  opening ??= open().catch((error) => {
    opening = undefined;
    throw error;
  });
  const frame = await opening;
  const over = AbortSignal.any([frame.ended, ...(signal ? [signal] : [])]);
  over.throwIfAborted();
  const { port1, port2 } = new MessageChannel();
  const { promise, resolve, reject } = Promise.withResolvers<never>();
  const cancel = () => {
    port1.postMessage("cancel");
    reject(over.reason);
  };
  over.addEventListener("abort", cancel);
  port1.onmessage = ({ data }: MessageEvent<Answer>) => {
    if ("progress" in data) show?.(data.progress);
    else if ("piece" in data) send?.(data.piece);
    else if ("failure" in data) reject(new Fault(data.failure));
    else resolve(data.result as never);
  };
  frame.window.postMessage({ name, values }, location.origin, [port2]);
  return promise.finally(() => {
    over.removeEventListener("abort", cancel);
    port1.close();
  });
}

async function open(): Promise<Frame> {
  // The service worker adds the header that isolates the frame. Without it there is one thread.
  if (isSecureContext && "serviceWorker" in navigator) {
    await Promise.race([navigator.serviceWorker.ready, new Promise((go) => setTimeout(go, 2000))]);
  }
  const element = Object.assign(document.createElement("iframe"), {
    src: siteUrl(site.engine),
    title: "Device model",
    hidden: true,
  });
  const life = await started(element);
  keepDocument();
  const ended = new AbortController();
  const end = () => {
    opening = undefined;
    element.remove();
    const message = "The browser ended the device model, which usually means too little memory.";
    const next = "Close other tabs and apps and try again, or choose a smaller model in Settings.";
    ended.abort(new Fault({ message, next }));
  };
  if (isSecureContext) navigator.locks.request(life, end);
  return { window: element.contentWindow as Window, ended: ended.signal };
}

/** Resolves to the name of the lock that the frame holds while it lives. */
function started(element: HTMLIFrameElement): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const listen = ({ source, origin, data }: MessageEvent) => {
    if (source === element.contentWindow && origin === location.origin) resolve(data.life);
  };
  const giveUp = () => {
    element.remove();
    const message = "The device model's code could not be loaded.";
    reject(new Fault({ message, next: "Check your connection and reload the page." }));
  };
  let timer = setTimeout(giveUp, START_MS);
  // An error page loads too, and then says nothing.
  element.onload = () => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, 5000);
  };
  addEventListener("message", listen);
  document.body.append(element);
  return promise.finally(() => {
    element.onload = null;
    clearTimeout(timer);
    removeEventListener("message", listen);
  });
}
