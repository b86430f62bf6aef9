/** Copies text. Unlike `navigator.clipboard`, this also works on plain HTTP. */
export function copyText(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = document.createElement("textarea");
  Object.assign(field, { value: text, readOnly: true, className: "visually-hidden" });
  field.style.whiteSpace = "pre"; // Otherwise Chromium copies the text without its indentation.
  // Beside the button, since the rest of the page is inert behind a full-screen cell.
  if (focused && focused !== document.body) focused.after(field);
  else document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}
