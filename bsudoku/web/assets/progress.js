// The games that this browser keeps for this site.
//
// A game goes by its puzzle, "SIZE CLUES LAYOUT", since another bank at the same address would
// reuse its number. It is saved when the player acts, and its clock is saved apart: so a tab that
// only ticks, reloads or closes never writes over another's moves.

import { fromLine } from "./board.js";
import { Clock, numberOrZero } from "./clock.js";
import { address } from "./page.js";
import { packHistory, unpackHistory, unpackOldHistory } from "./sheets.js";
import { Slot, namesUnder } from "./storage.js";

/**
 * @typedef {object} Facts
 * @property {boolean} paused
 * @property {boolean} solved
 * @property {string} number
 * @property {string} kind such as "Easy 9×9"
 * @property {string} day the series and date, if it was played as a day's puzzle
 *
 * @typedef {import("./sheets.js").History & Facts} Progress
 */

const SITE = address("").pathname;
const GAME = `bsudoku-game ${SITE} `;
const CLOCK = `bsudoku-clock ${SITE} `;
const OLD_GAME = "bsudoku "; // of release 1.0.0, which all sites of an origin shared

const GAMES_KEPT = 50;
const GLANCES_KEPT = 10; // puzzles with a time or a pause, but nothing written

/** @param {unknown} value */
const textOrNone = (value) => (typeof value === "string" ? value : "");

/** @param {string | null} key */
export const isClockKey = (key) => Boolean(key?.startsWith(CLOCK));

export class SavedGame {
  #slots;
  /** @type {Progress | null} as it was last loaded or saved */
  progress = null;
  savedAt = 0;
  isStarted = false; // whether anything is written, or Undo or Redo would bring it back
  isFinished = false;

  /** @param {string} puzzle */
  constructor(puzzle) {
    const [size, clues = "", ...layout] = puzzle.split(" ");
    this.puzzle = puzzle;
    this.fields = { size, puzzle: clues, layout: layout.join(" ") };
    this.givens = fromLine(clues);
    this.#slots = {
      game: new Slot(GAME + puzzle),
      clock: new Slot(CLOCK + puzzle),
      old: new Slot(OLD_GAME + puzzle),
    };
    this.clock = new Clock(this.#slots.clock);
  }

  get hasNews() {
    return this.#slots.game.hasNews;
  }

  get isOld() {
    return this.#slots.game.isEmpty && !this.#slots.old.isEmpty;
  }

  get isDamaged() {
    return !this.progress && (this.isOld || !this.#slots.game.isEmpty);
  }

  /** @param {Progress} progress */
  #hasWriting({ sheet, past, future }) {
    return [sheet, ...past, ...future].some(({ values, notes }) =>
      values.some((value, index) => value !== this.givens[index] || notes[index]));
  }

  get seconds() {
    const counted = this.clock.seconds(this.progress?.sheet.attempt ?? 0);
    return this.isOld ? Math.max(counted, numberOrZero(this.#slots.old.load()?.seconds)) : counted;
  }

  /** @param {string[]} [symbols] the board's. A list of games has none, and needs no Undo. */
  load(symbols) {
    const { isOld } = this;
    const current = this.#slots.game.load();
    const saved = isOld ? this.#slots.old.load() : current;
    const puzzle = { givens: this.givens, symbols };
    const history = isOld ? unpackOldHistory(saved, puzzle)
      : unpackHistory(symbols ? saved : { sheet: saved?.sheet }, puzzle);
    this.savedAt = numberOrZero(saved?.savedAt);
    this.progress = history && {
      ...history,
      paused: saved.paused === true,
      solved: saved.solved === true,
      number: textOrNone(saved.number),
      kind: textOrNone(saved.kind),
      day: textOrNone(saved.day),
    };
    this.isStarted = this.progress !== null
      && (saved.started === true || this.#hasWriting(this.progress));
    // Release 1.0.0 did not save whether a full board was right.
    this.isFinished = history !== null
      && (isOld ? history.sheet.values.every(Boolean) : saved.solved === true);
    return this;
  }

  /**
   * @param {Progress} progress
   * @returns {boolean} whether it is saved, if need be without its Undo and Redo
   */
  save(progress) {
    const wasStarted = this.isStarted;
    const started = this.isStarted = this.#hasWriting(progress);
    /** @param {Progress} kept */
    const write = (kept) =>
      this.#slots.game.save({ ...kept, ...packHistory(kept), started, savedAt: Date.now() });
    this.progress = { ...progress, past: [...progress.past], future: [...progress.future] };
    let saved = write(progress);
    if (!saved) {
      forgetOthers(this, 0);
      saved = write(progress) || write({ ...progress, past: [], future: [] });
    }
    if (saved && this.clock.isSaved) {
      this.#slots.old.save(null);
    }
    if (saved && started && !wasStarted) {
      forgetOthers(this);
    }
    return saved;
  }

  /** @returns {() => void} what puts it back */
  remove() {
    const held = Object.values(this.#slots).map((slot) => ({ slot, value: slot.load() }));
    held.forEach(({ slot }) => slot.save(null));
    return () => held.reverse().forEach(({ slot, value }) => slot.save(value));
  }
}

/** @param {string[]} prefixes */
const loadAll = (...prefixes) =>
  [...new Set(prefixes.flatMap(namesUnder))].map((puzzle) => new SavedGame(puzzle).load());

/**
 * Those that are started: the unfinished first, and the latest first.
 * @param {SavedGame[]} games
 */
const byWorth = (games) => games.filter((game) => game.isStarted)
  .sort((a, b) => Number(a.isFinished) - Number(b.isFinished) || b.savedAt - a.savedAt);

export const listGames = () => byWorth(loadAll(GAME, OLD_GAME));

/**
 * Keeps storage within bounds. A puzzle that was only looked at never takes the place of a game.
 * @param {SavedGame} open which stays
 * @param {number} glancesKept
 */
export function forgetOthers(open, glancesKept = GLANCES_KEPT) {
  const others = loadAll(GAME, CLOCK).filter((game) => game.puzzle !== open.puzzle);
  const glances = others.filter((game) => !game.isStarted)
    .sort((a, b) => b.clock.lastRan - a.clock.lastRan);
  [...byWorth(others).slice(GAMES_KEPT - Number(open.isStarted)), ...glances.slice(glancesKept)]
    .forEach((game) => game.remove());
}
