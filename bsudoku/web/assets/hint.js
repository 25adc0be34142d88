// A hint gives away a little at a time: the technique, then where to look, then the move.

import { make } from "./page.js";
import { hideIdleCandidates, highlight, markCages, needsCandidates, reasoning } from "./step.js";
import { _, language } from "./words.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Look} Look
 * @typedef {import("./editor.js").Sheet} Sheet
 * @typedef {import("./step.js").Step} Step
 */

const [TECHNIQUE, WHERE, MOVE, STAGES] = [0, 1, 2, 3];
const list = new Intl.ListFormat(language);

/**
 * The houses of a step's pattern, or failing those its cages or its cells.
 * @param {Step} step
 */
function whereToLook(step) {
  const houses = step.houses.filter((house) => house.role !== "cover");
  if (houses.length) {
    const names = [...new Set(houses.map((house) => house.name))];
    return { names, cells: houses.flatMap((house) => house.cells) };
  }
  if (step.cages?.length) {
    const names = step.cages
      .map(({ sum, cells }) => _("the {sum} cage at {cell}", { sum, cell: cells[0] }));
    return { names, cells: step.cages.flatMap((cage) => cage.cells) };
  }
  const pattern = step.marks.filter((mark) => mark.role === "pattern" || mark.role === "pivot");
  const cells = [...new Set((pattern.length ? pattern : [...step.place, ...step.remove])
    .map((mark) => mark.cell))];
  return { names: cells, cells };
}

/** @param {Step} step */
function effectOf(step) {
  if (step.kind === "guess") {
    return _("No technique gets any further, so it takes a guess.");
  }
  return step.place.length ? _("This technique fills a cell from where you are.")
    : _("This technique rules out a candidate from where you are.");
}

export class Hint {
  #told = 0; // stages, through all the steps

  /**
   * @param {Board} board
   * @param {Sheet} basis the sheet that it was asked for
   * @param {Step[]} steps any that remove candidates, then the one that places a symbol
   * @param {string[]} doubtful the cells whose pencil marks they ignore
   */
  constructor(board, basis, steps, doubtful) {
    this.board = board;
    this.basis = basis;
    this.steps = steps;
    this.doubtful = doubtful;
  }

  get #index() {
    return Math.floor(this.#told / STAGES);
  }

