/** Adds a style sheet that was imported as text, so that it loads with the code that needs it. */
export function addStyles(text: string): void {
  document.head.appendChild(document.createElement("style")).textContent = text;
}
