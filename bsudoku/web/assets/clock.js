// The time spent on a puzzle.

export class Clock {
  #banked = 0;
  /** @type {number | null} */
  #since = null;

  get seconds() {
    return this.#banked + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  set seconds(seconds) {
    this.#banked = seconds;
    this.#since = this.#since === null ? null : performance.now();
  }

  /** @param {boolean} running */
  run(running) {
    this.#banked = this.seconds;
    this.#since = running ? performance.now() : null;
  }

  /** "4:07" or "1:04:07". */
  toString() {
    const total = Math.floor(this.seconds);
    const parts = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
    return parts.slice(parts[0] ? 0 : 1)
      .map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
  }
}
