import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

/** Props that keep a scrolling box at its end while `active`, unless the reader scrolls up. */
export function useFollow(active: boolean) {
  const ref = useRef<HTMLDivElement>(null);
  const position = useRef({ following: true, top: 0, active });
  useLayoutEffect(() => {
    const [box, was] = [ref.current, position.current];
    // The draw that ends a run can still add to the box.
    if (box && was.following && (active || was.active)) {
      box.scrollTop = box.scrollHeight;
      was.top = box.scrollTop;
    }
    was.active = active;
  });
  const onScroll = () => {
    const [box, was] = [ref.current, position.current];
    if (!box) return;
    if (box.scrollHeight - box.scrollTop - box.clientHeight < 24) was.following = true;
    else if (box.scrollTop < was.top) was.following = false;
    was.top = box.scrollTop;
  };
  return { ref, onScroll };
}

let ids = 0;

/** Preact's own starts again in each root, and every cell and dialog is one. */
export function useId(): string {
  return useMemo(() => `id:${ids++}`, []);
}
