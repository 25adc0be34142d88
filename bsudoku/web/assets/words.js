// The words that a reader sees, in the site's language. Pass literal strings, so that they are
// found for translators, and put the results on the page as text.
import catalogue from "./messages.js";

/** @typedef {Record<string, string | number>} Values */

/** For `Intl` and `toLocaleString`, such as "de". */
export const language = catalogue.language;

/**
 * A number is written as the language does it. Pass a string for one that is a name.
 * @param {string} text
 * @param {Values} values
 */
const fillIn = (text, values) =>
  text.replace(/\{(\w+)\}/g, (whole, name) => values[name]?.toLocaleString(language) ?? whole);

/**
 * @param {string} text
 * @param {Values} values for its `{name}`s
 */
export const _ = (text, values = {}) => fillIn(catalogue.messages[text]?.[0] ?? text, values);

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count which is also the value of `{count}`
 * @param {Values} values
 */
export function plural(one, many, count, values = {}) {
  // From 100 on, languages choose a form by the last two digits.
  const form = catalogue.forms[count < 100 ? count : 100 + (count % 100)];
  const text = catalogue.messages[one]?.[form] ?? (count === 1 ? one : many);
  return fillIn(text, { count, ...values });
}
