/** The little of a page that modules touch as they load. Import this before any of them. */

const provider = (id: string, default_model: string, model_pattern: string, retired = {}) => [
  id,
  {
    id,
    name: id,
    default_model,
    model_pattern,
    retired,
    key_prefixes: ["sk-"],
    version_pattern: "-\\d{4}$",
  },
];
const providers = Object.fromEntries([
  provider("practice", "practice", ""),
  provider("openai", "gpt-6-luna", "^gpt-", { "gpt-4": "2020-01-01" }),
  provider("anthropic", "claude-haiku-5-5", "^claude-"),
]);

Object.assign(globalThis, {
  addEventListener() {},
  document: { getElementById: () => ({ textContent: JSON.stringify({ providers }) }) },
  localStorage: { getItem: () => null },
});
