import "./blank-page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { keysIn, likelySecretsIn, withoutSecret } from "../../site/web/src/keys/secret-formats.ts";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const HEX = "0123456789abcdef";

let seed = 1;
function random(alphabet: string, length: number): string {
  const next = () => {
    seed = (seed * 48271) % 2147483647;
    return alphabet[seed % alphabet.length];
  };
  return Array.from({ length }, next).join("");
}

test("a key of each format is found whole, wherever it stands", () => {
  for (let round = 0; round < 200; round++) {
    const urlSafe = (length: number) => random(`${LETTERS}-_`, length);
    for (const key of [
      `sk-proj-${urlSafe(156)}`,
      `sk-svcacct-${urlSafe(156)}`,
      `sk-${random(LETTERS, 48)}`,
      `sk-ant-api03-${urlSafe(93)}AA`,
      `sk-or-v1-${random(HEX, 64)}`,
      `AIzaSy${urlSafe(33)}`,
      `AQ.Ab8RN6${urlSafe(44)}`,
      `hf_${random(LETTERS, 34)}`,
      `gsk_${random(LETTERS, 52)}`,
    ]) {
      for (const text of [key, `f("${key}")`, `K=${key}\r\n`, `"a\\n${key}"`, `Use ${key}.`]) {
        assert.deepEqual(keysIn(text), [key]);
      }
    }
  }
});

test("what only resembles a key is none", () => {
  for (const text of [
    'cache_key = "weather-oslo-2024-01"',
    '"Turkey","INV-2024-00012345"',
    "TOKEN_LIMIT=500",
    'api_key = "0123456789abcdef0123"',
    'order = "sk-2024-01-invoice-000123"',
    "sk-proj-your-key-goes-here-please",
    "hf_download_Model_2024_version_2_final",
    "AQ.load_no2data_for_station(1)",
    "AQ.Station_Oslo_2024_readings",
    `task-${"0123456789abcdef".repeat(2)}`,
  ]) {
    assert.deepEqual(keysIn(text), [], text);
  }
});

test("a name gives a secret away only by a whole word", () => {
  const text = [
    '"Turkey","INV-2024-00012345"',
    'author = "ada-lovelace-1815-12"',
    'authToken = "0f3a9c7e51b2d8460f3a"',
    'url = "postgres://ada:hunter2@db/shop"',
  ].join("\n");
  assert.deepEqual(likelySecretsIn({ name: "a.py", text }), ["0f3a9c7e51b2d8460f3a", "hunter2"]);
});

test("settings that are about secrets are not secrets", () => {
  const text = "TOKEN_LIMIT=500\nMAX_TOKENS=50\nUSE_AUTH=true\nDB_PASSWORD='500' \nAPI_KEY=\n";
  const file = { name: ".env", text };
  assert.deepEqual(likelySecretsIn(file), ["500"]);
  assert.equal(withoutSecret(file, "500"), text.replace("'500'", ""));
});
