// The solver's puzzle as a file, a line or a link.

import { toLine } from "./board.js";
import { address, ask, attempt, button, find, saveFile, say } from "./page.js";
import { _ } from "./words.js";

/** @typedef {import("./editor.js").Editor} Editor */

/**
 * The puzzle, as the server reads it from a form.
 * @param {Editor} editor
 * @param {Record<string, string>} more
 */
export function fieldsOf({ board: { size, layout }, sheet }, more = {}) {
  const puzzle = toLine(sheet.values);
  return new URLSearchParams({ size, puzzle, ...(layout && { layout }), ...more });
}

/**
 * Mail and chat programs cut dots off the end of a link, so its blanks are zeros.
 * @param {Editor} editor
 */
export function queryOf(editor) {
  const { values } = editor.sheet;
  const fields = fieldsOf(editor, { puzzle: values.map((value) => value || "0").join("") });
  if (!values.some(Boolean)) {
    fields.delete("puzzle");
  }
  return `?${fields}`;
}

/**
 * The fields of each link in a text to the solver of any site. Read as free text, such a link would
 * give its clues without their rules.
 * @param {string} text
 */
export function linksIn(text) {
  const queries = [...text.matchAll(/\/solver\/?\?([^\s#"'<>()[\]]+)/g)]
    .map(([, query]) => query.replaceAll("&amp;", "&").replace(/[,;:!?]$/, ""));
  return [...new Set(queries)].map((query) => Object.fromEntries(new URLSearchParams(query)))
    .filter((fields) => fields.size || fields.puzzle);
}

/** @param {URLSearchParams} fields */
async function save(fields) {
  const link = await saveFile(await ask("ui/save", fields));
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say(text, { title: _("Copied"), tone: "good" });
  } catch {
    // Browsers keep the clipboard from pages that are not served over HTTPS.
    say(text, { title: _("Select this and copy it") });
  }
}

/** @param {Editor} editor */
export function offerSharing(editor) {
  const format = find("#format", HTMLSelectElement);
  const solved = find("#with-solution", HTMLInputElement);
  button("save").onclick = () => attempt(() =>
    save(fieldsOf(editor, { format: format.value, solution: String(solved.checked) })));
  format.onchange = () => {
    solved.disabled = !format.selectedOptions[0].hasAttribute("data-holds-solution");
    solved.checked &&= !solved.disabled;
  };
  button("copy-line").onclick = () => {
    const { size, layout } = editor.board;
    const line = toLine(editor.sheet.values);
    copy(size.includes(":") ? `${line} # ${size} ${layout}`.trim() : line);
  };
  button("copy-link").onclick = () => copy(address(`solver${queryOf(editor)}`).href);
}
