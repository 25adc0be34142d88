// The solver page.

import { keepAddress, keptNumber } from "./address.js";
import { Board, fromLine, toLine } from "./board.js";
import { ClueEditor } from "./clues.js";
import { abandon, ask, attempt, bringIntoView, button, find, fragment, make, say }
  from "./page.js";
import { fieldsOf, linksIn, offerSharing, queryOf } from "./sharing.js";
import { Walk } from "./walk.js";
import { _ } from "./words.js";

/**
 * @typedef {object} Marks what a verdict shows on the board
 * @property {string[]} solutions
 * @property {string[]} redundant
 * @property {string[]} blamed the clues that clash, or of which one must go
 * @property {string[]} conflicts the cells where solving fails, or two solutions differ
 */

const GENERATE_TRIES = 4; // where the clues allow few puzzles, the same one may come up again

const select = (/** @type {string} */ id) => find(`#${id}`, HTMLSelectElement);
const input = (/** @type {string} */ id) => find(`#${id}`, HTMLInputElement);
const result = find("#result", HTMLElement);
const dialog = find("#paste-dialog", HTMLDialogElement);

const editor = new ClueEditor(new Board(find(".board", HTMLElement)), { changed, draw });
const hasWork = () => editor.sheet.values.some(Boolean) || editor.board.layout !== "";

/**
 * What a bare line is taken for, on the boards whose size the reader chose.
 * @type {WeakMap<Board, string>}
 */
const picked = new WeakMap();
// A link's puzzle lends its boxes, but not its rules.
picked.set(editor.board, editor.board.size.replace(hasWork() ? /:(x|windoku)$/ : "", ""));

/**
 * The reader's own clues under each generated puzzle, from which Generate starts again.
 * @type {WeakMap<import("./editor.js").Sheet, string>}
 */
const ownClues = new WeakMap();

/** @type {Marks | null} */
let marks = null;
/** @type {Walk | null} */
let walk = null;
let placements = 0; // asked for so far with "Show the next"
let openings = 0; // under way; an edit does not call them off
let shownBoard = editor.board;
let sizeByKeys = false; // then the list of sizes keeps the keyboard, since each arrow picks one

function draw() {
  const { board } = editor;
  editor.frozen = walk !== null;
  find("#editing", HTMLElement).hidden = button("solve").hidden = walk !== null;
  find("#typing", HTMLElement).hidden = walk !== null;
  button("edit").hidden = walk === null;
  find("#relayout", HTMLElement).hidden = !board.layout;
  editor.drawButtons();
  if (walk) {
    walk.show(walk.index);
    return;
  }
  const looks = editor.looks(marks === null);
  if (marks) {
    const view = result.querySelector("input:checked")?.getAttribute("value");
    fromLine(marks.solutions[Number(view)] ?? "").forEach((value, index) => {
      if (!looks[index].value) {
        Object.assign(looks[index], { value, classes: ["entered"] });
      }
    });
    const { redundant, blamed: conflict, conflicts: focus } = marks;
    const selected = [editor.selected.name];
    for (const [name, cells] of Object.entries({ redundant, conflict, focus, selected })) {
      cells.map((cell) => looks[board.indexOf(cell)].classes)
        .forEach((classes) => classes.includes(name) || classes.push(name));
    }
  }
  board.draw(looks);
}

function clearResult() {
  marks = walk = null;
  placements = 0;
  result.replaceChildren();
  say();
}

// So that a reload keeps the clues, the layout and the step.
function remember() {
  const place = walk ? `#step=${walk.index + 1}${placements ? `&next=${placements}` : ""}` : "";
  keepAddress(queryOf(editor) + place);
}

function changed() {
  if (!openings) {
    abandon();
  }
  if (editor.board !== shownBoard) {
    shownBoard = editor.board;
    select("size").value = shownBoard.size;
    input("new-layout").checked = false;
  }
  clearResult();
  remember();
}

function backToEditing() {
  clearResult();
  remember();
  draw();
}

/**
 * @param {Record<string, string>} query a size, and any clues and layout
 * @param {string | Blob} text a puzzle to read instead
 */
async function fetchBoard(query, text = "") {
  const element = await fragment(await ask(`ui/board?${new URLSearchParams(query)}`, text));
  const board = new Board(find(".board", HTMLElement, element));
  return { board, warning: element.dataset.warning };
}

/**
 * @param {string[]} values
 * @param {Board} board
 * @param {string} warning about the text that they were read from
 */
function replaceClues(values, board = editor.board, warning = "") {
  const before = hasWork() && editor.sheet;
  backToEditing();
  editor.load(values, board);
  const undo = before && before !== editor.sheet ? _("Undo brings back your clues.") : "";
  if (warning || undo) {
    say([warning, undo].filter(Boolean).map((text) => make("p", text)),
      { tone: warning ? "bad" : undefined });
  }
}

/**
 * @param {Record<string, string>} query
 * @param {{text?: Blob, note?: string, keepFocus?: boolean}} options `note` is a warning to give
 */
async function open(query, { text, note, keepFocus } = {}) {
  abandon();
  openings += 1;
  await attempt(async () => {
    const { board, warning } = await fetchBoard(query, text);
    replaceClues(board.givens, board, warning || note);
    if (!keepFocus) {
      editor.selected.element.focus({ preventScroll: true });
    }
    picked.set(editor.board, board.size === query.size && !query.puzzle ? board.size : "");
  });
  openings -= 1;
  if (!openings) {
    select("size").value = editor.board.size;
  }
}

