/** Data files. They are too large for localStorage, so their content is in IndexedDB, as base64. */

import { attempt } from "../attempt.ts";
import { failureOf, PREFIX, type WriteFailure } from "../storage.ts";
import { unsavedUploads } from "./unsaved.ts";

/** The content under an id never changes, so two tabs cannot write over each other. */
export interface Upload {
  name: string;
  id: string;
  size: number;
}

const TABLE = "uploads";

/** Runs a transaction, which changes all or nothing. */
function transact<T>(mode: IDBTransactionMode, work: (table: IDBObjectStore) => T): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(PREFIX + TABLE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(TABLE, mode);
        const result = work(transaction.objectStore(TABLE));
        transaction.oncomplete = () => resolve(result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      } finally {
        opening.result.close();
      }
    };
  });
}

/** By id. Content that this browser does not have is absent. */
export async function readUploads(ids: string[]): Promise<Map<string, string>> {
  const read = (table: IDBObjectStore) => ids.map((id) => table.get(id));
  const requests = ids.length ? await transact("readonly", read).catch(() => []) : [];
  const found = ids.map(
    (id, at) => [id, requests[at]?.result ?? unsavedUploads.get(id)?.content] as const,
  );
  return new Map(found.filter(([, content]) => typeof content === "string"));
}

export async function writeUploads(contents: Map<string, string>): Promise<WriteFailure | null> {
  if (!contents.size) return null;
  const write = (table: IDBObjectStore) => [...contents].map(([id, text]) => table.put(text, id));
  return transact("readwrite", write).then(() => null, failureOf);
}

/** Saves the content, or else holds it for as long as the page is open. */
export async function keepUploads(contents: Map<string, string>): Promise<void> {
  const failure = await writeUploads(contents);
  for (const [id, content] of contents) {
    const retry = () => keepUploads(new Map([[id, content]]));
    if (failure) unsavedUploads.set(id, { content, failure, retry });
    else unsavedUploads.delete(id);
  }
}

export function uploadFailure({ id }: Upload): WriteFailure | undefined {
  return unsavedUploads.get(id)?.failure;
}

export async function removeUploads(ids: string[]): Promise<void> {
  for (const id of ids) unsavedUploads.delete(id);
  const remove = (table: IDBObjectStore) => ids.map((id) => table.delete(id));
  if (ids.length) await transact("readwrite", remove).catch(() => {});
}

export async function eraseUploads(): Promise<void> {
  // Where storage is blocked this would fail, and there is nothing to erase.
  if (attempt(() => localStorage)) await transact("readwrite", (table) => table.clear());
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
}
