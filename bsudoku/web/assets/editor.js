// Writing on a board with keyboard, mouse or touch: selection, pencil marks, undo and conflicts.

import { missesSum } from "./cages.js";
import { button, find, isForField, make } from "./page.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Look} Look
 *
 * @typedef {object} Sheet all that has been written; never changed once made
 * @property {string[]} values
 * @property {string[]} notes each cell's pencil marks
 * @property {number} [attempt] how often the game had been started again, which chooses its clock
 *
 * @typedef {object} Owner
 * @property {boolean} playing the clues are locked and there is a pencil; else clues are written
 * @property {() => void} changed the sheet has
 * @property {() => void} draw something that shows has changed
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The symbol that a key stands for, and whether Shift asks for a pencil mark. Some layouts need
 * Shift for a digit, and others turn Shift and a digit into punctuation.
 * @param {KeyboardEvent} event
 */
function readKey(event) {
  if (/^\d$/.test(event.key)) {
    return { symbol: event.key, shifted: false };
  }
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  return { symbol: digit ?? event.key.toUpperCase(), shifted: event.shiftKey };
}

export class Editor {
  /**
   * @param {Board} board
   * @param {Owner} owner
   */
  constructor(board, owner) {
    this.board = board;
    this.owner = owner;
    this.sheet = this.sheetOf(board.givens);
    /** @type {Sheet[]} */
    this.past = [];
    /** @type {Sheet[]} */
    this.future = [];
    this.selected = board.cells[0];
    this.pencil = false;
    this.frozen = false;
    this.keypad = find("#keypad", HTMLElement);
    this.mount(board);
  }

  /**
   * Turns the keys and the buttons to a board.
   * @param {Board} board
   */
  mount(board) {
    this.board = board;
    this.selected = board.cells.find((cell) => !this.#isLocked(cell.index)) ?? board.cells[0];
    this.#wireBoard();
    this.#wireButtons();
  }

  /**
   * @param {string[]} values
   * @returns {Sheet}
   */
  sheetOf(values) {
    return { values, notes: values.map(() => "") };
  }

  /** @param {number} index */
  #isLocked(index) {
    return this.owner.playing && this.board.givens[index] !== "";
  }

