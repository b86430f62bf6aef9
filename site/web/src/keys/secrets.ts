/**
 * Hides whatever may be a secret from traces, errors, the tutor and share links. That takes
 * guessing, so an export or a download, which may be the only copy, uses `work/real-keys.ts`.
 */

import type { Text } from "../cell/program.ts";
import { site } from "../site.ts";
import {
  likelySecretsIn,
  MIN_SECRET_LENGTH,
  REMOVED,
  STARTS_LIKE_A_KEY,
  withoutSecret,
} from "./secret-formats.ts";
import { placeholderOf, redact } from "./store.ts";

/** A name such as `hf_download_the_model` has neither digits nor capitals. */
const mayBeKey = (text: string): boolean => /[A-Z\d]/.test(text);

/** The secrets that a program's own files give away, and that are long enough to look for. */
export function secretsIn(files: Record<string, string>): string[] {
  return Object.entries(files)
    .flatMap(([name, text]) => likelySecretsIn({ name, text }))
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH);
}

export function withoutKeys(text: string, secrets: string[] = []): string {
  const spellings = secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  const known = spellings.reduce((rest, secret) => rest.replaceAll(secret, REMOVED), redact(text));
  return known.replace(STARTS_LIKE_A_KEY, (match) => (mayBeKey(match) ? REMOVED : match));
}

/** All that may be a secret in these files, the longest first, since one may hold another. */
export function suspectsIn(files: Text[]): string[] {
  const found = files.flatMap((file) => [
    ...likelySecretsIn(file),
    ...(file.text.match(STARTS_LIKE_A_KEY) ?? []).filter(mayBeKey),
  ]);
  const standIns = [REMOVED, ...Object.keys(site.providers).map(placeholderOf)];
  return [...new Set(found)]
    .filter((secret) => !standIns.includes(secret))
    .toSorted((a, b) => b.length - a.length);
}

/** Removes each secret from every file, and not only from the one that gave it away. */
export function withoutSecrets<F extends Text>(files: F[], secrets = suspectsIn(files)): F[] {
  return files.map((file) => ({
    ...file,
    text: redact(
      secrets.reduce((text, secret) => withoutSecret({ ...file, text }, secret), file.text),
    ),
  }));
}
