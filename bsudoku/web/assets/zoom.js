// Makes a board's cells larger or smaller. A board that outgrows its frame scrolls in it.

import { find } from "./page.js";

const STEP = 1.4;
const LARGEST = 64; // a cell, in pixels

/**
 * Scrolls a board's frame just enough to show a cell. Unlike scrollIntoView, it moves no page.
 * @param {Element | null} cell
 */
export function scrollToCell(cell) {
  const frame = cell?.closest(".board-frame");
  if (cell && frame) {
    const [inner, outer] = [cell, frame].map((element) => element.getBoundingClientRect());
    const [left, top] = [inner.left - outer.left, inner.top - outer.top];
    frame.scrollBy(Math.min(left, Math.max(0, left + inner.width - frame.clientWidth)),
      Math.min(top, Math.max(0, top + inner.height - frame.clientHeight)));
  }
}

/**
 * Shows the buttons under a board whose cells may be too small for what they hold.
 * @param {HTMLElement} board
 */
export function offerZoom(board) {
  const frame = board.parentElement;
  const isCramped = board.matches(".large, .killer") || Number(board.dataset.side) > 9;
  if (!frame?.parentElement || !isCramped) {
    return;
  }
  const controls = find(".zoom", HTMLElement, frame.parentElement);
  const [smaller, larger] = controls.querySelectorAll("button");
  const cellWidth = () => find("td", HTMLElement, board).getBoundingClientRect().width;

  /** @param {number} factor */
  const zoom = (factor) => {
    const before = cellWidth();
    const middle = {
      x: frame.scrollLeft + frame.clientWidth / 2,
      y: frame.scrollTop + frame.clientHeight / 2,
    };
    board.style.setProperty("--least", `${Math.min(before * factor, LARGEST)}px`);
    const grown = cellWidth() / before;
    frame.scrollTo(middle.x * grown - frame.clientWidth / 2,
      middle.y * grown - frame.clientHeight / 2);
    scrollToCell(board.querySelector(".selected"));
  };
  smaller.onclick = () => zoom(1 / STEP);
  larger.onclick = () => zoom(STEP);
  controls.hidden = false;
}
