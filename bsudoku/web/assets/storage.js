// The browser's storage, which other tabs share and which may be full, forbidden or damaged.

/**
 * @template T
 * @param {(storage: Storage) => T} action
 * @returns {T | null} null if the browser refuses
 */
function use(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

/** @param {string} prefix which is left off the names given */
export const namesUnder = (prefix) => (use(Object.keys) ?? [])
  .flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));

/** One stored value, and whether another page has changed it. */
export class Slot {
  #key;
  /** @type {string | null} what this page last loaded or saved */
  #seen = null;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
  }

  #text() {
    return use((storage) => storage.getItem(this.#key));
  }

  get isEmpty() {
    return this.#text() === null;
  }

  get hasNews() {
    return this.#text() !== this.#seen;
  }

  /** @returns {any} null if there is nothing, or it is not JSON */
  load() {
    this.#seen = this.#text();
    try {
      return JSON.parse(this.#seen ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {unknown} value null empties the slot
   * @returns {boolean} whether it is saved
   */
  save(value) {
    const text = value === null ? null : JSON.stringify(value);
    return use((storage) => {
      if (text === null) {
        storage.removeItem(this.#key);
      } else {
        storage.setItem(this.#key, text);
      }
      this.#seen = text;
      return true;
    }) ?? false;
  }
}

/** @param {(key: string | null) => void} listener called when another page may have saved */
export function watchStorage(listener) {
  window.addEventListener("storage", (event) => listener(event.key));
  // A page that sleeps, or waits behind the Back button, is told nothing meanwhile.
  window.addEventListener("pageshow", (event) => event.persisted && listener(null));
  document.addEventListener("visibilitychange", () => document.hidden || listener(null));
}
