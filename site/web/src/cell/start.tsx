/** Replaces a figure's static code with a live cell. */

import debugStyles from "../../styles/cell-debug.css" with { type: "text" };
import { mountPlayground } from "../playground/mount.ts";
import { InPlayground, Playground } from "../playground/playground.ts";
import { render } from "../ui/render.ts";
import { addStyles } from "../ui/styles.ts";
import { Cell } from "./Cell.tsx";
import { Controller } from "./controller.ts";
import { isPlayground, programOf } from "./program.ts";

addStyles(debugStyles);

export function start(figure: HTMLElement): void {
  const own = programOf(figure);
  const root = document.createElement("div");
  root.className = "cell-live";
  const built = figure.querySelector(".cell-static");
  const playground = isPlayground(figure) ? new Playground(figure, own, draw) : undefined;

  function draw(cell: Controller, linkError?: string): void {
    render(null, root);
    built?.replaceWith(root);
    render(
      <InPlayground.Provider value={playground}>
        <Cell cell={cell} built={cell.program === own ? built : null} linkError={linkError} />
      </InPlayground.Provider>,
      root,
    );
  }

  if (playground) mountPlayground(figure, playground);
  else draw(new Controller(figure, own));
}
