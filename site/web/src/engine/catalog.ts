/** The models on offer: the course's, and those that the learner has added. */

import { config } from "./config.ts";
import { aloneWith, copy, PRIVATELY } from "./download.ts";
import { Fault } from "./fault.ts";
import type { Call, Listed, Model, ModelFile } from "./protocol.ts";
import { addedModels, erase, keptOf } from "./storage.ts";

export async function list(): Promise<Listed[]> {
  const added = await addedModels.all();
  return Promise.all([...config.models, ...added].map((it) => describe(it, added.includes(it))));
}

async function describe(model: Model, isAdded: boolean): Promise<Listed> {
  const kept = await Promise.all(model.files.map(keptOf));
  const size = model.files.reduce((sum, file) => sum + file.size, 0);
  const url = model.files[0]?.parts[0]?.url;
  return {
    ...model,
    size,
    kept: kept.reduce((sum, { bytes }) => sum + bytes, 0),
    isWhole: kept.every(({ isWhole }) => isWhole),
    origin: url ? new URL(url, location.href).host : "",
    // The weights, and room for the conversation, which grows with the model.
    memory: size * 1.5 + 300e6,
    isAdded,
  };
}

export async function find(id: string): Promise<Listed> {
  const model = (await list()).find((model) => model.id === id);
  if (model) return model;
  throw new Fault({
    message: `This browser has no device model called “${id}”.`,
    next: "Choose one in Settings.",
  });
}

/** Asks the server only for the file's size. Resolves to the model's id. */
export async function addAddress({ signal }: Call, typed: string): Promise<string> {
  const url = URL.parse(typed.trim().replace(/^["'<]|["'>]$/g, ""));
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    const next = "Paste the full https address of a .gguf file, with no password in it.";
    throw new Fault({ message: "That is not an address that a model can come from.", next });
  }
  // People copy the address of the page about a file, which is not the file.
  if (url.host === "huggingface.co") url.pathname = url.pathname.replace("/blob/", "/resolve/");
  const head = await fetch(url, { ...PRIVATELY, method: "HEAD", signal }).catch(() => undefined);
  const size = Number(head?.headers.get("content-length"));
  const isPage = head?.headers.get("content-type")?.startsWith("text/html");
  if (!head?.ok || isPage || !size) {
    let what = "could not be reached, or does not let web pages fetch that file";
    if (head) what = isPage ? "has a web page at that address" : "does not give the file's size";
    if (head && !head.ok) what = `answered with HTTP ${head.status}`;
    const next = "Check the address, or download the file yourself and choose it from disk.";
    throw new Fault({ message: `${url.host} ${what}.`, next });
  }
  const file = { key: url.href, pinned: false, size, parts: [{ url: url.href, size }] };
  const model = await modelOf(url.pathname.split("/").at(-1) || url.host, file);
  await addedModels.save(model);
  return model.id;
}

export async function addFile(call: Call, source: File): Promise<string> {
  const { name, size, lastModified } = source;
  const file = { key: `${name} ${size} ${lastModified}`, pinned: false, size, parts: [] };
  const model = await modelOf(name, file);
  await aloneWith(model, call.signal, async () => {
    if ((await keptOf(file)).isWhole) return;
    // Listed first, so that what a closed tab leaves behind can be seen and deleted.
    await addedModels.save(model);
    await copy(call, source, file).catch(async (error) => {
      await forget(model);
      throw error;
    });
  });
  return model.id;
}

/** A file that was added before keeps its id. Another file of the same name gets a number. */
async function modelOf(fileName: string, file: ModelFile): Promise<Model> {
  if (/-\d{5}-of-\d{5}\.gguf$/i.test(fileName)) {
    const next = "Choose a model that is in one file.";
    throw new Fault({ message: `${fileName} is only one part of a model.`, next });
  }
  const others = (await list()).filter(({ files }) => files[0]?.key !== file.key);
  const name = fileName.replace(/\.gguf$/i, "");
  let id = name;
  for (let n = 2; others.some((model) => model.id === id); n++) id = `${name}-${n}`;
  return { id, name: id, use: "chat", licence: "", note: "", files: [file] };
}

export async function remove({ signal, show }: Call, id: string): Promise<void> {
  const model = await find(id);
  const wait = () => show({ stage: "waiting" });
  await aloneWith(model, signal, () => forget(model), wait);
}

async function forget({ id, files }: Model): Promise<void> {
  for (const file of files) await erase(file);
  await addedModels.remove(id);
}
