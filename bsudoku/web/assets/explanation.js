// The explanation page.

import { Board } from "./board.js";
import { find } from "./page.js";
import { Walk } from "./walk.js";

const board = new Board(find(".board", HTMLElement));
const walk = new Walk(board, board.givens, find("#walk", HTMLElement));
document.addEventListener("keydown", (event) => walk.onKey(event));
walk.show(0);
