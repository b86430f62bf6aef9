/** Shows results in the search dialog as the reader types. */

import { render } from "../ui/render.ts";
import { count } from "../ui/words.ts";
import type { Hit } from "./search-hits.ts";
import { search } from "./search-index.ts";

export function connect(dialog: HTMLDialogElement): void {
  const input = dialog.querySelector("input") as HTMLInputElement;
  const list = dialog.querySelector("ol") as HTMLElement;
  const status = dialog.querySelector("[role=status]") as HTMLElement;
  let latest: Promise<void>;

  async function update(): Promise<void> {
    const query = input.value.trim();
    const hits = await search(query).catch(() => null);
    if (query !== input.value.trim()) return;
    render(hits?.map((hit) => <Result key={hit.url} hit={hit} />) ?? null, list);
    status.textContent = describe(query, hits);
  }

  input.addEventListener("input", () => {
    latest = update();
  });
  dialog.addEventListener("keydown", async (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const stops = [input, ...list.querySelectorAll("a")];
      stops.at((stops.indexOf(event.target as HTMLInputElement) + step) % stops.length)?.focus();
    } else if (event.key === "Enter" && event.target === input) {
      event.preventDefault();
      await latest;
      list.querySelector("a")?.click();
    } else if (/^(\S|Backspace)$/.test(event.key)) input.focus();
  });
  latest = update();
}

function describe(query: string, hits: Hit[] | null): string {
  if (!hits) return "Search could not be loaded. Check your connection and reload.";
  if (!query) return "Search the lessons and their code.";
  if (!hits.length) return `Nothing matches “${query}”. Try fewer or other words.`;
  return count(hits.length, "result");
}

function Result({ hit }: { hit: Hit }) {
  return (
    <li>
      <a href={hit.url}>
        <strong>
          {hit.page}
          {hit.section && <span> › {hit.section}</span>}
        </strong>
        <span>{hit.excerpt.map(({ text, marked }) => (marked ? <mark>{text}</mark> : text))}</span>
      </a>
    </li>
  );
}
