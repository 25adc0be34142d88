// Draws on a board that the server rendered. Its geometry is read from the page.

import { readCages } from "./cages.js";
import { find, make } from "./page.js";
import { _ } from "./words.js";
import { offerZoom, scrollToCell } from "./zoom.js";

/**
 * @typedef {object} Cell
 * @property {HTMLTableCellElement} element
 * @property {number} index in reading order
 * @property {string} name such as "r1c2"
 * @property {number} row from 0
 * @property {number} column from 0
 * @property {Set<Cell>} peers the others that share a house or a cage with it
 * @property {string} whereabouts its region, cage and the like, for a screen reader
 *
 * @typedef {object} Look what a cell shows
 * @property {string} value a symbol, or ""
 * @property {string[]} classes
 * @property {Map<string, string>} notes from a small symbol to its class
 *
 * @typedef {{cell: string, value: string}} Candidate
 * @typedef {{from: Candidate, to: Candidate, strong: boolean}} Link
 */

const SYMBOLS = "123456789ABCDEFGHIJKLMNOPQRSTUVW";

// Past this, a fixed place for each pencil mark would make them too small to read.
const MOST_FIXED_NOTES = 12;

// The room that board.css leaves around pencil marks, as a share of the cell.
const NOTE_MARGINS = { plain: 0.04, caged: 0.13, sum: 0.41 };

/** @type {Record<string, string>} what a screen reader says for a class */
const SPOKEN = {
  given: _("clue"), redundant: _("redundant"), conflict: _("in conflict"), wrong: _("wrong"),
  placed: _("just placed"), guess: _("a guess"), supposed: _("follows a guess"),
  cancelled: _("cancelled guess"), contradiction: _("contradiction"), focus: _("highlighted"),
  missed: _("its cage misses its sum"), summed: _("its cage is highlighted"),
};

/** @type {Record<string, ((symbol: string) => string) | undefined>} and for a pencil mark's */
const SPOKEN_NOTES = {
  marked: (symbol) => _("{symbol} marked", { symbol }),
  excluded: (symbol) => _("{symbol} excluded", { symbol }),
  chosen: (symbol) => _("{symbol} chosen", { symbol }),
  removed: (symbol) => _("{symbol} removed", { symbol }),
};

/** @param {Look} look */
function describe(look) {
  if (look.classes.includes("covered")) {
    return _("hidden while the game is paused");
  }
  const symbols = [...look.notes]
    .map(([symbol, kind]) => SPOKEN_NOTES[kind]?.(symbol) ?? symbol).sort().join(", ");
  const content = look.value
    || (symbols ? _("empty, pencilled {symbols}", { symbols }) : _("empty"));
  return [content, ...look.classes.flatMap((name) => SPOKEN[name] ?? [])].join(", ");
}

