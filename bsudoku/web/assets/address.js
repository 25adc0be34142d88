// Keeps the page's state in its address, so that a reload finds it.

let retry = 0;

/**
 * Browsers refuse changes that come as fast as a held key's, so the last is tried until it holds.
 * @param {string} reference relative to the page
 */
export function keepAddress(reference) {
  const { href } = new URL(reference, location.href);
  clearTimeout(retry);
  try {
    history.replaceState(null, "", href);
  } catch {
    // Chromium refuses silently, and the others throw.
  }
  if (location.href !== href) {
    retry = setTimeout(keepAddress, 500, href);
  }
}

/**
 * A whole number that follows the "#", or 0.
 * @param {string} name
 */
export function keptNumber(name) {
  return Math.max(0, parseInt(new URLSearchParams(location.hash.slice(1)).get(name) ?? "") || 0);
}
