/** Where a click acts once, and then often moves other buttons under the pointer. */
const ONE_CLICK_ONLY =
  ":is(.sheet, .cell-header, .cell-notice, .cell-share, .files) button, .sheet label, [data-use-solution]";

/** The second click of a double click would import twice, delete the next file, or press Erase. */
export function ignoreDoubleClicks(): void {
  const ignore = (event: MouseEvent) => {
    if (event.detail < 2 || !(event.target as Element).closest(ONE_CLICK_ONLY)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}
