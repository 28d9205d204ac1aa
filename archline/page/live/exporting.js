// Saving the picture as a file, with its closed containers and its changes.

/** @import { Command } from "../base/commands.js" */
import { button, openDialog, toast } from "../base/controls.js";
import { html } from "../base/dom.js";
import { state } from "../model/state.js";
import { ask } from "./api.js";
import { pictureRequest } from "./feed.js";

/** @param {"svg" | "html"} format @param {"auto" | "light" | "dark"} theme */
async function download(format, theme) {
  const { ok, body } = await ask("export", { ...pictureRequest(), format, theme });
  if (!ok) {
    toast(body.error, { isError: true });
    return;
  }
  const type = format === "svg" ? "image/svg+xml" : "text/html";
  const address = URL.createObjectURL(new Blob([body.text], { type }));
  html("a", { href: address, download: body.fileName }).click();
  URL.revokeObjectURL(address);
}

function askForFormat() {
  /** @param {string} name @param {string} use @param {"svg" | "html"} format @param {"auto" | "light" | "dark"} theme */
  const option = (name, use, format, theme) => {
    const choose = () => {
      dialog.close();
      download(format, theme);
    };
    const content = [html("b", {}, name), html("span", { class: "aside" }, use)];
    return button(content, choose, { class: "option" });
  };
  const dialog = openDialog(
    "Export",
    "asking",
    option("SVG", "For a README. It is light or dark as its reader is.", "svg", "auto"),
    option(`SVG, always ${state.theme}`, "For slides and print.", "svg", state.theme),
    option("HTML", "This page in one file, without editing. It needs no server.", "html", "auto"),
    html(
      "footer",
      {},
      button("Cancel", () => dialog.close()),
    ),
  );
}

/** @type {Command} */
export const exportView = {
  label: "Export",
  keys: ["X"],
  icon: "download",
  when: () => state.picture !== null,
  run: askForFormat,
};
