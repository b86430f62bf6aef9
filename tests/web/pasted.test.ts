/** Keys and addresses as people paste them, and keys as servers echo them. */

import "./blank-page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { cleanBaseUrl, cleanKey } from "../../site/web/src/keys/pasted.ts";
import { createScrubber } from "../../site/web/src/keys/scrub.ts";
import { SEEDED, textOf } from "./generate.ts";

const KEY = "sk-proj-Ab3_x-9.Zq";
const IN_KEYS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_/+=";
const keys = fc
  .tuple(fc.constantFrom("sk-", "sk-ant-", "AQ.", "AIza", "gsk_", "7"), textOf(IN_KEYS, 8, 40))
  .map((parts) => parts.join(""));

const WRAPPINGS = [
  "{}",
  "  {}\r\n",
  "\ufeff{}\u200b",
  "\u00a0{}\t",
  '"{}"',
  "'{}',",
  "\u201c{}\u201d",
  "`{}`",
  "<{}>",
  "Bearer {}",
  'bearer "{}"',
  "Authorization: Bearer {}",
  '"Authorization: Bearer {}"',
  "x-api-key: {}",
  "API key: {}",
  "OPENAI_API_KEY={}",
  "`OPENAI_API_KEY={}`",
  "OPENAI_API_KEY = '{}'  # for the course",
  'export GEMINI_API_KEY="{}"\n',
  '$ export GEMINI_API_KEY="{}"',
  "set ANTHROPIC_API_KEY={}",
  'setx OPENAI_API_KEY "{}"',
  '$env:OPENAI_API_KEY="{}"',
  "MY_2ND_KEY={}",
  'api_key="{}",',
  '"apiKey": "{}"',
];

test("a key survives every wrapping", () => {
  const survives = fc.property(keys, (key) => {
    for (const wrapping of WRAPPINGS) {
      assert.deepEqual(cleanKey(wrapping.replace("{}", key)), { value: key }, wrapping);
    }
  });
  fc.assert(survives, SEEDED);
});

test("what is not a key is refused with the cause", () => {
  for (const [paste, cause] of [
    ["OPENAI_API_KEY=", /no key/],
    ['""', /no key/],
    ["sk-proj-...9Zq4", /shortened/],
    ["sk-proj-****9Zq4", /shortened/],
    ["sk-…9Zq4", /shortened/],
    ["https://aistudio.google.com/apikey", /web address/],
    ["sk-proj-abcd\nefgh", /line breaks/],
    [`OPENAI_API_KEY=${KEY}\nGEMINI_API_KEY=AQ.other`, /one key/],
    [`OPENAI_API_KEY=${KEY}\n# GEMINI_API_KEY=AQ.other\nX_KEY=1`, /one key/],
    ["sk\u2013proj-abcdefgh", /\u2013/],
    ["k".repeat(100_000), /too long/],
  ] as const) {
    assert.match(cleanKey(paste).error ?? "", cause);
  }
});

test("any text gives a key that fits a header, or an error", () => {
  const fits = fc.property(fc.oneof(fc.string(), fc.string({ unit: "binary" })), (text) => {
    const { value, error } = cleanKey(text);
    if (!error) assert.match(value, /^[!-~]*$/);
  });
  fc.assert(fits, SEEDED);
});

test("addresses as typed", () => {
  for (const [typed, value] of Object.entries({
    "localhost:11434": "http://localhost:11434/v1",
    " HTTP://LocalHost:11434/v1/ \n": "http://localhost:11434/v1",
    "localhost:11434/api": "http://localhost:11434/v1",
    "http://localhost:11434/api/chat": "http://localhost:11434/v1",
    "OLLAMA_HOST=0.0.0.0:11434": "http://localhost:11434/v1",
    'base_url="http://localhost:1234/v1",': "http://localhost:1234/v1",
    "127.0.0.1:1234//v1/chat/completions/": "http://127.0.0.1:1234/v1",
    "[::1]:8080/v1/models": "http://[::1]:8080/v1",
    "host:8080": "http://host:8080/v1",
    "host.docker.internal:8080": "http://host.docker.internal:8080/v1",
    "192.168.1.20:8080": "http://192.168.1.20:8080/v1",
    "llm.example/openai/v1": "https://llm.example/openai/v1",
    "llm.example:443": "https://llm.example/v1",
    "llm.example:80": "http://llm.example/v1",
    "https://llm.example/chat/completions": "https://llm.example",
    "https://llm.example/api#top": "https://llm.example/api",
  })) {
    assert.equal(cleanBaseUrl(typed).value, value, typed);
  }
});

test("what is not an address is refused", () => {
  for (const typed of [
    "",
    "11434",
    "http//localhost",
    "http:/localhost",
    "local host",
    "localhost:port",
    "ftp://llm.example",
    "javascript:alert(1)",
    "me:secret@llm.example",
    "llm.example?key=1",
    KEY,
  ]) {
    assert.ok(cleanBaseUrl(typed).error, typed);
  }
});

test("an echoed key is hidden however the bytes are split", async () => {
  const texts = fc.array(textOf("sk-AQ.é😀\n", 0, 6), { minLength: 1 });
  const hidden = fc.asyncProperty(
    keys,
    texts,
    fc.boolean(),
    fc.array(fc.nat()),
    async (key, around, isEscaped, places) => {
      const sent = new TextEncoder().encode(
        around.join(isEscaped ? key.replaceAll("/", "\\/") : key),
      );
      const cuts = [0, ...places.map((place) => place % (sent.length + 1)).sort((a, b) => a - b)];
      const body = ReadableStream.from(cuts.map((cut, index) => sent.slice(cut, cuts[index + 1])));
      const scrubbed = new Response(createScrubber(key, "<hidden>").stream(body));
      assert.equal(await scrubbed.text(), around.join("<hidden>"));
    },
  );
  await fc.assert(hidden, SEEDED);
});
