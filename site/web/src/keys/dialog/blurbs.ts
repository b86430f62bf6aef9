/** How Settings introduces each provider: a line in the list, and a paragraph above its form. */

export const BLURBS: Record<string, { tagline: string; about: string }> = {
  practice: {
    tagline: "Scripted, needs no key",
    about:
      "A scripted stand-in for a model, not an LLM. It runs on this page and costs nothing, and you can finish the whole course with it.",
  },
  device: {
    tagline: "Real, needs no key",
    about:
      "A very small LLM that runs in this page, on your own device. It costs nothing, sends nothing anywhere, and works offline once it is downloaded. It makes far more mistakes than a hosted model.",
  },
  gemini: {
    tagline: "Best for a first key",
    about:
      "New to API keys? Start here. Google's Gemini has had a free tier with daily limits, and a Google account is enough to make a key. On that tier Google may use your prompts to improve its products.",
  },
  openai: {
    tagline: "Pay as you go",
    about:
      "GPT models, paid from credit on your OpenAI API account. A ChatGPT plan does not cover them.",
  },
  anthropic: {
    tagline: "Pay as you go",
    about:
      "Claude models, paid from credit on your Anthropic API account. A key comes from its console, not from the Claude app.",
  },
  openrouter: {
    tagline: "Many models, one key",
    about:
      "One key for models from many companies. Those that end in `:free` cost nothing, within a small daily limit.",
  },
  local: {
    tagline: "Or a custom URL",
    about:
      "A model on your own computer, or any other server that speaks OpenAI's API. Agents need a model that can call tools.",
  },
};
