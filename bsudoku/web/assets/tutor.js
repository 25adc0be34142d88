// The help that a player asks for: hints, a check of the entries, and all the candidates.

import { setText } from "./attention.js";
import { toLine } from "./board.js";
import { Hint } from "./hint.js";
import { fillCandidates } from "./marks.js";
import { abandon, ask, attempt, button, find, make, say } from "./page.js";
import { _, plural } from "./words.js";

/**
 * @typedef {import("./board.js").Look} Look
 * @typedef {import("./editor.js").Editor} Editor
 */

const MOST_NAMED = 8;

/**
 * A line that explains the names in a message, by the first cell that it names.
 * @param {HTMLElement[]} paragraphs
 * @param {boolean} namesBox
 */
function explainNames(paragraphs, namesBox) {
  const text = paragraphs.map((paragraph) => paragraph.textContent).join(" ");
  const [cell, row = "", column = ""] = /r(\d+)c(\d+)/.exec(text) ?? [];
  const sentences = [
    cell && _("{cell} is the cell in row {row}, column {column}.", { cell, row, column }),
    namesBox && find("#numbering", HTMLElement).textContent?.trim(),
  ].filter(Boolean);
  return sentences.length ? [make("p", sentences.join(" "), "definition")] : [];
}

export class Tutor {
  /** @type {Hint | null} */
  #hint = null;
  /** @type {number[]} the cells that have been shown to be wrong */
  #exposed = [];
  #wanted = false; // a hint is on its way, and has not been called off
  #said = ""; // so that a screen reader does not hear the hint again after each edit

  /**
   * @param {Editor} editor
   * @param {string[]} solution
   * @param {() => void} draw
   */
  constructor(editor, solution, draw) {
    this.editor = editor;
    this.board = editor.board;
    this.solution = solution;
    this.draw = draw;
    button("hint").onclick = () => (this.#hint ? this.#advance() : attempt(() => this.#begin()));
    button("hint-back").onclick = () => this.#hint?.go(-1) && this.#show();
    button("hint-apply").onclick = () => this.#apply();
    button("hint-close").onclick = () => this.dismiss();
    button("check").onclick = () => this.#check();
    button("candidates").onclick = () => this.#fillCandidates();
  }

  get isHinting() {
    return this.#hint !== null && !this.editor.frozen;
  }

  /** Whether the message speaks of cells that are marked on the board. */
  get isPointing() {
    return this.isHinting || this.#exposed.length > 0;
  }

  #wrongCells() {
    return this.editor.sheet.values
      .flatMap((value, index) => (value && value !== this.solution[index] ? [index] : []));
  }

  stopWaiting() {
    if (this.#wanted) {
      this.#wanted = false;
      abandon();
    }
  }

  close() {
    this.stopWaiting();
    this.#hint = null;
    this.#said = "";
  }

  /** Closes the hint because the player says so. */
  dismiss() {
    if (this.isHinting || this.#wanted) {
      this.close();
      say();
      this.draw();
    }
  }

  /**
   * Drops what the sheet has made pointless.
   * @returns {boolean} whether a hint stays, and has the message box
   */
  follow() {
    const wrong = this.#wrongCells();
    this.#exposed = this.#exposed.filter((index) => wrong.includes(index));
    if (this.#hint?.isSpent(this.editor.sheet)) {
      this.close();
    }
    this.#tell();
    return this.isHinting;
  }