  get #stage() {
    return this.#told % STAGES;
  }

  get step() {
    return this.steps[this.#index];
  }

  get isAtStart() {
    return this.#told === 0;
  }

  /** The candidates that it has been seen to rule out. */
  get removals() {
    const shown = this.steps.slice(0, this.#index + Number(this.#stage === MOVE));
    return shown.flatMap((step) => step.remove);
  }

  /** @param {Sheet} sheet */
  canApply(sheet) {
    return this.appliedTo(sheet).some((marks, index) => marks !== sheet.notes[index]);
  }

  /** Whether it shows the move of a step, and another follows. */
  get endsStep() {
    return this.#stage === MOVE && this.#index < this.steps.length - 1;
  }

  /**
   * @param {1 | -1} stages
   * @returns {boolean} false if there is nothing more that way
   */
  go(stages) {
    const told = this.#told + stages;
    const exists = told >= 0 && told < this.steps.length * STAGES;
    this.#told = exists ? told : this.#told;
    return exists;
  }

  /**
   * Whether the player has made its move.
   * @param {Sheet} sheet
   */
  isSpent({ values }) {
    return this.steps.flatMap((step) => step.place)
      .some(({ cell, value }) => values[this.board.indexOf(cell)] === value);
  }

  /** What its button does next. */
  get offer() {
    if (this.#stage === MOVE) {
      return this.step.place.length ? _("Fill it in") : _("What next?");
    }
    return this.#stage === TECHNIQUE ? _("Where?") : _("Show the move");
  }

  get title() {
    const { title } = this.step;
    const [number, count] = [this.#index + 1, this.steps.length];
    return count > 1 ? _("{title} ({number} of {count})", { title, number, count }) : title;
  }

  /** @param {Sheet} sheet */
  paragraphs(sheet) {
    const { step } = this;
    const paragraphs = (/** @type {(string | null)[]} */ ...texts) =>
      texts.flatMap((text) => (text ? [make("p", text)] : []));
    const told = [
      () => paragraphs(effectOf(step), step.definition, this.#ignoredMarks()),
      () => paragraphs(_("Look at {places}.", { places: list.format(whereToLook(step).names) })),
      () => reasoning(step),
    ][this.#stage]();
    return [...paragraphs(this.#lostEntries(sheet)), ...told];
  }

  /** Whether what it says now may name a box or a region. */
  get namesBox() {
    const spans = (/** @type {string[]} */ names, /** @type {"row" | "column"} */ line) =>
      new Set(names.map((name) => this.board.byName.get(name)?.[line])).size;
    // A row, a column or a diagonal reaches from one side of its grid to the other.
    const isBox = (/** @type {{cells: string[]}} */ { cells }) =>
      Math.max(spans(cells, "row"), spans(cells, "column")) < cells.length;
    const { houses, links } = this.step;
    return this.#stage === MOVE ? links.length > 0 || houses.some(isBox)
      : this.#stage === WHERE && houses.some((house) => house.role !== "cover" && isBox(house));
  }

  #ignoredMarks() {
    const cells = this.isAtStart ? list.format(this.doubtful) : "";
    return cells
      && _("Your pencil marks in {cells} lack the right symbol, so hints ignore them.", { cells });
  }

  /** @param {Sheet} sheet */
  #lostEntries({ values }) {
    const cells = list.format(this.board.cells.flatMap(({ index, name }) =>
      (this.basis.values[index] && this.basis.values[index] !== values[index] ? [name] : [])));
    return cells && _("This hint counts on what you had in {cells} when you asked.", { cells });
  }

  /**
   * Marks that it doubted stay so until the player changes them.
   * @param {Sheet} sheet
   * @param {number} index
   */
  #trusts({ notes }, index) {
    const doubted = this.doubtful.includes(this.board.cells[index].name);
    return notes[index] !== "" && !(doubted && notes[index] === this.basis.notes[index]);
  }

  /**
   * Each cell's candidates as the hint takes them: the player's marks, or else all.
   * @param {Sheet} sheet
   * @param {import("./board.js").Candidate[]} removals
   */
  #candidates(sheet, removals) {
    const { values, notes } = sheet;
    const candidates = this.board.candidates(values).map((symbols, index) => {
      const trusted = this.#trusts(sheet, index);
      return new Set([...symbols].filter((symbol) => !trusted || notes[index].includes(symbol)));
    });
    removals.forEach(({ cell, value }) => candidates[this.board.indexOf(cell)].delete(value));
    return candidates;
  }

  /**
   * The player's marks with its removals made. A cell without marks gets the candidates left.
   * @param {Sheet} sheet
   */
  appliedTo(sheet) {
    const candidates = this.#candidates(sheet, this.removals);
    const notes = [...sheet.notes];
    for (const { cell, value } of this.removals) {
      const index = this.board.indexOf(cell);
      notes[index] = this.#trusts(sheet, index) ? notes[index].replace(value, "")
        : [...candidates[index]].join("");
    }
    return notes;
  }

  /**
   * Marks the board, and gives the links to draw.
   * @param {Sheet} sheet
   * @param {Look[]} looks
   */
  mark(sheet, looks) {
    const { board, step } = this;
    if (this.#stage === TECHNIQUE) {
      return [];
    }
    const own = looks.map((look) => new Map(look.notes));
    if (this.steps.some(needsCandidates)) {
      const earlier = this.steps.slice(0, this.#index).flatMap((each) => each.remove);
      this.#candidates(sheet, earlier).forEach((symbols, index) => {
        looks[index].notes = new Map([...symbols].map((symbol) => [symbol, ""]));
      });
    }
    if (this.#stage === WHERE) {
      markCages(board, looks, step);
      whereToLook(step).cells.forEach((cell) => looks[board.indexOf(cell)].classes.push("house"));
    } else {
      highlight(board, looks, step);
    }
    hideIdleCandidates(board, looks);
    looks.forEach((look, index) => {
      look.notes = look.notes.size ? look.notes : own[index];
    });
    return this.#stage === MOVE ? step.links : [];
  }
}
