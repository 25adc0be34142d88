// The player in a frame. A publisher's page always asks for the same kind, so the frame remembers
// which puzzle of that kind the reader has.

import { address, button, find } from "./page.js";
import { Slot, watchStorage } from "./storage.js";
import "./take.js";

const { kind, id, lost } = find("main", HTMLElement).dataset;
const current = new Slot(`bsudoku-embed ${address("").pathname} ${kind}`);

function resume() {
  const number = current.load();
  if (Number.isInteger(number)) {
    location.replace(address(`embed?${kind}&id=${number}`));
  }
}

/** Moves what has no room beside the board into the dialog. */
function fillMenu() {
  const menu = find("#menu", HTMLDialogElement);
  find("#game", HTMLElement).append(menu); // where print.css looks for "With my entries"
  find(".buttons", HTMLElement, menu).prepend(button("restart"));
  menu.append(...document.querySelectorAll(".printing, .help > p"));
  button("restart").className = "";
  button("restart").addEventListener("click", () => menu.close());
  button("more").onclick = () => menu.showModal();
  menu.onclose = () => find("td[tabindex='0']", HTMLElement).focus({ preventScroll: true });
}

if (id) {
  fillMenu();
}
if (kind && id) {
  current.save(Number(id));
} else if (lost !== undefined) {
  if (String(current.load()) === new URLSearchParams(location.search).get("id")) {
    current.save(null);
  }
} else if (document.querySelector(".pattern")) {
  resume();
  watchStorage(resume);
}
