// Line icons, each one path on a grid of 16.

import { svg } from "./dom.js";

const PATHS = {
  arrow: "M2.5 8h11M9.5 4l4 4-4 4",
  back: "M13.5 8h-11M6.5 4l-4 4 4 4",
  branch: "M4.5 2v12M4.5 10.5c0-3.5 7-1.5 7-6M10 3a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0",
  check: "M3 8.5l3.2 3.2L13 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  closed: "M6 4l4 4-4 4",
  diagram: "M5.5 2h5v4h-5zM1.5 10h5v4h-5zM9.5 10h5v4h-5zM7 6l-3 4M9 6l3 4",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  fold: "M5 2.5l3 3 3-3M5 13.5l3-3 3 3M3 8h10",
  grid: "M2.5 2.5h11v11h-11zM2.5 6.2h11M2.5 9.8h11M6.2 2.5v11M9.8 2.5v11",
  group: "M2 2.5h12v11H2zM5 7h2.5v3.5H5zM9.5 7H11v3.5H9.5z",
  help: "M5.5 5.8a2.5 2.5 0 1 1 3.7 2.2C8.4 8.5 8 9 8 10M8 12.8v.1",
  inspector: "M2 3h12v10H2zM10 3v10",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3 3 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3 3 0 0 1 3.5 8l1-1",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  minus: "M3 8h10",
  moon: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a4.8 4.8 0 0 0 7 7z",
  open: "M4 6l4 4 4-4",
  path: "M2 12.5h4.5a2.2 2.2 0 0 0 0-4.5h3a2.2 2.2 0 0 1 0-4.5H14",
  pin: "M5.5 2h5M6.5 2v4L4 9.5h8L9.5 6V2M8 9.5V14",
  plus: "M8 3v10M3 8h10",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  search: "M2.5 7a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M10.4 10.4L14 14",
  sidebar: "M2 3h12v10H2zM6 3v10",
  sun: "M5.3 8a2.7 2.7 0 1 0 5.4 0 2.7 2.7 0 1 0-5.4 0M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  tidy: "M2.5 2.5h11v3h-11zM2.5 9h4.3v4.5H2.5zM9.2 9h4.3v4.5H9.2z",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  unfold: "M5 5l3-3 3 3M5 11l3 3 3-3M3 8h10",
  warning: "M8 2.2l6.3 11.3H1.7zM8 6.5v3M8 11.5v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
