// The booklet form: offers only counts that can be met, and tells how a download went.

import { find, saveFile } from "./page.js";
import { chosenRows, countOf, showSupply } from "./stock.js";
import { _, plural } from "./words.js";

const form = find("#order", HTMLFormElement);
const count = find("[name=count]", HTMLInputElement);
const repeats = find("#repeats", HTMLInputElement);
const submit = find(".submit button", HTMLButtonElement);
const outcome = find("#outcome", HTMLElement);

let wanted = count.valueAsNumber; // comes back when a kind with more puzzles is chosen

function update() {
  const rows = chosenRows(form);
  /** @type {Record<string, number>} */
  const bySize = JSON.parse(form.dataset.most ?? "");
  const supply = countOf(rows, repeats.checked ? "total" : "unshown");
  const most = Math.min(supply, ...rows.map((row) => bySize[row.size]));
  count.max = String(most);
  count.valueAsNumber = Math.min(wanted, most || wanted);
  count.disabled = submit.disabled = most === 0;
  find("#most", HTMLElement).textContent = most ? _("at most {most}", { most }) : "";
  showSupply(form, rows, repeats.checked ? _("All of this kind have been seen before.")
    : _("All of this kind have been seen. Choose another, or allow repeats."));
}

/**
 * @param {string} text
 * @param {"good" | "bad" | ""} tone
 */
function tell(text, tone = "") {
  outcome.className = `message ${tone}`;
  outcome.textContent = text;
  outcome.scrollIntoView({ block: "nearest" });
}

/** @param {Response} response */
const pageOf = async (response) =>
  new DOMParser().parseFromString(await response.text(), "text/html");

async function restock() {
  const byLevel = !form.elements.namedItem("tier");
  const page = await fetch(`${form.action}${byLevel ? "?size=9x9" : ""}`)
    .then(pageOf).catch(() => null);
  form.dataset.stock = page?.getElementById("order")?.dataset.stock ?? form.dataset.stock;
  update();
}

/** @param {Response} response */
async function save(response) {
  const link = await saveFile(response);
  const repeated = Number(response.headers.get("X-Repeats"));
  const done = _("Your booklet is {file}.", { file: link.download });
  const warning = plural("{count} of its puzzles has been seen before.",
    "{count} of its puzzles have been seen before.", repeated);
  tell(repeated ? `${done} ${warning}` : done, repeated ? "" : "good");
  // The puzzles are taken, so the file must stay within reach if saving it was cancelled.
  link.textContent = _("Save it again");
  outcome.append(" ", link);
}

async function download() {
  document.querySelector(".notice")?.remove();
  tell(_("Making the booklet…"));
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const body = new URLSearchParams(fields);
  try {
    const response = await fetch(form.action, { method: "POST", body });
    if (response.ok) {
      await save(response);
    } else {
      const reason = (await pageOf(response)).querySelector(".notice, .apology .lede");
      tell(reason?.textContent ?? _("The booklet could not be made. Try again."), "bad");
    }
  } catch {
    tell(_("The site cannot be reached. Check your connection and try again."), "bad");
  }
  await restock();
}

// The second click of a double one, or a held key's repeat, may come after the first booklet has.
submit.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
form.addEventListener("keydown", (event) =>
  event.key === "Enter" && event.repeat && event.preventDefault());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!form.classList.contains("busy")) {
    form.classList.add("busy");
    await download();
    form.classList.remove("busy");
  }
});

form.addEventListener("change", (event) => {
  if (event.target === count) {
    wanted = count.valueAsNumber || wanted;
  } else {
    update();
  }
});
window.addEventListener("pageshow", (event) => {
  wanted = count.valueAsNumber || wanted;
  return event.persisted ? restock() : update();
});