  #wireBoard() {
    const table = find("table", HTMLElement, this.board.element);
    table.setAttribute("role", "grid");
    table.querySelectorAll("td").forEach((td) => td.setAttribute("role", "gridcell"));
    for (const cell of this.board.cells) {
      cell.element.tabIndex = cell === this.selected ? 0 : -1;
      cell.element.onfocus = () => this.select(cell.index);
    }
    document.onkeydown = (event) => {
      if (!this.frozen && !isForField(event) && !event.altKey && this.onKey(event)) {
        event.preventDefault();
      }
    };
  }

  #wireButtons() {
    const side = this.board.symbols.length;
    this.keypad.style.setProperty("--narrow-keys", String(Math.ceil(side / Math.ceil(side / 9))));
    this.keypad.style.setProperty("--wide-keys", String(Math.ceil(Math.sqrt(side))));
    this.keypad.replaceChildren(...this.board.symbols.map((symbol) => {
      const key = make("button", symbol);
      key.onclick = () => this.type(symbol, false);
      return key;
    }));
    button("erase").onclick = () => this.erase();
    button("undo").onclick = () => this.travel(this.past, this.future);
    button("redo").onclick = () => this.travel(this.future, this.past);
    if (this.owner.playing) {
      button("pencil").onclick = () => this.#togglePencil();
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was used
   */
  onKey(event) {
    const { symbol, shifted } = readKey(event);
    if (event.ctrlKey || event.metaKey) {
      const known = symbol === "Z" || symbol === "Y";
      if (known) {
        button(symbol === "Y" || shifted ? "redo" : "undo").click();
      }
      return known;
    }
    const arrow = ARROWS[event.key];
    const onBoard = event.target === this.selected.element; // elsewhere, Space presses a button
    if (arrow) {
      this.#move(arrow[0], arrow[1]);
    } else if (event.key === " " && onBoard) {
      this.#togglePencil();
    } else if (["DELETE", "BACKSPACE"].includes(symbol)) {
      this.write("", false);
    } else if (this.board.symbols.includes(symbol) || ["0", "."].includes(symbol)) {
      this.type(this.board.symbols.includes(symbol) ? symbol : "", shifted);
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {string} symbol or "" for a blank
   * @param {boolean} shifted
   */
  type(symbol, shifted) {
    this.write(symbol, symbol !== "" && this.pencil !== shifted);
  }

  erase() {
    this.write("", false);
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  #move(down, right) {
    const { row, column } = this.selected;
    // The nearest in that direction, which in a samurai may lie across a gap.
    const ahead = this.board.cells.filter((cell) =>
      Math.sign(cell.row - row) === down && Math.sign(cell.column - column) === right);
    (ahead.at(down + right > 0 ? 0 : -1) ?? this.selected).element.focus();
  }

  #togglePencil() {
    this.pencil = !this.pencil;
    button("pencil").setAttribute("aria-pressed", String(this.pencil));
    this.keypad.classList.toggle("pencil", this.pencil);
  }

  /** @param {number} index */
  select(index) {
    this.selected.element.tabIndex = -1;
    this.selected = this.board.cells[index];
    this.selected.element.tabIndex = 0;
    this.owner.draw();
  }

  /**
   * Writes in the selected cell. "" erases it.
   * @param {string} symbol
   * @param {boolean} asNote
   */
  write(symbol, asNote) {
    const { index, peers } = this.selected;
    const values = [...this.sheet.values];
    const notes = [...this.sheet.notes];
    if (this.frozen || this.#isLocked(index) || (asNote && values[index])) {
      return;
    }
    if (asNote) {
      const without = notes[index].replace(symbol, "");
      notes[index] = without === notes[index] ? without + symbol : without;
    } else {
      values[index] = symbol;
      notes[index] = "";
      peers.forEach((peer) => {
        notes[peer.index] = notes[peer.index].replace(symbol, "");
      });
    }
    this.replace({ ...this.sheet, values, notes });
  }

  /**
   * A change that can be undone.
   * @param {Sheet} sheet
   */
  replace(sheet) {
    if (JSON.stringify(sheet) !== JSON.stringify(this.sheet)) {
      this.future = [sheet];
      this.travel(this.future, this.past);
    }
  }

  /**
   * @param {Sheet[]} from
   * @param {Sheet[]} to
   */
  travel(from, to) {
    const sheet = this.frozen ? undefined : from.pop();
    if (sheet) {
      to.push(this.sheet);
      this.sheet = sheet;
      this.owner.changed();
      this.owner.draw();
    }
  }

  /** Brings the buttons up to date. */
  drawButtons() {
    const { values } = this.sheet;
    button("undo").disabled = this.past.length === 0;
    button("redo").disabled = this.future.length === 0;
    this.board.symbols.forEach((symbol, place) => {
      const used = values.filter((value) => value === symbol).length;
      const wanted = values.length / this.board.symbols.length;
      this.keypad.children[place].classList.toggle("used-up", used >= wanted);
    });
  }

  /**
   * @param {boolean} guides whether to shade the selected cell, its peers and its symbol
   * @returns {Look[]}
   */
  looks(guides) {
    const { values, notes } = this.sheet;
    const missed = new Set(this.board.cages
      .filter((cage) => missesSum(cage, values, this.board.symbols)).flatMap((cage) => cage.cells));
    return this.board.cells.map((cell) => {
      const value = values[cell.index];
      const given = this.owner.playing ? this.#isLocked(cell.index) : value !== "";
      const classes = Object.entries({
        given,
        entered: value && !given,
        conflict: value && [...cell.peers].some((peer) => values[peer.index] === value),
        missed: missed.has(cell),
        peer: guides && this.selected.peers.has(cell),
        same: guides && value && value === values[this.selected.index],
        selected: guides && cell === this.selected,
      }).flatMap(([name, on]) => (on ? [name] : []));
      return { value, classes, notes: new Map([...notes[cell.index]].map((note) => [note, ""])) };
    });
  }
}
