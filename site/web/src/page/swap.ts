/** Puts another page of the site in the place of this one. */

import { endPage, onLeave } from "./lifetime.ts";

const OWN_HEAD =
  "title, meta[name=description], meta[property], link[rel=canonical], link[rel=icon]";

/** Scripts, styles and the runtime are named by their content, so this changes with them. */
function deployOf(page: Document): string {
  const files = [...page.head.querySelectorAll("script[type=module], link[rel=stylesheet]")].map(
    (file) => (file.getAttribute("src") ?? file.getAttribute("href"))?.split("/").at(-1),
  );
  const { root, ...site } = JSON.parse(page.getElementById("site")?.textContent ?? "");
  return JSON.stringify([files, site]);
}

/** Resolves to the function that shows it, and rejects if these scripts cannot run it. */
export async function fetchPage(address: string, signal: AbortSignal) {
  const response = await fetch(address, { signal, cache: "no-cache", redirect: "error" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || deployOf(page) !== deployOf(document)) throw new Error("It is not ours.");

  /** `left` is the key of the history entry that the old page was for. */
  return (event: NavigateEvent, left?: string) => {
    if (left) places.set(left, placeNow());
    endPage();
    show(page);
    const place = event.navigationType === "traverse" && places.get(event.destination.key);
    if (place) holdPlace(place);
    else event.scroll();
  };
}

function show(page: Document): void {
  for (const element of document.head.querySelectorAll(OWN_HEAD)) element.remove();
  document.head.append(...page.head.querySelectorAll(OWN_HEAD));
  // The frames hold Python and the device model. Moving one would load it again.
  const contents = ({ body }: Document) => body.querySelectorAll(":scope > :not(iframe)");
  for (const element of contents(document)) element.remove();
  document.body.append(...contents(page));
  document.body.className = page.body.className;
  document.body.inert = false;
}

/** A block of text and its distance from the top. A number of pixels would not do: cells resize. */
type Place = { block: number; top: number };

const SETTLING_MS = 1000;
const places = new Map<string, Place>();
const blocks = () => [...document.querySelectorAll("main :is(h1, h2, p, li, figure):not(.cell *)")];

function placeNow(): Place {
  const boxes = blocks().map((block) => block.getBoundingClientRect());
  const block = boxes.findIndex(({ bottom }) => bottom > 0);
  return { block, top: boxes[block]?.top ?? 0 };
}

/** Keeps the place while the cells above it come to life, unless the reader moves first. */
function holdPlace({ block, top }: Place): void {
  const element = blocks()[block];
  const observer = new ResizeObserver(() => {
    scrollBy(0, (element?.getBoundingClientRect().top ?? top) - top);
  });
  observer.observe(document.body);
  const letGo = () => observer.disconnect();
  setTimeout(letGo, SETTLING_MS);
  onLeave(letGo);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, letGo, { once: true });
  }
}
