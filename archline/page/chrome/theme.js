// Light and dark. The page follows the system until the user chooses otherwise.

import { recall, remember } from "../base/storage.js";
import { state, update, watch } from "../model/state.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function systemTheme() {
  return systemIsDark.matches ? "dark" : "light";
}

export function startTheme() {
  const follow = () => update({ theme: recall("localStorage", "theme") ?? systemTheme() });
  systemIsDark.addEventListener("change", follow);
  follow();
  watch(["theme"], () => {
    document.documentElement.dataset.theme = state.theme;
  });
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const theme = state.theme === "dark" ? "light" : "dark";
  remember("localStorage", "theme", theme === systemTheme() ? null : theme);
  update({ theme });
}
