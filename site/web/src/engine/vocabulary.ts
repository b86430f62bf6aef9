/** A model's tokens as text, read from its file. wllama has no call that gives them. */

import { gguf } from "@huggingface/gguf";
import { attempt } from "../attempt.ts";
import type { Token } from "../run/events.ts";

/** The kinds in `tokenizer.ggml.token_type` that are matched whole, such as `<|end_of_text|>`. */
const SPECIAL = [2, 3, 4];

/** GPT-2's tokenizer writes a byte that is not printable as the next free character from 256 on. */
const BYTE_OF = new Map<string, number>();
for (let byte = 0, next = 256; byte < 256; byte++) {
  const isPrintable = (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  BYTE_OF.set(String.fromCharCode(isPrintable ? byte : next++), byte);
}

const escaped = (byte: number) =>
  byte < 128 ? String.fromCharCode(byte) : `\\x${byte.toString(16).toUpperCase()}`;

export class Vocabulary {
  private tokens: string[];
  private kinds: number[];
  private isGpt2: boolean;

  constructor(tokens: string[], kinds: number[], isGpt2: boolean) {
    this.tokens = tokens;
    this.kinds = kinds;
    this.isGpt2 = isGpt2;
  }

  static async of(file: Blob): Promise<Vocabulary> {
    const readRange = async (_: unknown, request?: RequestInit) => {
      const [from = 0, to = 0] = new Headers(request?.headers).get("range")?.match(/\d+/g) ?? [];
      return new Response(file.slice(Number(from), Number(to) + 1));
    };
    const { metadata } = await gguf("https://model.invalid/", { fetch: readRange });
    const field = (name: string) => (metadata as Record<string, unknown>)[`tokenizer.ggml.${name}`];
    const [tokens = [], kinds = []] = [field("tokens"), field("token_type")];
    return new Vocabulary(tokens as string[], kinds as number[], field("model") === "gpt2");
  }

  /** The text in stretches. Those at odd places are special tokens. */
  splitAtSpecials(text: string): string[] {
    const found = this.tokens.filter((token, id) => this.#isSpecial(id) && text.includes(token));
    const longestFirst = found.sort((a, b) => b.length - a.length);
    const patterns = longestFirst.map((token) => token.replace(/\W/g, "\\$&"));
    return patterns.length ? text.split(new RegExp(`(${patterns.join("|")})`)) : [text];
  }

  /** Reads tokens in order. */
  reader(): (id: number) => Token {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    return (id) => {
      const bytes = this.#bytesOf(id);
      const text = decoder.decode(bytes, { stream: true });
      const isWhole = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
      return isWhole === undefined
        ? { text, bytes: Array.from(bytes, escaped).join("") }
        : { text };
    };
  }

  #isSpecial(id: number): boolean {
    return SPECIAL.includes(this.kinds[id] ?? 0);
  }

  #bytesOf(id: number): Uint8Array {
    const token = this.tokens[id] ?? "";
    if (this.#isSpecial(id)) return new TextEncoder().encode(token);
    if (this.isGpt2) return Uint8Array.from(token, (character) => BYTE_OF.get(character) ?? 63);
    if (/^<0x\w\w>$/.test(token)) return Uint8Array.of(Number(token.slice(1, -1)));
    return new TextEncoder().encode(token.replaceAll("▁", " "));
  }
}
