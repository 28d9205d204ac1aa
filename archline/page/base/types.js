// The shapes of what the server sends and takes.
// page_data.py writes a picture, and edit_shapes.py checks an edit.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {[x: number, y: number, width: number, height: number]} Box
 * @typedef {Record<string, unknown>} Fields
 * @typedef {"added" | "removed" | "changed" | null} Change
 */

/**
 * @typedef {object} GraphNode
 * @property {string} id
 * @property {string} label
 * @property {string | null} kind
 * @property {string} style
 * @property {string | null} parent
 * @property {boolean} container
 * @property {boolean} declared
 * @property {boolean} pinned
 * @property {boolean} stored Whether its position is in the file.
 * @property {number | null} line
 * @property {Change} change
 * @property {Box} box
 * @property {Box | null} closedBox
 * @property {Fields | null} record
 */

/**
 * @typedef {object} Edge
 * @property {string} from
 * @property {string} to
 * @property {string | null} label
 * @property {boolean} directed
 * @property {boolean} drawn False for an import that no edge stands for.
 * @property {number | null} line
 * @property {Change} change
 * @property {Fields | null} record
 * @property {number} importCount
 * @property {{file: string, line: number, target: string}[]} imports
 * @property {boolean} [deleted] By an edit that the server's picture does not have yet.
 */

/**
 * @typedef {object} Finding
 * @property {string} code
 * @property {"error" | "warning"} severity
 * @property {boolean} recorded
 * @property {string} message
 * @property {string | null} reason
 * @property {string | null} help
 * @property {string | null} file
 * @property {number | null} line
 * @property {string[]} nodes
 * @property {number[]} edges
 * @property {Ends | null} draw The edge that would mend it.
 */

/**
 * @typedef {{from: string, to: string}} Ends
 * @typedef {{from: string, to: string, edges: number[]}} Arrow
 */

/**
 * @typedef {object} Picture
 * @property {string} name
 * @property {string} path
 * @property {string} notation
 * @property {string | null} title
 * @property {boolean} editable
 * @property {string} svg
 * @property {Box} bounds
 * @property {GraphNode[]} nodes
 * @property {Edge[]} edges
 * @property {Arrow[]} arrows
 * @property {Finding[]} findings
 * @property {{dense: boolean, on: boolean, hidden: number, caption: string}} overview
 * @property {{label: string, shape: "box" | "arrow", classes: string}[]} legend
 * @property {{parent: string | null, children: {name: string, nodes: string[]}[]}} levels
 * @property {{kinds: string[], classes: string[], lanes: string[], regions: string[]}} tables
 * @property {boolean} heldToCode
 * @property {string | null} since
 * @property {string | null} [rev]
 * @property {string} [stamp]
 * @property {boolean} [checked]
 * @property {string | null} [checkFailure] With one, having no findings means nothing.
 * @property {string[]} [notices]
 */

/**
 * @typedef {object} ListedDiagram
 * @property {string} name
 * @property {string} path
 * @property {string} notation
 * @property {string | null} title
 * @property {boolean} editable
 * @property {number} nodes
 * @property {string | null} parent
 * @property {string | null} error
 */

/**
 * @typedef {object} Listing
 * @property {string} repository
 * @property {string} repositoryId Tells it from another of the same name.
 * @property {string | null} branch
 * @property {string | null} base
 * @property {boolean} canDraft
 * @property {ListedDiagram[]} diagrams
 */

/**
 * @typedef {{op: "move", positions: Record<string, Point>}
 *   | {op: "addNode", id: string, fields: Fields}
 *   | {op: "setNode", id: string, set: Fields, unset: string[]}
 *   | {op: "removeNode", id: string}
 *   | {op: "renameNode", id: string, to: string}
 *   | {op: "addEdge", from: string, to: string, fields: Fields}
 *   | {op: "setEdge", from: string, to: string, where: Fields, set: Fields, unset: string[]}
 *   | {op: "removeEdge", from: string, to: string, where: Fields}
 *   | {op: "tidy", all: boolean}} Edit
 */

export {};
