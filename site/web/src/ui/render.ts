/** Preact's `render`, with components that draw again when a signal that they read changes. */

import "@preact/signals";
import { Component } from "preact";

// Signals would also skip a component whose props are the same objects as last time. A run's steps
// and output grow in place, so a component must draw whenever its parent does.
Component.prototype.shouldComponentUpdate = () => true;

export { render } from "preact";
