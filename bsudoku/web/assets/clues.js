// Keying in a puzzle: the selection moves on as a cursor does in text, and Undo crosses boards.

import { Editor } from "./editor.js";
import { button, find } from "./page.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./editor.js").Sheet} Sheet
 */

export class ClueEditor extends Editor {
  /** @type {WeakMap<Sheet, Board>} */
  #boards = new WeakMap();
  #justTyped = -1; // the cell that Backspace takes back, until the selection moves otherwise

  /**
   * @param {Board} board
   * @param {Omit<import("./editor.js").Owner, "playing">} owner
   */
  constructor(board, owner) {
    super(board, { ...owner, playing: false });
    button("blank").onclick = () => this.type("");
    for (const controls of [find("#editing", HTMLElement), button("clear")]) {
      // A clicked button must not keep the keyboard, or Space would press it again.
      controls.addEventListener("mousedown", (event) => {
        event.preventDefault();
        this.selected.element.focus({ preventScroll: true });
      });
    }
  }

  /**
   * Puts other clues, on this board or another, in one change that can be undone.
   * @param {string[]} values
   * @param {Board} board
   */
  load(values, board = this.board) {
    const sheet = this.sheetOf(values);
    if (board.size === this.board.size && board.layout === this.board.layout) {
      this.replace(sheet);
    } else {
      this.#boards.set(sheet, board);
      this.future = [sheet];
      this.travel(this.future, this.past);
    }
    this.#goTo(0, false);
  }

  /**
   * @param {Sheet[]} from
   * @param {Sheet[]} to
   */
  travel(from, to) {
    const { board: before, sheet: { values } } = this;
    const next = from.at(-1);
    if (this.frozen || !next) {
      return;
    }
    this.#boards.set(this.sheet, before);
    const board = this.#boards.get(next) ?? before;
    const hadKeys = before.element.contains(document.activeElement);
    if (board !== before) {
      before.figure.replaceWith(board.figure);
      this.mount(board);
    }
    super.travel(from, to);
    // Typing goes on from a clue that was undone.
    const differing = next.values.flatMap((value, index) => (value === values[index] ? [] : index));
    const single = board === before && differing.length === 1;
    this.#goTo(single ? differing[0] : this.selected.index, hadKeys);
  }

  /** @param {number} index */
  select(index) {
    if (index !== this.selected.index) {
      this.#justTyped = -1;
    }
    super.select(index);
  }

  /**
   * Selects a cell, or the nearer end of the board.
   * @param {number} index
   * @param {boolean} takeKeys whether it gets the keyboard too; it does if a cell has it
   */
  #goTo(index, takeKeys = true) {
    this.#justTyped = -1;
    this.select(Math.max(0, Math.min(index, this.board.cells.length - 1)));
    // Whoever works the keypad by keyboard stays on it.
    if (takeKeys ? !document.activeElement?.closest("#editing")
      : this.board.element.contains(document.activeElement)) {
      this.selected.element.focus();
    }
  }

  /** @param {string} symbol or "" for a blank */
  type(symbol) {
    const { index } = this.selected;
    // The last cell stays selected, and a blank after its clue must not wipe that.
    if (symbol || this.#justTyped !== index) {
      this.write(symbol, false);
      this.#goTo(index + 1);
      this.#justTyped = index;
    }
  }

  /** Takes back what was just typed, or else the selected clue, or else the cell before. */
  erase() {
    const { index } = this.selected;
    const nearest = this.sheet.values[index] ? index : index - 1;
    this.#goTo(this.#justTyped < 0 ? nearest : this.#justTyped);
    this.write("", false);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    const { index, element } = this.selected;
    const onBoard = target === element;
    const tabbed = index + (event.shiftKey ? -1 : 1);
    if (event.ctrlKey || event.metaKey) {
      return super.onKey(event);
    }
    if (key === "ArrowLeft" || key === "ArrowRight") {
      this.#goTo(index + (key === "ArrowLeft" ? -1 : 1));
    } else if (key === "Tab" && onBoard && this.board.cells[tabbed]) {
      this.#goTo(tabbed);
    } else if ((key === "Home" || key === "End") && onBoard) {
      this.#goTo(key === "Home" ? 0 : Infinity);
    } else if (key === "Escape" && onBoard) {
      button("solve").focus();
    } else if (key === " " && !(target instanceof Element && target.closest("button, summary"))) {
      this.type("");
    } else if (key === "Backspace") {
      this.erase();
    } else {
      return super.onKey(event);
    }
    return true;
  }
}
