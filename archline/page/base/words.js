// Small pieces of wording.

/** "1 edge", or "2,000 edges". @param {number} count @param {string} noun */
export function counted(count, noun) {
  if (count === 1) return `1 ${noun}`;
  return `${count.toLocaleString("en")} ${noun}s`;
}

/** "file:line", as an editor takes it. @param {string | null} file @param {number | null} line */
export function placeName(file, line) {
  if (!file) return "";
  return line ? `${file}:${line}` : file;
}

/** A field's value: text as it is, and all else as JSON. @param {unknown} value */
export function valueText(value) {
  if (value === undefined) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** @param {string} words */
export function capitalized(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
