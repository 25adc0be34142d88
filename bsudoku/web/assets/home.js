// The front page: the choice of a new puzzle, and the reader's own games.

import "./choose.js";
import { formatTime } from "./clock.js";
import { address, button, find, make } from "./page.js";
import { isClockKey, listGames } from "./progress.js";
import { watchStorage } from "./storage.js";
import { _, plural } from "./words.js";

/** @typedef {import("./progress.js").SavedGame} SavedGame */

const SHOWN_AT_FIRST = 3;

const section = find("#games", HTMLElement);
const list = find("ul", HTMLElement, section);
const status = find("[role=status]", HTMLElement, section);

let showAll = false;
/** @type {(() => void)[]} what puts back each game that was removed here */
const removed = [];

/**
 * Release 1.0.0 saved only a game's size, and its name comes when it is next opened.
 * @param {SavedGame} game
 */
function nameOf({ progress, fields }) {
  const { number = "", kind = "" } = progress ?? {};
  return number ? _("No. {number}, {kind}", { number, kind })
    : _("An earlier game, {size}", { size: fields.size.replace(/(\d)x(\d)/g, "$1×$2") });
}

/** @param {SavedGame} game */
function progressOf(game) {
  const empty = (/** @type {string[]} */ values) => values.filter((value) => !value).length;
  const count = empty(game.givens);
  const filled = count - empty(game.progress?.sheet.values ?? game.givens);
  const time = formatTime(game.seconds);
  const words = game.progress?.solved ? _("Solved in {time}", { time })
    : plural("{filled} of {count} cell filled · {time}",
      "{filled} of {count} cells filled · {time}", count, { filled, time });
  const bar = Object.assign(document.createElement("progress"), { max: count, value: filled });
  bar.setAttribute("aria-hidden", "true");
  return [make("span", words, "quiet"), bar];
}

/** @param {SavedGame} game */
function item(game) {
  const name = nameOf(game);
  const link = make("a", "");
  const day = game.progress?.day ? [make("span", game.progress.day, "quiet")] : [];
  link.setAttribute("href", address(`ui/game?${new URLSearchParams(game.fields)}`).href);
  link.append(make("b", name), ...day, ...progressOf(game));

  const remove = make("button", "×", "plain");
  remove.title = _("Remove {game}", { game: name });
  remove.setAttribute("aria-label", remove.title);
  remove.onclick = (event) => {
    // A double click's first half moves the next game under the pointer.
    if (event.detail < 2) {
      removed.push(game.remove());
      draw(_("Removed: {game}.", { game: name }));
    }
    button("games-undo").focus();
  };
  const element = make("li", "", game.isFinished ? "finished" : "");
  element.append(link, remove);
  return element;
}

function draw(message = "") {
  const games = listGames();
  const shown = showAll ? games : games.slice(0, SHOWN_AT_FIRST);
  const items = shown.map(item);
  // Left alone if it is the same, so that the keyboard keeps its place.
  if (items.length !== list.children.length
    || items.some((element, place) => !element.isEqualNode(list.children[place]))) {
    list.replaceChildren(...items);
  }
  section.hidden = games.length + removed.length === 0;
  status.textContent = message;
  button("games-undo").hidden = removed.length === 0;
  button("games-all").hidden = shown.length === games.length;
  button("games-all").textContent = plural("Show {count} more game", "Show {count} more games",
    games.length - shown.length);
}

button("games-all").onclick = () => {
  showAll = true;
  draw();
  list.children[SHOWN_AT_FIRST]?.querySelector("a")?.focus();
};
button("games-undo").onclick = () => {
  removed.pop()?.();
  draw(_("The game is back."));
  if (removed.length === 0) {
    list.querySelector("a")?.focus();
  }
};
watchStorage((key) => isClockKey(key) || draw());
draw();
