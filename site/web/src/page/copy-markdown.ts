/** The button that copies a lesson as Markdown. */

import { copyText } from "../ui/clipboard.ts";

export function mountCopyMarkdown(): void {
  const button = document.querySelector<HTMLElement>("[data-copy-markdown]");
  const label = button?.querySelector("span");
  if (!button || !label) return;
  const idle = label.textContent;
  let markdown: string | undefined;

  async function load(): Promise<string | undefined> {
    if (markdown) return markdown;
    const response = await fetch("index.md").catch(() => undefined);
    markdown = response?.ok ? await response.text() : undefined;
    return markdown;
  }

  // Safari allows copying only straight after a click, so the text is fetched on the way there.
  button.addEventListener("pointerenter", load);
  button.addEventListener("focus", load);
  button.addEventListener("click", async () => {
    const text = markdown ?? (await load());
    if (!text) label.textContent = "Could not load it. Try again";
    else label.textContent = copyText(text) ? "Copied" : "The browser refused to copy";
    setTimeout(() => label.replaceChildren(idle), 2500);
  });
}
