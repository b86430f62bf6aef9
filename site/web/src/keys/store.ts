/** What Settings holds. Nothing is cached, so a change applies at once in every cell and tab. */

import { attempt } from "../attempt.ts";
import { type Provider, site } from "../site.ts";
import { cleanKey } from "./pasted.ts";
import { copiesOf, erase, keep, type Place, revision } from "./vault.ts";

export interface SavedKey {
  key: string;
  /** The only base URL that it may be sent to. */
  url: string;
  place: Place;
}

const CHOICE = "py_agent_provider";
const VERSION = 1;

addEventListener("storage", ({ key }) => {
  if (key === null || key === CHOICE || key.endsWith("_api_key") || key.startsWith(itemName(""))) {
    revision.value++;
  }
});
// A page that comes back from the back/forward cache has missed its storage events.
addEventListener("pageshow", ({ persisted }) => persisted && revision.value++);

/** Like the keys that they go with, these items are shared by all courses on an origin. */
function itemName(item: string): string {
  return `py_agent_settings:${item}`;
}

function parse(text = "{}"): Record<string, unknown> {
  return attempt(() => JSON.parse(text)) ?? {};
}

function field(text: string | undefined, name: string): string {
  const { version, [name]: value } = parse(text);
  return version === VERSION && typeof value === "string" ? value : "";
}

function read(item: string, name: string): string {
  return field(copiesOf(itemName(item))[0]?.text, name);
}

/** Null removes the item. False if a newer version of the site saved it, which leaves it alone. */
function write(item: string, fields: object | null, place: Place = "browser"): boolean {
  const name = itemName(item);
  if (copiesOf(name).some(({ text }) => Number(parse(text).version) > VERSION)) return false;
  if (fields) keep(name, JSON.stringify({ version: VERSION, ...fields }), place);
  else erase(name);
  return true;
}

export function providerOf(id: string): Provider {
  const provider = site.providers[id];
  if (!provider) throw new Error(`There is no provider called "${id}".`);
  return provider;
}

/** Whether it runs in the page, for free, and answers whichever model the code names. */
export function standsIn(id: string): boolean {
  return id === "practice" || id === "device";
}

export function chosenProvider(): string {
  const id = cleanKey(copiesOf(CHOICE)[0]?.text ?? "").value?.toLowerCase() ?? "";
  if (Object.hasOwn(site.providers, id)) return id;
  return unchosen();
}

/** A course can send requests to its own server unasked, but never spend a learner's key. */
function unchosen(): string {
  return providerOf(site.defaultProvider).needs_key ? "practice" : site.defaultProvider;
}

function lasting(wanted: Place): Place {
  return wanted === "browser" && isSharedComputer() ? "tab" : wanted;
}

export function chooseProvider(id: string): void {
  if (id === "practice" && id === unchosen()) erase(CHOICE);
  else keep(CHOICE, id, lasting("browser"));
}

/** Whether the teacher, or someone at this browser, has said that others use it too. */
export function isSharedComputer(): boolean {
  return site.sharedComputers || read("shared", "answer") === "yes";
}

export function setSharedComputer(shared: boolean): void {
  for (const name of shared ? [CHOICE, ...Object.keys(site.providers).map(keyName)] : []) {
    const [copy] = copiesOf(name);
    if (copy) keep(name, copy.text, "tab");
  }
  write("shared", shared ? { answer: "yes" } : null);
}

/** Erases every key and choice. That the computer is shared stays true. */
export function eraseSettings(): void {
  const items = (id: string) => [keyName(id), itemName(`model:${id}`)];
  const names = [CHOICE, itemName("server"), ...Object.keys(site.providers).flatMap(items)];
  for (const name of names) erase(name);
}

/** Empty for a local server until one of its models is chosen. */
export function modelOf(id: string): string {
  return read(`model:${id}`, "model") || defaultModelOf(id);
}

/** A course names the model of its own server, which another server need not have. */
export function defaultModelOf(id: string): string {
  const { base_url, default_model } = providerOf(id);
  return baseUrlOf(id) === base_url ? default_model : "";
}

/** The default is not stored, so that it moves on when the provider retires that model. */
export function chooseModel(id: string, model: string): boolean {
  const isDefault = !model || model === defaultModelOf(id);
  return write(`model:${id}`, isDefault ? null : { model }, lasting("browser"));
}

export function baseUrlOf(id: string): string {
  return (id === "local" && read("server", "url")) || providerOf(id).base_url;
}

/** Whether the learner has set up a local or custom server, even at the default address. */
export function hasServer(): boolean {
  return read("server", "url") !== "";
}

/** The course's own server is not stored, so that learners follow if their teacher moves it. */
export function saveServer(url: string | null): boolean {
  const isTheCourses = site.defaultProvider === "local" && url === providerOf("local").base_url;
  const before = baseUrlOf("local");
  if (!write("server", url === null || isTheCourses ? null : { url }, lasting("browser"))) {
    return false;
  }
  // The model was one of the old server's.
  if (baseUrlOf("local") !== before) chooseModel("local", "");
  return true;
}

function keyName(id: string): string {
  return providerOf(id).needs_key ? `${id}_api_key` : itemName(`key:${id}`);
}

/** The key in force comes first. A key for this tab can hide one that the browser keeps. */
export function savedKeys(id: string): SavedKey[] {
  // On a shared computer, a key that outlasted its tab may well be somebody else's.
  return storedKeys(id).filter(({ place }) => place !== "browser" || !isSharedComputer());
}

function storedKeys(id: string): SavedKey[] {
  const { needs_key, base_url } = providerOf(id);
  return copiesOf(keyName(id)).flatMap(({ text, place }) => {
    const key = cleanKey(needs_key ? text : field(text, "key")).value;
    return key ? [{ key, url: needs_key ? base_url : field(text, "url"), place }] : [];
  });
}

/** The key to send. One that was saved for another address is not it. */
export function keyOf(id: string): string | undefined {
  return savedKeys(id).find(({ url }) => url === baseUrlOf(id))?.key;
}

/** Null removes the key. */
export function saveKey(id: string, key: string | null, wanted: Place = "browser"): boolean {
  const place = lasting(wanted);
  if (!providerOf(id).needs_key) {
    return write(`key:${id}`, key === null ? null : { key, url: baseUrlOf(id) }, place);
  }
  if (key === null) erase(keyName(id));
  else keep(keyName(id), key, place);
  return true;
}

export function isReady(id: string): boolean {
  return !providerOf(id).needs_key || keyOf(id) !== undefined;
}

/** What Python sees in place of a key. */
export function placeholderOf(id: string): string {
  return `${id}-key-from-settings`;
}

/** The text with every saved key replaced by its placeholder. */
export function redact(text: string): string {
  return Object.keys(site.providers)
    .flatMap((id) => storedKeys(id).map(({ key }) => ({ id, key })))
    .filter(({ key }) => key.length >= site.shortestSecret)
    .sort((a, b) => b.key.length - a.key.length)
    .reduce((clean, { id, key }) => clean.replaceAll(key, placeholderOf(id)), text);
}
