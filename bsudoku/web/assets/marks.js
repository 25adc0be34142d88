// Pencil marks that the site writes for the player.

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./editor.js").Sheet} Sheet
 */

/**
 * Marks every candidate in the cells that have no marks. The player's own stand for work done, and
 * give way only when there is no other cell to fill.
 * @param {Board} board
 * @param {Sheet} sheet
 * @returns {{notes: string[], kept: boolean}} `kept` if some candidate is still left out
 */
export function fillCandidates(board, { values, notes }) {
  const all = board.candidates(values).map((symbols) => [...symbols].join(""));
  const someUnmarked = all.some((symbols, index) => symbols && !notes[index]);
  const filled = all.map((symbols, index) => (someUnmarked && notes[index]) || symbols);
  const kept = all.some((symbols, index) =>
    [...symbols].some((one) => !filled[index].includes(one)));
  return { notes: filled, kept };
}