  #tell() {
    if (!this.#hint || !this.isHinting) {
      this.#said = "";
      return;
    }
    const { title, namesBox } = this.#hint;
    const paragraphs = this.#hint.paragraphs(this.editor.sheet);
    const words = title + paragraphs.map((paragraph) => paragraph.textContent).join();
    if (words !== this.#said) {
      this.#said = words;
      say([...paragraphs, ...explainNames(paragraphs, namesBox)], { title });
    }
  }

  #show() {
    this.#tell();
    this.draw();
    this.board.reveal();
  }

  async #fetch() {
    const { board, editor: { sheet } } = this;
    const position = {
      size: board.size,
      puzzle: toLine(board.givens),
      layout: board.layout || undefined,
      entries: toLine(sheet.values),
      candidates: sheet.notes,
    };
    const { steps, doubtful } = await (await ask("api/v1/hint", JSON.stringify(position))).json();
    if (!steps.length) {
      throw new Error(_("No hint could be found in time."));
    }
    return new Hint(board, sheet, steps, doubtful);
  }

  // The player may write on while it waits, and even make the move that it brings.
  async #begin() {
    this.#wanted = true;
    try {
      while (this.#wanted && !this.#hint && !this.#exposeMistakes()) {
        const hint = await this.#fetch();
        this.#hint = this.#wanted && !hint.isSpent(this.editor.sheet) ? hint : null;
      }
    } finally {
      this.#wanted = false;
    }
    this.#show();
  }

  #advance() {
    const hint = this.#hint;
    if (!hint || hint.go(1)) {
      this.#show();
      return;
    }
    this.dismiss();
    for (const { cell, value } of hint.step.place) {
      const left = this.editor.selected.element;
      this.editor.select(this.board.indexOf(cell));
      if (document.activeElement === left) { // else a click on it would select nothing
        this.editor.selected.element.focus({ preventScroll: true });
      }
      this.editor.write(value, false);
      const { row, column } = this.editor.selected;
      if (this.editor.sheet.values.includes("")) { // else the game has more to say
        say(_("{symbol} is filled in at row {row}, column {column}.",
          { symbol: value, row: row + 1, column: column + 1 }));
      }
    }
  }

  #apply() {
    const { sheet } = this.editor;
    this.editor.replace({ ...sheet, notes: this.#hint?.appliedTo(sheet) ?? sheet.notes });
    if (this.#hint?.endsStep) {
      this.#advance();
    }
  }

  /** @returns {boolean} whether any entry is wrong */
  #exposeMistakes() {
    this.#exposed = this.#wrongCells();
    const count = this.#exposed.length;
    if (count) {
      const cells = this.#exposed.slice(0, MOST_NAMED)
        .map((index) => this.board.cells[index].name).join(", ");
      const text = [make("p", count > MOST_NAMED
        ? _("Struck through on the board: {cells} and more.", { cells })
        : _("Struck through on the board: {cells}.", { cells }))];
      const title = plural("{count} entry is wrong", "{count} entries are wrong", count);
      say([...text, ...explainNames(text, false)], { title, tone: "bad" });
    }
    return count > 0;
  }

  #check() {
    if (!this.#exposeMistakes()) {
      const left = this.editor.sheet.values.filter((value) => !value).length;
      say(plural("{count} cell to go.", "{count} cells to go.", left),
        { title: _("No mistakes so far"), tone: "good" });
    }
    this.#show();
  }

  #fillCandidates() {
    const { sheet } = this.editor;
    const { notes, kept } = fillCandidates(this.board, sheet);
    this.editor.replace({ ...sheet, notes });
    say(kept ? _("Cells that you had marked are as you left them. Press again to fill those too.")
      : _("Every empty cell shows its candidates."));
  }

  /**
   * Marks the board, and gives the links to draw.
   * @param {Look[]} looks
   */
  mark(looks) {
    const links = this.isHinting ? this.#hint?.mark(this.editor.sheet, looks) : [];
    this.#exposed.forEach((index) => looks[index].classes.push("wrong"));
    return links;
  }

  drawButtons() {
    const hint = this.isHinting ? this.#hint : null;
    setText("#hint", hint?.offer ?? _("Hint"));
    for (const id of ["hint", "check", "candidates"]) {
      button(id).disabled = this.editor.frozen;
    }
    button("check").hidden = button("candidates").hidden = hint !== null;
    button("hint-apply").hidden = button("hint-back").hidden = button("hint-close").hidden = !hint;
    button("hint-apply").disabled = !hint?.canApply(this.editor.sheet);
    button("hint-back").disabled = hint?.isAtStart ?? true;
  }
}
