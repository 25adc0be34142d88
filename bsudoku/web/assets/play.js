// Playing a puzzle of the bank.

import { followMessages, keepKeysOnBoard, keepingFocus, setText } from "./attention.js";
import { Board, fromLine, toLine } from "./board.js";
import "./choose.js";
import { formatTime } from "./clock.js";
import { Editor } from "./editor.js";
import { button, find, isForField, say } from "./page.js";
import { SavedGame, forgetOthers } from "./progress.js";
import { watchStorage } from "./storage.js";
import { Tutor } from "./tutor.js";
import { _ } from "./words.js";

const TICK_MS = 250;

const game = find("#game", HTMLElement);
const { id = "", kind = "", day } = game.dataset;
const board = new Board(find(".board", HTMLElement, game));
const solution = fromLine(game.dataset.solution ?? "");
const editor = new Editor(board, { playing: true, changed, draw });
const tutor = new Tutor(editor, solution, draw);
const saved = new SavedGame(`${board.size} ${toLine(board.givens)} ${board.layout}`.trim());
const { clock } = saved;
const printMedia = matchMedia("print");

let paused = false;
let printing = false;
let isSaved = true;
let unnoticed = window !== window.top; // its reader may be busy with the page around it

const isSolved = () => editor.sheet.values.every((value, index) => value === solution[index]);
const attempt = () => editor.sheet.attempt ?? 0;
const time = () => formatTime(clock.seconds(attempt()));
const blankSheet = (number = 0) => ({ ...editor.sheetOf(board.givens), attempt: number });

function drawBoard() {
  const looks = editor.looks(!editor.frozen && !tutor.isHinting);
  if (printing || printMedia.matches) {
    const roleOnly = (/** @type {string} */ name) => name === "given" || name === "entered";
    board.draw(looks.map((look) => ({ ...look, classes: look.classes.filter(roleOnly) })));
  } else if (paused) {
    board.draw(looks.map(() => ({ value: "", classes: ["covered"], notes: new Map() })));
  } else {
    const links = tutor.mark(looks);
    if (tutor.isHinting) {
      looks[editor.selected.index].classes.push("selected");
    }
    board.draw(looks, links);
  }
}

function draw() {
  drawBoard();
  keepingFocus(editor, () => {
    editor.drawButtons();
    tutor.drawButtons();
    const keys = editor.keypad.querySelectorAll("button");
    for (const key of [button("pencil"), button("erase"), ...keys]) {
      key.disabled = editor.frozen;
    }
    button("undo").disabled ||= editor.frozen;
    button("redo").disabled ||= editor.frozen;
    button("pause").hidden = isSolved();
  });
  setText("#pause", paused ? _("Resume") : _("Pause"));
  game.classList.toggle("solved", isSolved());
  game.classList.toggle("paused", paused);
  game.classList.toggle("hinting", tutor.isHinting);
  game.classList.toggle("pointing", tutor.isPointing);
}

function tick() {
  clock.tick(paused || unnoticed || isSolved() || document.hidden ? null : attempt());
  setText("#timer", time());
  setText("#unsaved", isSaved && clock.isSaved ? ""
    : _("This game is not being saved: the browser’s storage is full or blocked."));
}

/** Brings the clock, the hint and the message into line with the game. */
function takeStock() {
  const full = editor.sheet.values.every(Boolean);
  editor.frozen = paused || isSolved();
  tick();
  if (full) {
    tutor.close();
  }
  if (tutor.follow()) {
    return;
  }
  if (isSolved()) {
    say(_("You finished in {time}.", { time: time() }),
      { title: _("Solved. Well done!"), tone: "good" });
  } else if (paused) {
    say(_("Paused."));
  } else {
    say(full ? _("The board is full, but something in it is wrong.") : "");
  }
}

function save() {
  const { sheet, past, future } = editor;
  const names = { number: id, kind, day: day || (saved.progress?.day ?? "") };
  isSaved = saved.save({ sheet, past, future, paused, solved: isSolved(), ...names });
  tick();
}

function changed() {
  takeStock();
  save();
}

/** Takes the game as it is saved. One that is not, or no more, starts afresh. */
function load() {
  const { progress } = saved.load(board.symbols);
  const before = JSON.stringify([editor.sheet, paused]);
  editor.sheet = progress?.sheet ?? blankSheet();
  editor.past = [...progress?.past ?? []];
  editor.future = [...progress?.future ?? []];
  paused = Boolean(progress?.paused) && !isSolved();
  isSaved = true;
  if (!progress) {
    clock.clear();
  }
  if (JSON.stringify([editor.sheet, paused]) !== before) {
    clock.stop();
    takeStock();
  }
  if (saved.isDamaged) {
    say(_("The saved game could not be read, so the board starts afresh."), { tone: "bad" });
  }
  draw();
}

function restart() {
  const sheets = [editor.sheet, ...editor.past, ...editor.future];
  const next = Math.max(...sheets.map((sheet) => sheet.attempt ?? 0)) + 1;
  paused = editor.frozen = false;
  tutor.close();
  // If it has only just been started again, one Undo must still bring the old board back.
  const before = editor.past.at(-1);
  if (before && (before.attempt ?? 0) !== attempt()) {
    editor.sheet = before;
    editor.past.pop();
  }
  clock.set(next, 0);
  editor.replace(blankSheet(next));
  say(_("The board is cleared. Undo brings it back, with its time."));
}

/** @param {boolean} on */
function drawForPrint(on) {
  printing = on;
  drawBoard();
}

button("restart").onclick = restart;
button("pause").onclick = () => {
  paused = !paused;
  tutor.stopWaiting();
  changed();
  draw();
};
button("print").onclick = () => window.print();
window.addEventListener("beforeprint", () => drawForPrint(true));
window.addEventListener("afterprint", () => drawForPrint(false));
printMedia.addEventListener("change", drawBoard);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !isForField(event)) {
    tutor.dismiss();
  }
});

watchStorage(() => saved.hasNews && load());
document.addEventListener("visibilitychange", () => (isSaved || saved.hasNews ? tick() : save()));
window.addEventListener("pagehide", () => clock.tick(null));
for (const type of ["focusin", "click", "keydown"]) {
  window.addEventListener(type, () => {
    unnoticed = false;
  });
}
setInterval(tick, TICK_MS);

if (saved.load().isOld) {
  clock.set(0, saved.seconds);
}
load();
if (saved.progress && (saved.progress.number !== id || saved.progress.kind !== kind)) {
  save(); // with the number and the name that it has here
}
tick();
forgetOthers(saved);
keepKeysOnBoard(game, editor);
followMessages(game);
