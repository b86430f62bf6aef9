/** Share links: `playground/#code=VERSION.DATA`, where DATA is JSON, deflated, in base64url. */

import { fingerprint } from "../cell/edits.ts";
import { fileOf, type Program, withEnv } from "../cell/program.ts";
import { isSafePath, isScript, MAX_FILES } from "../playground/names.ts";
import { siteUrl } from "../site.ts";
import { LINK_PREFIX } from "../work/copies.ts";

const PREFIX = "#code=";
const VERSION = 1;
const MAX_LINK = 200_000;
const MAX_BYTES = 1_000_000;

const DAMAGED =
  "This link is incomplete or damaged. Some apps cut long links short, so ask for the whole link.";
const TOO_LARGE =
  "This link holds more than a link may: 200 kB, which unpack to at most 1 MB in 100 files.";

interface Payload {
  title: string;
  entry: string;
  active: string;
  files: { name: string; text: string }[];
  /** The names of data files, which a link does not carry. */
  leftOut?: string[];
}

export type Link = { url: string; leftOut: string[] } | { error: string };

export function isShareLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** The caller has taken the secrets out. */
export async function writeLink(program: Program): Promise<Link> {
  const leftOut = [...Object.keys(program.uploads ?? {}), ...(program.leftOut ?? [])];
  const payload: Payload = {
    title: program.title,
    entry: program.entry,
    active: program.active,
    files: program.files.map(({ name, text }) => ({ name, text })),
    leftOut: leftOut.length ? leftOut : undefined,
  };
  const json = new Blob([JSON.stringify(payload)]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const data = toBase64Url(new Uint8Array(await packed.arrayBuffer()));
  const fragment = `${PREFIX}${VERSION}.${data}`;
  if (json.size > MAX_BYTES || fragment.length > MAX_LINK) {
    return { error: "This program is too large for a link. Download it instead." };
  }
  return { url: siteUrl("playground/") + fragment, leftOut };
}

export async function readLink(fragment: string): Promise<Program | { error: string }> {
  // A link that was wrapped in an email or ended a sentence picks up spaces and punctuation.
  const tidy = fragment.slice(PREFIX.length).replace(/%(20|0A|0D|3E|22)/gi, "");
  const [, version, data = ""] = /^(\d+)\.([\w-]*)/.exec(tidy) ?? [];
  if (Number(version) > VERSION) {
    return { error: "This link was made by a newer version of this site. Reload, and try again." };
  }
  if (fragment.length > MAX_LINK) return { error: TOO_LARGE };
  try {
    const json = await inflate(fromBase64Url(data));
    if (json === null) return { error: TOO_LARGE };
    const payload: Payload = JSON.parse(json);
    if (payload.files.length > MAX_FILES) return { error: TOO_LARGE };
    if (Number(version) !== VERSION || !isSound(payload)) return { error: DAMAGED };
    return toProgram(payload, LINK_PREFIX + fingerprint(data));
  } catch {
    return { error: DAMAGED };
  }
}

/** Gives up, with null, as soon as the text passes the limit. Throws if the data was cut short. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string | null> {
  // A browser unpacks the whole of each piece that it is given, and a piece can grow 1,000 times.
  const pieces = new ReadableStream<BufferSource>({
    start(stream) {
      for (let at = 0; at < bytes.length; at += 1024) stream.enqueue(bytes.slice(at, at + 1024));
      stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  reader.cancel().catch(() => {});
  return null;
}

function isSound({ title, entry, files, leftOut = [] }: Payload): boolean {
  const names = files.map((file) => file.name);
  return (
    typeof title === "string" &&
    names.includes(entry) &&
    !isScript(entry) &&
    new Set(names).size === names.length &&
    leftOut.length <= MAX_FILES &&
    [...names, ...leftOut].every(isSafePath) &&
    files.every((file) => typeof file.text === "string")
  );
}

function toProgram({ title, entry, active, files, leftOut }: Payload, id: string): Program {
  return withEnv({
    id,
    title: title.slice(0, 100),
    entry,
    active: files.some((file) => file.name === active) ? active : entry,
    // The link has no say in what is hidden: its recipient can read all the code that would run.
    files: files.map(({ name, text }) => fileOf(name, text)),
    recorded: null,
    collapsed: false,
    leftOut,
  });
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
