/** Finds the model ids that are written into a program, and rewrites them. */

import type { SyntaxNode } from "@lezer/common";
import { modelOf, standsIn } from "../../keys/store.ts";
import { site } from "../../site.ts";
import type { File } from "../program.ts";
import { couldServe, isMakersModel, retirement } from "./providers.ts";
import { nodesIn, textOf } from "./syntax.ts";

interface Literal {
  model: string;
  /** Set when it is written as `"PROVIDER:MODEL"`. */
  provider?: string;
  /** Whether it is given to something called "model", which leaves no doubt about what it is. */
  assigned: boolean;
  /** Where it is in its file, without its quotes. */
  from: number;
  to: number;
}

/** A model in the code that will not answer, and the one to offer in its place. */
export interface Misfit {
  model: string;
  /** The day on which it was retired. Without one, it is another provider's. */
  retired?: string;
  replacement: string;
}

function literalsIn(file: File): Literal[] {
  return nodesIn(file, "String", "FormatString").flatMap((node) => {
    const text = /^\w?(["'])([\w./:@-]{2,100})\1$/.exec(textOf(file, node))?.[2];
    // The chosen model cannot stand in for one that embeds, speaks or draws.
    if (!text || /embed|image|audio|tts|transcribe/.test(text)) return [];
    const [, prefix = "", rest = ""] = /^(\w+):(.+)/.exec(text) ?? [];
    const named = Object.hasOwn(site.providers, prefix);
    return {
      model: named ? rest : text,
      provider: named ? prefix : undefined,
      assigned: /model(_?(name|id))?["']?$/i.test(textOf(file, targetOf(node))),
      from: node.to - 1 - text.length,
      to: node.to - 1,
    };
  });
}

/** The variable, parameter or key that is given this value, or an expression that starts with it. */
function targetOf(value: SyntaxNode): SyntaxNode | null | undefined {
  const sign = value.prevSibling;
  if (!sign) return value.parent && targetOf(value.parent);
  if (sign.name !== "AssignOp" && sign.name !== ":") return null;
  return sign.prevSibling?.name === "TypeDef" ? sign.prevSibling.prevSibling : sign.prevSibling;
}

const literals = (files: File[]) => files.flatMap(literalsIn);

/** The model that the code asks for by name, whatever Settings says. */
export function namedModel(files: File[]): string | undefined {
  const assigned = literals(files).filter((literal) => literal.assigned);
  const models = new Set(assigned.map((literal) => literal.model));
  return models.size === 1 ? assigned[0]?.model : undefined;
}

export function mentions(files: File[], model: string): boolean {
  return literals(files).some((literal) => literal.model === model);
}

export function findMisfit(files: File[], chosen: string): Misfit | undefined {
  const live = !standsIn(chosen);
  for (const { model, provider, assigned } of literals(files)) {
    // A string such as "o3" or "claude-notes.txt" is a model only where it is used as one.
    if (standsIn(provider ?? "") || !(assigned || provider || /-[\w-]*\d/.test(model))) continue;
    const retired = retirement(model);
    const foreign = provider
      ? provider !== chosen
      : !couldServe(chosen, model) && (isMakersModel(model) || (assigned && model.includes("/")));
    // A stand-in answers under any id, so there the useful offer is the maker's current one.
    const replacement = modelOf(live || !retired ? chosen : retired.provider);
    if ((retired || (live && foreign)) && replacement && replacement !== model) {
      return { model, retired: retired?.date, replacement };
    }
  }
}

/** The files that name `model`, with `replacement` in its place. */
export function replaceModel(
  files: File[],
  model: string,
  replacement: string,
  chosen: string,
): File[] {
  // The id came from a server or a text field, and has to stay inside its quotes.
  const escaped = JSON.stringify(replacement).slice(1, -1).replaceAll("'", "\\'");
  return files.flatMap((file) => {
    let { text } = file;
    for (const literal of literalsIn(file).reverse()) {
      if (literal.model !== model) continue;
      const provider = literal.provider && (standsIn(chosen) ? literal.provider : chosen);
      const id = provider ? `${provider}:${escaped}` : escaped;
      text = text.slice(0, literal.from) + id + text.slice(literal.to);
    }
    return text === file.text ? [] : { ...file, text };
  });
}
