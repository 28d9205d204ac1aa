// Where the server's and the editor's modules add to the viewer. The one-file page has none of them.

/** @import { Child } from "../base/dom.js" */
/** @import { Ends, Point } from "../base/types.js" */

/**
 * What a press of the pointer does once it moves.
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} [drop]
 * @property {() => void} [end] Called last, whether it was dropped or given up.
 */

/**
 * @typedef {object} Extensions
 * @property {(pairs: Ends[]) => Promise<string | null>} [route] SVG of arrows that avoid boxes.
 * @property {(id: string, start: Point) => Drag | null} [dragNode]
 * @property {(id: string | null, point: Point) => void} [doubleClick]
 * @property {(ends: Ends[]) => Child} [drawButton] Draws undrawn imports.
 * @property {() => Child} [redrawButton] Redraws the committed picture.
 * @property {() => Child[]} [selectionActions]
 * @property {() => Child[]} [summary]
 * @property {() => Child[]} [emptyActions]
 * @property {() => Child[]} [barActions]
 * @property {() => Child[]} [compareControls]
 */

/** @type {Extensions} */
export const extensions = {};
