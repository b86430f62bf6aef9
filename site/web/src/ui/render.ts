/** Preact's `render`, with components that draw again when a signal that they read changes. */

import "@preact/signals";
import { Component, type ComponentChild, render as draw } from "preact";
import { onLeave } from "../page/lifetime.ts";

// Signals would also skip a component whose props are the same objects as last time. A run's steps
// and output grow in place, so a component must draw whenever its parent does.
Component.prototype.shouldComponentUpdate = () => true;

const holders = new WeakSet<Element>();

/** What is drawn is unmounted when the page is left, so that its effects end. */
export function render(tree: ComponentChild, holder: Element): void {
  if (!holders.has(holder)) onLeave(() => draw(null, holder));
  holders.add(holder);
  draw(tree, holder);
}
