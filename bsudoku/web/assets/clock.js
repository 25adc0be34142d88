// The time spent on a puzzle, in all tabs together. What is saved says up to which moment it
// counts, so a second during which two windows show the game is counted once.

/** @typedef {import("./storage.js").Slot} Slot */

// A page that has not ticked for this long was on a machine that slept.
const LONGEST_TICK_MS = 60_000;

/**
 * "4:07" or "1:04:07".
 * @param {number} seconds
 */
export function formatTime(seconds) {
  const total = Math.floor(seconds);
  const parts = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  return parts.slice(parts[0] ? 0 : 1)
    .map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
}

/** @param {unknown} value */
export const numberOrZero = (value) =>
  (typeof value === "number" && Number.isFinite(value) && value > 0 ? value : 0);

export class Clock {
  #slot;
  /** @type {Record<number, unknown>} seconds for each attempt, so that Undo brings them back */
  #times = {};
  /** @type {{attempt: number, since: number, tickedAt: number} | null} */
  #running = null;
  #countedTo = 0;
  isSaved = true;

  /** @param {Slot} slot */
  constructor(slot) {
    this.#slot = slot;
  }

  #catchUp() {
    const saved = this.#slot.hasNews && this.#slot.load();
    if (saved?.times) {
      this.#times = { ...saved.times };
      this.#countedTo = numberOrZero(saved.countedTo);
    }
  }

  get lastRan() {
    this.#catchUp();
    return this.#countedTo;
  }

  /** @param {number} attempt */
  seconds(attempt) {
    this.#catchUp();
    return numberOrZero(this.#times[attempt]);
  }

  /**
   * @param {number} attempt
   * @param {number} seconds
   */
  set(attempt, seconds) {
    this.#catchUp();
    this.#times[attempt] = seconds;
    this.isSaved = this.#slot.save({ times: this.#times, countedTo: this.#countedTo });
  }

  /**
   * Counts the time up to now.
   * @param {number | null} attempt the one that runs from here on, if any
   */
  tick(attempt) {
    const now = Date.now();
    const running = this.#running;
    const awake = running && now - running.tickedAt < LONGEST_TICK_MS;
    if (awake) {
      const before = this.seconds(running.attempt);
      const uncounted = Math.max(0, now - Math.max(this.#countedTo, running.since));
      this.#countedTo = now;
      this.set(running.attempt, before + uncounted / 1000);
    }
    const since = awake ? Math.min(running.since, now) : now;
    this.#running = attempt === null ? null : { attempt, since, tickedAt: now };
  }

  /** Stops without counting, because the tab that changed the game has counted. */
  stop() {
    this.#running = null;
  }

  /** Follows the game's removal. */
  clear() {
    this.#times = {};
  }
}
