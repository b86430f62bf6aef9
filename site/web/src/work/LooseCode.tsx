/** The list of saved code that no cell or project shows. */

import { useEffect, useState } from "preact/hooks";
import { ID_PREFIX, OPEN_PROJECT, projects } from "../playground/saved.ts";
import { siteUrl } from "../site.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import type { KnownCell } from "./claims.ts";
import { dateOf, placeOf } from "./describe.ts";
import { allItems, type Changes, savedAt, writeItems } from "./items.ts";
import { asProject, type Loose, looseIn } from "./loose.ts";
import { fetchCells } from "./moves.ts";
import { closeSheet } from "./Sheet.tsx";
import type { Note } from "./Status.tsx";
import { newId } from "./uploads.ts";

export function LooseCode({ say }: { say(note: Note): void }) {
  const [cells, setCells] = useState<KnownCell[]>();
  useEffect(() => void fetchCells().then(setCells), []);
  const listed = looseIn(allItems(), cells).toSorted((a, b) => savedAt(b.items) - savedAt(a.items));
  if (!listed.length) return null;

  function write(changes: Changes): boolean {
    const failure = writeItems(changes);
    if (failure) say({ tone: "danger", text: `${failure.message} Nothing was changed.` });
    return !failure;
  }

  function open(loose: Loose): void {
    const id = ID_PREFIX + newId();
    const item = { version: projects.version, saved: Date.now(), value: asProject(loose) };
    if (!write(removalOf(loose).set(`projects:${id}`, item))) return;
    closeSheet();
    location.assign(siteUrl(`playground/${OPEN_PROJECT}${id}`));
  }

  function remove(loose: Loose): void {
    const undo = () => {
      const now = allItems();
      const gone = [...loose.items].filter(([key]) => !now.has(key));
      if (write(new Map(gone))) say({ tone: "info", text: `"${loose.title}" is back.` });
    };
    if (write(removalOf(loose))) say({ tone: "info", text: `"${loose.title}" was deleted.`, undo });
  }

  return (
    <section class="work-loose">
      <h3>Code that is not in a cell or a project</h3>
      <ul>
        {listed.map((loose) => (
          <li key={loose.id}>
            <details>
              <summary>
                <strong>{loose.title}</strong> <span>{aboutOf(loose)}</span>
              </summary>
              <div class="work-loose-actions">
                <button type="button" class="button" onClick={() => open(loose)}>
                  Open as a project
                </button>
                <button type="button" class="button" onClick={() => remove(loose)}>
                  Delete
                </button>
              </div>
              {loose.files.map(({ name, text }) => (
                <figure key={name}>
                  <figcaption>
                    <code>{name}</code>
                    <CopyButton compact label={`Copy ${name}`} text={() => text} />
                  </figcaption>
                  {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too. */}
                  <pre tabIndex={0}>{text}</pre>
                </figure>
              ))}
            </details>
          </li>
        ))}
      </ul>
    </section>
  );
}

function aboutOf({ id, title, reason, replaced, items }: Loose): string {
  const facts = [placeOf(replaced?.cell ?? id), reason, dateOf(savedAt(items))];
  return facts.filter((fact) => fact && fact !== title).join(" · ");
}

function removalOf({ items }: Loose): Changes {
  return new Map([...items.keys()].map((key) => [key, null]));
}
