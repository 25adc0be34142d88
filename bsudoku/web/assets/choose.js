// The forms that choose a puzzle to play, and the picture beside them.

import { ask, find, fragment } from "./page.js";
import { chosenRows, showSupply } from "./stock.js";
import "./take.js";
import { _ } from "./words.js";

let latestPattern = 0;

/**
 * @param {HTMLFormElement} form
 * @param {import("./stock.js").Row[]} rows those that it has chosen
 */
async function showPattern(form, rows) {
  const request = ++latestPattern;
  const data = new FormData(form);
  data.set("size", rows.at(0)?.size ?? ""); // a tier's form has no such field
  const query = new URLSearchParams(
    ["size", "level", "symmetry"].map((field) => [field, String(data.get(field) ?? "")]));
  // It is only a picture, so the old one may stay if this fails.
  const pattern = await ask(`ui/pattern?${query}`).then(fragment, () => null);
  if (pattern && request === latestPattern) {
    find("#pattern", HTMLElement).replaceChildren(pattern);
  }
}

/** @param {HTMLFormElement} form */
function update(form) {
  const rows = chosenRows(form);
  showSupply(form, rows, _("All of this kind have been seen, so the least recent comes first."));
  return rows;
}

for (const form of [...document.forms].filter((each) => each.dataset.stock)) {
  window.addEventListener("pageshow", () => {
    const rows = update(form);
    // The page comes with no picture of a killer or a jigsaw, which takes work to make.
    const shown = document.querySelector("#pattern .board")?.getAttribute("data-size");
    if (shown && rows.at(0)?.tier && rows[0].size !== shown) {
      showPattern(form, rows);
    }
  });
  form.addEventListener("change", () => {
    const rows = update(form);
    if (document.querySelector("#pattern")) {
      showPattern(form, rows);
    }
  });
}
