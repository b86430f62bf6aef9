/** Often enough to read as a stream, and seldom enough to leave the page time for the learner. */
const REDRAW_MS = 50;

/** Gives a function that asks for a redraw. Requests that come close together share one. */
export function throttled(redraw: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      redraw();
    }, REDRAW_MS);
  };
}
