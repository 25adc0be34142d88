// A game's sheets as they are saved: the present one whole, and those of Undo and Redo as changes.

/**
 * @typedef {import("./editor.js").Sheet} Sheet
 * @typedef {{sheet: Sheet, past: Sheet[], future: Sheet[]}} History
 * @typedef {{givens: string[], symbols?: string[]}} Puzzle
 * @typedef {{attempt: number, cells: string[]}} Packed a cell is its symbol, or "." and its marks
 */

const STEPS_KEPT = 200;

/**
 * @param {Sheet} sheet
 * @returns {Packed}
 */
const packSheet = ({ values, notes, attempt = 0 }) =>
  ({ attempt, cells: values.map((value, index) => value || `.${notes[index]}`) });

/**
 * @param {any} packed
 * @param {Puzzle} puzzle
 * @returns {Sheet | null} null unless it is a sheet of this puzzle
 */
function unpackSheet(packed, { givens, symbols }) {
  const symbol = symbols ? `[${symbols.join("")}]` : "\\w";
  const form = new RegExp(`^(${symbol}|\\.${symbol}*)$`);
  /** @type {string[]} */
  const cells = Array.isArray(packed?.cells) ? packed.cells : [];
  const fits = cells.length === givens.length && Number.isInteger(packed?.attempt)
    && cells.every((cell, index) => typeof cell === "string" && form.test(cell)
      && (!givens[index] || cell === givens[index]));
  return fits ? {
    values: cells.map((cell) => (cell[0] === "." ? "" : cell)),
    notes: cells.map((cell) => cell.slice(1)),
    attempt: packed.attempt,
  } : null;
}

/**
 * @param {Packed} present
 * @param {Packed[]} stack with the nearest to the present last
 */
function changesFrom(present, stack) {
  return [...stack].reverse().map(({ attempt, cells }, place, nearestFirst) => {
    const neighbour = nearestFirst[place - 1] ?? present;
    const changed = [...cells.entries()].filter(([index, cell]) => cell !== neighbour.cells[index]);
    return { attempt, cells: Object.fromEntries(changed) };
  });
}

/**
 * The stack again, as far as its changes can be read.
 * @param {Packed} present
 * @param {any} changes
 * @param {Puzzle} puzzle
 */
function stackFrom(present, changes, puzzle) {
  const stack = [];
  let { cells } = present;
  for (const change of Array.isArray(changes) ? changes : []) {
    const next = cells.map((cell, index) => change?.cells?.[index] ?? cell);
    const sheet = unpackSheet({ attempt: change?.attempt, cells: next }, puzzle);
    if (!sheet) {
      break;
    }
    stack.unshift(sheet);
    cells = next;
  }
  return stack;
}

/** @param {History} history */
export function packHistory({ sheet, past, future }) {
  const present = packSheet(sheet);
  const changes = (/** @type {Sheet[]} */ stack) =>
    changesFrom(present, stack.slice(-STEPS_KEPT).map(packSheet));
  return { sheet: present, past: changes(past), future: changes(future) };
}

/**
 * @param {any} saved
 * @param {Puzzle} puzzle
 * @returns {History | null}
 */
export function unpackHistory(saved, puzzle) {
  const sheet = unpackSheet(saved?.sheet, puzzle);
  return sheet && {
    sheet,
    past: stackFrom(saved.sheet, saved.past, puzzle),
    future: stackFrom(saved.sheet, saved.future, puzzle),
  };
}

/**
 * Release 1.0.0 saved every sheet whole, and nothing for Redo.
 * @param {any} saved
 * @param {Puzzle} puzzle
 * @returns {History | null}
 */
export function unpackOldHistory(saved, puzzle) {
  const read = (/** @type {any} */ old) => (Array.isArray(old?.values) && Array.isArray(old.notes)
    ? unpackSheet(packSheet(old), puzzle) : null);
  const sheet = read(saved?.sheet);
  /** @type {unknown[]} */
  const past = Array.isArray(saved?.past) ? saved.past : [];
  return sheet && { sheet, past: past.flatMap((old) => read(old) ?? []), future: [] };
}
