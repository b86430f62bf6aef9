/** What keys and other secrets look like in a program's files. */

import type { Text } from "../cell/program.ts";
import { site } from "../site.ts";

/** Services that are not in the provider table: how their keys start, and what follows. */
const OTHER_KEYS = [
  ["hf_|gsk_|ghp_|xai-|pplx-|tvly-(?:dev-|prod-)?", String.raw`[A-Za-z\d]{30,}`],
  ["github_pat_|lsv2_(?:pt_|sk_)?", String.raw`\w{40,}`],
];
const providers = Object.values(site.providers);
const FORMATS = [
  ...providers.flatMap(({ key_pattern }) => key_pattern || []),
  ...OTHER_KEYS.map(([start, rest]) => `(?:${start})${rest}`),
];
const STARTS = [
  ...providers.flatMap(({ key_prefixes }) => key_prefixes).map((it) => it.replaceAll(".", "\\.")),
  ...OTHER_KEYS.map(([start]) => start),
];
/** A key is no part of a longer word. In JSON, one that starts a line follows the "n" of "\n". */
const WORD_START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt])`;
const KEY = new RegExp(`${WORD_START}(?:${FORMATS.join("|")})`, "g");
export const STARTS_LIKE_A_KEY = new RegExp(
  `${WORD_START}(?:${STARTS.join("|")})[\\w.-]{15,}[\\w-]`,
  "g",
);

/** Text in a provider's real key format. */
export function keysIn(text: string): string[] {
  return (text.match(KEY) ?? []).filter(isRandom);
}

/** Words and dates between dashes, as in `sk-proj-your-key-goes-here`, are no key. */
function isRandom(key: string): boolean {
  return /[A-Za-z\d]{20}|[A-Za-z]\d+[A-Za-z]|[a-z][A-Z]{2,}[a-z]/.test(key);
}

const SECRET_WORD =
  /^(\w*apikey|keys?|\w*secrets?|\w*token|\w*passw\w*|pass|pwd|credentials?|auth|authorization)$/;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@{}$]+)@/g;
const ENV_FILE = /(^|\/)\.env/;
/** A line of a `.env` file, or one that was turned into a comment. A quoted value may span lines. */
const ENV_LINE =
  /^([ \t#\uFEFF]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*)("(?:\\.|[^"\\])*"|'[^']*'|.*)/gm;
/** Text with a digit in it, given to a name such as `KEY` or `auth_token`, or after "Bearer". */
const NAMED_VALUE =
  /(?:\b(\w{1,64})["']?\]?(?:[ \t]*:[ \t]*str)?[ \t]*[=:,][ \t]*["']|\bBearer )(?=[\w.+/=-]{0,200}\d)([\w.+/=-]{16,})/g;

/** A shorter secret is looked for only where it was found, since it may be an ordinary word too. */
export const MIN_SECRET_LENGTH = 8;
export const REMOVED = "KEY_REMOVED";

/** Values that the file gives away as secrets by how it names them. This is a guess. */
export function likelySecretsIn({ name: file, text }: Text): string[] {
  const named = [...text.matchAll(NAMED_VALUE)]
    .filter(([, name = "key"]) => wordsOf(name).some((word) => SECRET_WORD.test(word)))
    .map(([, , value = ""]) => value);
  const inUrls = [...text.matchAll(URL_PASSWORD)].map(([, password = ""]) => password);
  const settings = (ENV_FILE.test(file) ? [...text.matchAll(ENV_LINE)] : [])
    .filter(([, , name = "", value = ""]) => isSecretSetting(name, bare(value)))
    .map(([, , , value = ""]) => bare(value));
  return [...named, ...inUrls, ...settings].filter(Boolean);
}

/** The file's text without this secret. A `.env` setting is left empty, ready to be filled in. */
export function withoutSecret({ name: file, text }: Text, secret: string): string {
  const emptied = (line: string, start: string, name: string, value: string) =>
    bare(value) === secret && isSecretSetting(name, secret) ? start : line;
  const rest = ENV_FILE.test(file) ? text.replace(ENV_LINE, emptied) : text;
  if (secret.length >= MIN_SECRET_LENGTH) return rest.replaceAll(secret, REMOVED);
  return rest.replace(URL_PASSWORD, (url) => url.replace(`:${secret}@`, `:${REMOVED}@`));
}

/** `DB_PASSWORD=1234` is one. `TOKEN_LIMIT=500` is about a token, and is not one. */
function isSecretSetting(name: string, value: string): boolean {
  const secret = wordsOf(name).map((word) => SECRET_WORD.test(word));
  if (/^(true|false)$/i.test(value)) return false;
  const isLong = value.length >= MIN_SECRET_LENGTH && !/^[\d_.]+$/.test(value);
  return secret.at(-1) === true || (secret.includes(true) && isLong);
}

function wordsOf(name: string): string[] {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

function bare(value: string): string {
  const quoted = /^(["'])(.*)\1$/s.exec(value);
  return quoted?.[2] ?? value.replace(/\s#.*/, "").trim();
}
