/** Draws a model's Markdown. It can load nothing, and can link only to the course's addresses. */

import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { parser } from "@lezer/python";
import DOMPurify from "dompurify";
import { Marked } from "marked";
import { siteUrl } from "../site.ts";
import { addressOf, isThisPage, knownAddresses, type Passage } from "./material.ts";

const ALLOWED = {
  ALLOWED_TAGS:
    "a blockquote br code del em h3 hr li ol p pre strong table tbody td th thead tr ul".split(" "),
  ALLOWED_ATTR: ["href", "start", "class"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  RETURN_DOM_FRAGMENT: true as const,
};

const marked = new Marked({
  // HTML is never recognised, so it stays text, as `<class 'str'>` in an answer should.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    image({ tokens }) {
      return `<em>(image not loaded: ${this.parser.parseInline(tokens)})</em>`;
    },
    heading({ tokens }) {
      return `<h3>${this.parser.parseInline(tokens)}</h3>`;
    },
  },
});

const COLOURS = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.comment, class: "comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "function" },
]);

/** A link to a section leads to the passage there that the tutor `found`, if it found one. */
export function drawMarkdown(source: string, found: Passage[]): DocumentFragment {
  const html = marked.parse(source, { async: false });
  const drawn = DOMPurify.sanitize(html, ALLOWED) ?? new DocumentFragment();
  for (const link of drawn.querySelectorAll("a")) vet(link, found);
  for (const code of drawn.querySelectorAll("code.language-python, code.language-py")) colour(code);
  for (const pre of drawn.querySelectorAll("pre")) pre.className = "code";
  for (const box of drawn.querySelectorAll<HTMLElement>("pre, table")) box.tabIndex = 0;
  return drawn;
}

/** Text in a tool result can talk a model into hiding the learner's code in a link's address. */
function vet(link: HTMLAnchorElement, found: Passage[]): void {
  const written = link.getAttribute("href") ?? "";
  const known = [siteUrl(""), location.href]
    .flatMap((base) => (written && URL.canParse(written, base) ? new URL(written, base).href : []))
    .find((address) => knownAddresses.has(address));
  const passage = found.find(({ address }) => siteUrl(address) === known);
  if (known) Object.assign(link, linkTo(passage ? addressOf(passage) : known));
  else if (!written || written === link.textContent) link.replaceWith(...link.childNodes);
  else link.replaceWith(...link.childNodes, ` (${written})`);
}

/** Another page opens in a new tab, so that the conversation and the cell's run stay in sight. */
export function linkTo(address: string) {
  return isThisPage(address)
    ? { href: new URL(address).hash || "#main" }
    : { href: address, target: "_blank", rel: "noreferrer" };
}

function colour(code: Element): void {
  const text = code.textContent ?? "";
  code.replaceChildren();
  const put = (textContent: string, className: string) =>
    code.append(Object.assign(document.createElement("span"), { textContent, className }));
  highlightCode(text, parser.parse(text), COLOURS, put, () => code.append("\n"));
}
