// The explanation page.

import { keepAddress, keptNumber } from "./address.js";
import { Board } from "./board.js";
import { find } from "./page.js";
import { Walk } from "./walk.js";

const board = new Board(find(".board", HTMLElement));
const walk = new Walk(board, board.givens, find("#walk", HTMLElement),
  () => keepAddress(`#step=${walk.index + 1}`));

function resume() {
  const step = keptNumber("step");
  walk.show(step ? step - 1 : walk.index);
  if (step) {
    walk.bringIntoView();
  }
}

document.addEventListener("keydown", (event) => walk.onKey(event));
window.addEventListener("hashchange", resume);
resume();
