// Keeps a form of tier, or of size, level and symmetry, to the combinations that are in stock.

import { plural } from "./words.js";

/**
 * A kind or a tier that is in stock.
 * @typedef {{tier?: string, size: string, level?: string, symmetry?: string, total: number,
 *            unshown: number}} Row
 */

/**
 * Disables the options of one field that no row has, and gives the rows of the chosen one.
 * @param {HTMLFormElement} form
 * @param {"tier" | "size" | "level" | "symmetry"} field
 * @param {Row[]} rows
 */
function narrow(form, field, rows) {
  const options = [...form.querySelectorAll("input")].filter((input) => input.name === field);
  for (const option of options) {
    option.disabled = option.value !== "" && !rows.some((row) => row[field] === option.value);
  }
  const open = options.filter((option) => !option.disabled);
  // No size is chosen only where all are variants, which a reader must ask for.
  const chosen = open.find((option) => option.checked) ?? (field === "size" ? null : open.at(0));
  if (chosen) {
    chosen.checked = true;
  }
  return rows.filter((row) => !chosen?.value || row[field] === chosen.value);
}

/**
 * @param {Row[]} rows
 * @param {"total" | "unshown"} key
 */
export const countOf = (rows, key) => rows.reduce((sum, row) => sum + row[key], 0);

/**
 * Disables what is out of stock, and gives the rows of what is chosen.
 * @param {HTMLFormElement} form
 */
export function chosenRows(form) {
  /** @type {Row[]} */
  const stock = JSON.parse(form.dataset.stock ?? "");
  const tiers = narrow(form, "tier", stock);
  return narrow(form, "symmetry", narrow(form, "level", narrow(form, "size", tiers)));
}

/**
 * Says under the form's button how many of the rows' puzzles are new.
 * @param {HTMLFormElement} form
 * @param {Row[]} rows
 * @param {string} ifNone
 */
export function showSupply(form, rows, ifNone) {
  const count = countOf(rows, "unshown");
  const capped = rows.some((row) => row.unshown >= Number(form.dataset.cap));
  const supply = capped
    ? plural("At least {count} unseen puzzle of this kind",
      "At least {count} unseen puzzles of this kind", count)
    : plural("{count} unseen puzzle of this kind", "{count} unseen puzzles of this kind", count);
  form.querySelector(".submit [role=status]")?.replaceChildren(count ? supply : ifNone);
}
