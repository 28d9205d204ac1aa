// What the user can ask for. One entry gives a command its key, its button and its line in the sheet.

/** @import { IconName } from "./icons.js" */
import { button, iconButton } from "./controls.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys Such as "F", "Shift+T" or "Ctrl+Z". Ctrl stands for ⌘ as well.
 * @property {(key: string) => void} run
 * @property {() => boolean} [when] Whether it can be run now.
 * @property {IconName} [icon]
 * @property {string} [keysShown] For the sheet, in place of `keys`.
 */

/** The commands under each heading of the sheet. @type {Map<string, Command[]>} */
export const commandGroups = new Map();

/** @param {string} heading @param {Record<string, Command>} commands */
export function addCommands(heading, commands) {
  commandGroups.set(heading, [...(commandGroups.get(heading) ?? []), ...Object.values(commands)]);
}

/** @param {Command} command */
function canRun(command) {
  return command.when?.() ?? true;
}

/** A key as this system's keyboards name it. @param {string} key */
export function keyName(key) {
  return navigator.platform.startsWith("Mac") ? key.replace("Ctrl+", "⌘") : key;
}

/** A command's button: with these words, or else its icon alone.
 * @param {Command} command @param {string} [words] @param {string} [className] */
export function commandButton(command, words, className = "button") {
  const run = () => command.run("");
  const keys = command.keys.slice(0, 1).map((key) => ` (${keyName(key)})`);
  const attributes = { title: command.label + keys.join(""), disabled: !canRun(command) };
  if (!words && command.icon) return iconButton(command.icon, command.label, run, attributes);
  const content = [command.icon && icon(command.icon), words];
  return button(content, run, { ...attributes, class: className });
}

/** @param {KeyboardEvent} event */
function keyOf(event) {
  let key = event.key === " " ? "Space" : event.key;
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  if (key.length === 1) key = key.toUpperCase();
  // Which symbols need Shift depends on the keyboard.
  if (event.shiftKey && !isSymbol) key = `Shift+${key}`;
  if (event.ctrlKey || event.metaKey) key = `Ctrl+${key}`;
  return event.altKey ? `Alt+${key}` : key;
}

export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const target = event.target;
    if (event.defaultPrevented || !(target instanceof Element)) return;
    // A dialog that has just closed keeps the focus for a moment.
    const isTyping = target.closest("input, textarea") && !target.closest("dialog");
    if (isTyping || document.querySelector("dialog[open]")) return;
    const key = keyOf(event);
    const pressesControl = key.endsWith("Enter") || key === "Space";
    if (pressesControl && target.closest("button, a, summary")) return;
    const commands = [...commandGroups.values()].flat();
    const command = commands.find((each) => each.keys.includes(key) && canRun(each));
    if (!command) return;
    event.preventDefault();
    command.run(key);
  });
}