export class Board {
  #noteColumns = 0; // the most that any cell has needed

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.figure = element.closest("figure") ?? element;
    this.size = element.dataset.size ?? "";
    this.layout = element.dataset.layout ?? "";
    this.symbols = [...SYMBOLS.slice(0, Number(element.dataset.side))];
    this.isCrowded = this.symbols.length > MOST_FIXED_NOTES;
    const elements = [...element.querySelectorAll("td")].filter((td) => td.dataset.cell);
    /** @type {Cell[]} */
    this.cells = elements.map((td, index) => {
      const name = td.dataset.cell ?? "";
      const [row, column] = name.slice(1).split("c").map((number) => Number(number) - 1);
      const whereabouts = td.getAttribute("aria-description") ?? "";
      return { element: td, index, name, row, column, whereabouts, peers: new Set() };
    });
    this.byName = new Map(this.cells.map((cell) => [cell.name, cell]));
    this.givens = elements.map((td) => (td.classList.contains("given") && td.textContent) || "");
    /** @type {string[]} what each cell last drew, so that most are left alone */
    this.drawn = [];
    this.cages = readCages(this);
    this.#findPeers();
    offerZoom(element);
  }

  #findPeers() {
    /** @type {Cell[][]} */
    const houses = [];
    for (const cell of this.cells) {
      for (const house of (cell.element.dataset.houses ?? "").split(" ")) {
        (houses[Number(house)] ??= []).push(cell);
      }
    }
    for (const house of [...houses, ...this.cages.map((cage) => cage.cells)]) {
      for (const cell of house) {
        house.filter((other) => other !== cell).forEach((other) => cell.peers.add(other));
      }
    }
  }

  /** @param {string} name */
  indexOf(name) {
    return this.byName.get(name)?.index ?? -1;
  }

  /**
   * The symbols that no peer holds, for each empty cell.
   * @param {string[]} values
   */
  candidates(values) {
    return this.cells.map((cell) => {
      const left = new Set(values[cell.index] ? [] : this.symbols);
      cell.peers.forEach((peer) => left.delete(values[peer.index]));
      return left;
    });
  }

  /**
   * @param {Look[]} looks
   * @param {Link[]} links
   */
  draw(looks, links = []) {
    for (const { element, index, row, column, whereabouts } of this.cells) {
      const look = looks[index];
      const description = describe(look);
      element.className = look.classes.join(" ");
      if (this.drawn[index] !== description) {
        this.drawn[index] = description;
        const label = _("Row {row}, column {column}: {description}",
          { row: row + 1, column: column + 1, description });
        element.removeAttribute("aria-description"); // more screen readers know a label
        element.setAttribute("aria-label", whereabouts ? `${label}; ${whereabouts}` : label);
        element.replaceChildren(look.value ? make("span", look.value, "value") : this.#notes(look));
      }
    }
    for (const { outline, cells } of this.cages) {
      for (const name of ["summed", "missed"]) {
        outline.classList.toggle(name, looks[cells[0].index].classes.includes(name));
      }
    }
    find(".links", SVGElement, this.element).replaceChildren(
      ...links.map((link) => this.#arrow(link, looks)));
    this.#makeRoomForNotes(looks);
  }

  /**
   * Lets board.css grow cells that are too small for their marks. They never shrink again, or the
   * board would jump about while the reader writes.
   * @param {Look[]} looks
   */
  #makeRoomForNotes(looks) {
    const columns = Math.max(...looks.map((look) =>
      (look.notes.size && !look.value ? this.#noteLayout(look).columns : 0)));
    if (columns > this.#noteColumns) {
      this.#noteColumns = columns;
      this.element.style.setProperty("--most-note-columns", String(columns));
      scrollToCell(this.element.querySelector("td.selected"));
    }
  }

  /** Scrolls a board that is larger than its frame to what is highlighted, and not the page. */
  reveal() {
    const frame = this.element.parentElement;
    const cell = [".placed", ".cancelled", ".wrong", ".contradiction", ".focus", ".summed",
      ".house"].map((name) => this.element.querySelector(`td${name}`)).find(Boolean);
    if (frame && cell) {
      const [inner, outer] = [cell, frame].map((element) => element.getBoundingClientRect());
      frame.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
    }
  }

  /**
   * The places for a cell's pencil marks, in reading order.
   * @param {Look} look
   */
  #noteLayout(look) {
    const fixed = !this.isCrowded;
    const slots = this.symbols.filter((symbol) => fixed || look.notes.has(symbol));
    const columns = Math.max(Math.ceil(Math.sqrt(slots.length)), fixed ? 3 : 2);
    const rows = Math.max(fixed ? 2 : columns, Math.ceil(slots.length / columns));
    return { slots, columns, rows };
  }

  /** @param {Look} look */
  #notes(look) {
    const box = make("span", "", "notes");
    const { slots, columns, rows } = this.#noteLayout(look);
    box.setAttribute("aria-hidden", "true");
    box.style.setProperty("--note-columns", String(columns));
    box.style.setProperty("--note-rows", String(rows));
    for (const symbol of look.notes.size ? slots : []) {
      const kind = look.notes.get(symbol);
      box.append(kind === undefined ? make("i", "") : make("i", symbol, `note ${kind}`));
    }
    return box;
  }

  /**
   * Where a pencil mark is, in units of one cell.
   * @param {Candidate} candidate
   * @param {Look[]} looks
   */
  #centre(candidate, looks) {
    const { element, index, row, column } = this.cells[this.indexOf(candidate.cell)];
    const { slots, columns, rows } = this.#noteLayout(looks[index]);
    const slot = looks[index].value ? -1 : slots.indexOf(candidate.value);
    if (slot < 0) {
      return { x: column + 0.5, y: row + 0.5 };
    }
    const margin = this.cages.length ? NOTE_MARGINS.caged : NOTE_MARGINS.plain;
    const left = element.dataset.sum ? NOTE_MARGINS.sum : margin;
    return {
      x: column + left + (1 - left - margin) * ((slot % columns) + 0.5) / columns,
      y: row + margin + (1 - 2 * margin) * (Math.floor(slot / columns) + 0.5) / rows,
    };
  }

  /**
   * A bowed arrow, so that links along one line do not hide each other or the marks between.
   * @param {Link} link
   * @param {Look[]} looks
   */
  #arrow(link, looks) {
    const from = this.#centre(link.from, looks);
    const to = this.#centre(link.to, looks);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const bend = Math.min(1.1, 0.12 + 0.35 / length);
    /** @type {(point: typeof from, turn: number, distance?: number) => typeof from} */
    const away = (point, turn, distance = 0.16) => ({
      x: point.x + distance * Math.cos(angle + turn),
      y: point.y + distance * Math.sin(angle + turn),
    });
    const tip = away(to, Math.PI + bend);
    const [start, control, end, left, right] = [
      away(from, -bend), away(from, -bend, length / 2 / Math.cos(bend)), tip,
      away(tip, Math.PI + bend + 0.45, 0.13), away(tip, Math.PI + bend - 0.45, 0.13),
    ].map(({ x, y }) => `${x.toFixed(3)} ${y.toFixed(3)}`);
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", `M${start}Q${control} ${end}M${end}L${left}M${end}L${right}`);
    path.setAttribute("class", link.strong ? "strong" : "weak");
    return path;
  }
}

/**
 * A grid as the server reads it.
 * @param {string[]} values
 */
export const toLine = (values) => values.map((value) => value || ".").join("");

/** @param {string} line */
export const fromLine = (line) => [...line].map((symbol) => (symbol === "." ? "" : symbol));
