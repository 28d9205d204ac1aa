// The browser's storage, which may be switched off or full. The page works without it.

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @returns {any} The value, or null.
 */
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(`archline ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {unknown} value
 */
export function remember(store, key, value) {
  try {
    window[store].setItem(`archline ${key}`, JSON.stringify(value));
  } catch {
    // The value lasts as long as the page, then.
  }
}
