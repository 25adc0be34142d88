// Steps forward and back through an explanation.

import { find, isForField, make } from "./page.js";
import { hideIdleCandidates, highlight, placedClass, reasoning } from "./step.js";
import { _ } from "./words.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Look} Look
 * @typedef {import("./step.js").Step} Step
 */

/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };

const MARGIN = 8; // pixels

/**
 * The steps that still count before step `index`, or for a backtrack before its guess.
 * @param {Step[]} steps
 * @param {number} index
 */
function inForce(steps, index) {
  /** @type {Step[]} */
  const kept = [];
  steps.slice(0, index + 1).forEach((step, number) => {
    while (step.kind === "backtrack" && (kept.at(-1)?.depth ?? 0) > step.depth) {
      kept.pop();
    }
    if (number < index) {
      kept.push(step);
    }
  });
  return kept;
}

export class Walk {
  /**
   * @param {Board} board
   * @param {string[]} givens
   * @param {HTMLElement} element what steps.html rendered
   * @param {() => void} moved the reader has, to another step
   */
  constructor(board, givens, element, moved) {
    this.moved = moved;
    this.board = board;
    this.givens = givens;
    this.element = element;
    /** @type {Step[]} */
    this.steps = JSON.parse(element.dataset.steps || "[]");
    this.index = 0; // one past the last step shows where they end
    this.history = find(".history", HTMLElement, element);
    this.history.classList.add("live");
    this.history.querySelectorAll("li").forEach((item, index) => {
      item.onclick = () => this.#moveTo(index);
    });
    for (const control of element.querySelectorAll("button")) {
      control.onclick = () => this.#go(control.dataset.go);
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (KEYS[event.key] && !isForField(event) && !event.altKey && !event.metaKey) {
      event.preventDefault();
      this.#go(KEYS[event.key]);
    }
  }

  /** @param {string} where */
  #go(where = "") {
    /** @type {Record<string, number>} */
    const targets = { first: 0, back: this.index - 1, next: this.index + 1, last: Infinity };
    this.#moveTo(targets[where]);
  }

  /** @param {number} index */
  #moveTo(index) {
    this.show(index);
    this.bringIntoView();
    this.moved();
  }

  /**
   * Scrolls so that the board, the buttons and the step's words show together. solver.css holds the
   * board at the top. It goes all the way at once, so that the buttons then stay under the finger.
   */
  bringIntoView() {
    const { figure } = this.board;
    const [board, walk, words] = [figure, this.element, find(".step", HTMLElement, this.element)]
      .map((element) => element.getBoundingClientRect());
    const room = walk.top - MARGIN - (walk.left < board.right ? board.height : 0);
    if (room < 0 || Math.max(board.bottom, words.bottom) > innerHeight) {
      scrollBy(0, room);
    }
  }

  /**
   * @param {boolean} full whether every cell is filled
   * @returns {[string, string]} a title and a sentence
   */
  #ending(full) {
    const { verdict } = this.element.dataset;
    if (verdict === "none" && this.steps.at(-1)?.kind === "contradiction"
      && this.steps.at(-1)?.depth === 0) {
      return [_("No solution"), _("The clues lead to a contradiction.")];
    }
    if (!full) {
      return [_("No more steps"), _("This is as far as they go.")];
    }
    return verdict === "multiple"
      ? [_("One of several solutions"),
        _("Every cell is filled, but other ways fit the clues too.")]
      : [_("Solved"), _("Every cell is filled.")];
  }

  /** @returns {Look[]} */
  #position() {
    const { board } = this;
    const steps = inForce(this.steps, this.index);
    const values = [...this.givens];
    /** @type {string[][]} */
    const classes = values.map((value) => (value ? ["given"] : []));
    for (const step of steps) {
      for (const { cell, value } of step.place) {
        values[board.indexOf(cell)] = value;
        classes[board.indexOf(cell)] = [placedClass(step)];
      }
    }
    const candidates = board.candidates(values);
    for (const { cell, value } of steps.flatMap((step) => step.remove)) {
      candidates[board.indexOf(cell)].delete(value);
    }
    return values.map((value, index) => ({
      value,
      classes: classes[index],
      notes: new Map([...candidates[index]].map((symbol) => [symbol, ""])),
    }));
  }

  /** @param {number} index */
  show(index) {
    this.index = Math.max(0, Math.min(index, this.steps.length));
    const step = this.steps.at(this.index);
    const looks = this.#position();
    if (step) {
      highlight(this.board, looks, step);
    }
    hideIdleCandidates(this.board, looks);
    this.board.draw(looks, step?.links);
    this.board.reveal();

    const [title, words] = this.#ending(looks.every((look) => look.value));
    const place = { number: this.index + 1, total: this.steps.length };
    find(".step", HTMLElement, this.element).replaceChildren(
      make("span", step ? _("Step {number} of {total}", place) : _("The end"), "quiet"),
      make("b", step?.title ?? title),
      ...(step ? reasoning(step) : [words]));
    this.history.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.history.children[this.index];
    if (item instanceof HTMLElement) {
      item.setAttribute("aria-current", "step");
      this.history.scrollTop = item.offsetTop - (this.history.clientHeight - item.offsetHeight) / 2;
    }
  }
}
