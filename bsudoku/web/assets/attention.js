// Keeps the keyboard on the game, and its message and board in view together.
// Only this window is ever scrolled: scrollIntoView would move a page that frames it.

import { button, find } from "./page.js";

/** @typedef {import("./editor.js").Editor} Editor */

const MARGIN = 8; // pixels

/**
 * Leaves alone a text that is right, or a screen reader would say it again.
 * @param {string} selector
 * @param {string} text
 */
export function setText(selector, text) {
  const element = find(selector, HTMLElement);
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * A button that is clicked does not keep the keyboard, so Space still switches the pencil. One that
 * is reached with Tab does.
 * @param {HTMLElement} game
 * @param {Editor} editor
 */
export function keepKeysOnBoard(game, editor) {
  const focusBoard = () => editor.selected.element.focus({ preventScroll: true });
  game.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button, summary")) {
      event.preventDefault();
      focusBoard();
    }
  });
  game.addEventListener("change", ({ target }) => {
    if (target instanceof Element && !target.matches(":focus-visible")) {
      focusBoard();
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === " " && event.target === document.body && !editor.frozen) {
      event.preventDefault();
      button("pencil").click();
    }
  });
}

/**
 * Draws, and finds the keyboard a new place if its button is then gone.
 * @param {Editor} editor
 * @param {() => void} draw
 */
export function keepingFocus(editor, draw) {
  const focused = document.activeElement;
  draw();
  if (focused instanceof HTMLButtonElement && (focused.disabled || focused.hidden)) {
    const hintGoesOn = focused.id.startsWith("hint-") && !focused.hidden;
    (hintGoesOn ? button("hint") : editor.selected.element).focus({ preventScroll: true });
  }
}

/**
 * Scrolls to each new message, but never so far that the buttons above it go under the board, which
 * play.css holds at the top while the message points at it.
 * @param {HTMLElement} game
 */
export function followMessages(game) {
  const message = find("#message", HTMLElement);
  const box = (/** @type {string} */ selector) =>
    find(selector, HTMLElement, game).getBoundingClientRect();
  new MutationObserver(() => {
    if (!message.textContent) {
      return;
    }
    const [figure, aids] = [box(".figure"), box("#aids")];
    const pointing = game.classList.contains("pointing");
    const lowest = Math.max(box("#message").bottom, pointing ? box(".board-frame").bottom : 0);
    const keysAreBelow = aids.left < figure.right && figure.left < aids.right;
    const most = !keysAreBelow ? aids.top - MARGIN
      : pointing ? aids.top - figure.height - MARGIN : game.getBoundingClientRect().top;
    window.scrollBy(0, Math.min(Math.max(lowest + MARGIN - innerHeight, 0), most));
  }).observe(message, { childList: true });
}