/** @param {string | Blob} source */
async function read(source) {
  // Only the first puzzle is read, and the server takes no more than this.
  const text = new Blob([source]).slice(0, 256 * 1024);
  const words = typeof source === "string" ? source : await text.text();
  const [link, another] = linksIn(words);
  if (link) {
    open(link, { note: another && _("Only the first link was read.") });
  } else if (words.trim()) {
    open({ size: picked.get(editor.board) ?? "" }, { text });
  } else {
    say(_("There is nothing in that to read."), { tone: "bad" });
  }
}

/**
 * Puts the server's answer in the panel, unless the clues changed while it was coming.
 * @param {string} path
 * @param {Record<string, string>} more
 */
async function fetchResult(path, more = {}) {
  const asked = editor.sheet;
  const element = await fragment(await ask(path, fieldsOf(editor, more)));
  if (editor.sheet !== asked) {
    return null;
  }
  clearResult();
  result.append(element);
  result.focus({ preventScroll: true });
  return element;
}

/** @param {HTMLElement} element what verdict.html rendered */
function showVerdict(element) {
  marks = JSON.parse(element.dataset.marks ?? "");
  draw();
  bringIntoView(element);
}

async function solve() {
  const element = await fetchResult("ui/verdict");
  if (element) {
    showVerdict(element);
  }
}

/**
 * @param {number} wanted placements, or 0 for the whole history
 * @param {number} first the step to show
 */
async function explain(wanted, first) {
  const total = Math.min(wanted, editor.board.cells.length);
  const element = await fetchResult("ui/steps", total ? { steps: String(total) } : {});
  if (element?.matches(".verdict")) { // clues that clash have no steps
    showVerdict(element);
  } else if (element) {
    placements = total;
    walk = new Walk(editor.board, editor.sheet.values, element, remember);
    walk.index = first;
    draw();
    walk.bringIntoView();
  }
  remember();
}

async function generate() {
  const { board, sheet } = editor;
  const shown = toLine(sheet.values);
  const afresh = board.layout !== "" && input("new-layout").checked;
  const own = afresh ? "" : ownClues.get(sheet) ?? shown;
  const asked = fieldsOf(editor, {
    level: select("level").value,
    symmetry: select("symmetry").value,
    puzzle: own,
    layout: afresh ? "" : board.layout,
  });
  for (let tries = 0; tries < GENERATE_TRIES; tries += 1) {
    const { puzzle, layout } = await (await ask("ui/generate", asked)).json();
    const relaid = layout !== board.layout;
    if (relaid || puzzle !== shown) {
      const next = relaid ? (await fetchBoard({ size: board.size, layout })).board : board;
      replaceClues(fromLine(puzzle), next);
      ownClues.set(editor.sheet, own);
      input("new-layout").checked = relaid; // so that the next one differs as much
      bringIntoView(editor.board.element);
      say(_("Generate again for another, or Undo to go back."),
        { title: _("Here is a new puzzle with one solution"), tone: "good" });
      return;
    }
    if (puzzle === own) {
      break;
    }
  }
  backToEditing();
  say(own === shown
    ? _("This is such a puzzle already, with one solution, so no clue was added.")
    : _("Only this same puzzle turned up again. Try another level or symmetry, or fewer clues."),
  { title: _("Nothing has changed") });
}

select("size").onchange = () => open({ size: select("size").value }, { keepFocus: sizeByKeys });
select("size").onpointerdown = () => {
  sizeByKeys = false;
};
select("size").onkeydown = (event) => {
  sizeByKeys = true;
  if ((event.ctrlKey || event.metaKey) && editor.onKey(event)) {
    event.preventDefault();
  }
};
button("clear").onclick = () => replaceClues(editor.board.cells.map(() => ""));
button("paste").onclick = () => {
  dialog.returnValue = "";
  dialog.showModal();
  find("#text", HTMLTextAreaElement).select();
};
dialog.onclose = () => {
  if (dialog.returnValue === "load") {
    read(find("#text", HTMLTextAreaElement).value);
  }
};
button("open").onclick = () => input("file").click();
input("file").onchange = () => {
  [...input("file").files ?? []].forEach(read);
  input("file").value = "";
};
document.onpaste = (event) => {
  if (!dialog.open && document.activeElement !== input("count")) {
    read(event.clipboardData?.getData("text") ?? "");
  }
};
document.addEventListener("keydown", (event) => walk?.onKey(event));

button("solve").onclick = () => attempt(solve);
button("explain").onclick = () => attempt(() => explain(0, 0));
button("next").onclick = () => {
  if (input("count").reportValidity()) {
    const first = placements ? walk?.steps.length ?? 0 : 0;
    attempt(() => explain(placements + input("count").valueAsNumber, first));
  }
};
button("edit").onclick = () => {
  backToEditing();
  editor.selected.element.focus();
};
result.onchange = draw;
button("generate").onclick = () => attempt(generate);
offerSharing(editor);

function resume() {
  if (keptNumber("step")) {
    attempt(() => explain(keptNumber("next"), keptNumber("step") - 1));
  }
}
window.addEventListener("hashchange", resume);

select("size").value = editor.board.size;
draw();
resume();
if (!keptNumber("step")) {
  remember(); // an old link becomes one that is safe to pass on
  say(find("#board", HTMLElement).dataset.warning);
}
