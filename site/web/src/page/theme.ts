/** The button that switches between light and dark. */

import { forThisPage } from "./lifetime.ts";
import { applySavedTheme, THEME_KEY } from "./saved-theme.ts";

export function mountTheme(): void {
  const button = document.querySelector<HTMLElement>("[data-toggle-theme]");
  if (!button) return;
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", String(isDark()));

  button.addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    show();
    try {
      // Going back to the system's theme means following the system again.
      if (isDark() === system.matches) {
        delete dataset.theme;
        localStorage.removeItem(THEME_KEY);
      } else localStorage.setItem(THEME_KEY, dataset.theme);
    } catch {
      // Storage is blocked, so the choice lasts as long as the page.
    }
  });
  const follow = ({ key }: StorageEvent) => {
    if (key !== THEME_KEY) return;
    applySavedTheme();
    show();
  };
  addEventListener("storage", follow, forThisPage());
  system.addEventListener("change", show, forThisPage());
  show();
}
