// The commands for the page itself.

/** @import { Command } from "../base/commands.js" */
import { toast } from "../base/controls.js";
import { showKeys } from "./key-sheet.js";
import { switchTheme } from "./theme.js";

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("Copied a link to this view.");
  } catch {
    toast("The browser refused to copy. The address bar has the link to this view.");
  }
}

/** @satisfies {Record<string, Command>} */
export const general = {
  link: { label: "Copy a link to this view", keys: ["L"], icon: "link", run: copyLink },
  theme: { label: "Light or dark", keys: ["D"], icon: "moon", run: switchTheme },
  sidebar: {
    label: "Show or hide the list",
    keys: [","],
    icon: "sidebar",
    run: () => document.body.classList.toggle("without-sidebar"),
  },
  inspector: {
    label: "Show or hide the inspector",
    keys: ["."],
    icon: "inspector",
    run: () => document.body.classList.toggle("without-inspector"),
  },
  keys: { label: "Keys", keys: ["?"], icon: "help", run: showKeys },
};
