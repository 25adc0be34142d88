// What every script needs: finding elements, talking to the server, and telling the reader.

import { _ } from "./words.js";

const PATIENCE_SECONDS = 3; // before the reader is told that the wait goes on
const TRAVEL_SECONDS = 15; // for a slow connection, beyond what the server lets its solver take

/** @type {AbortController | null} of the attempt that is running */
let running = null;
let aboutAttempt = false; // whether the message box tells of a wait or its failure

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 * @returns {T}
 */
export function find(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`The page has no ${selector}`);
  }
  return element;
}

/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} className
 */
export function make(tag, text, className = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  element.className = className;
  return element;
}

/**
 * Whether a key or a paste is meant for a form field.
 * @param {Event} event
 */
export const isForField = (event) =>
  event.target instanceof Element && event.target.closest("input, select, dialog") !== null;

/**
 * An address on this site, whatever prefix it is served under.
 * @param {string} path
 */
export const address = (path) => new URL(`../${path}`, import.meta.url);

/**
 * The whole answer, or an Error with a sentence for the reader if it does not come in time.
 * @param {URL} url
 * @param {RequestInit} request
 */
async function receive(url, request) {
  const seconds = Number(document.documentElement.dataset.solveSeconds ?? 0) + TRAVEL_SECONDS;
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), seconds * 1000);
  running?.signal.addEventListener("abort", () => limit.abort());
  try {
    const response = await fetch(url, { ...request, signal: limit.signal });
    return new Response(await response.blob(), response);
  } catch {
    throw new Error(limit.signal.aborted
      ? _("The site did not answer in time. Nothing is lost, so you can try again.")
      : _("The site cannot be reached. Check your connection and try again."));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Throws an Error with a sentence for the reader unless the answer is a success.
 * @param {string} path
 * @param {BodyInit} [body] makes it a POST
 */
export async function ask(path, body) {
  const response = await receive(address(path), body === undefined ? {} : { method: "POST", body });
  if (!response.ok) {
    const { status } = response;
    const answer = await response.json().catch(() => ({}));
    throw new Error(answer.error ?? _("The site answered with error {status}.", { status }));
  }
  return response;
}

/**
 * The element in an answer that the server rendered.
 * @param {Response} response
 */
export async function fragment(response) {
  const parsed = new DOMParser().parseFromString(await response.text(), "text/html");
  return document.adoptNode(find("*", HTMLElement, parsed.body));
}

/**
 * Saves the file in an answer.
 * @param {Response} response
 * @returns {Promise<HTMLAnchorElement>} a link that saves it again
 */
export async function saveFile(response) {
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition")?.split('"')[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  return link;
}

/**
 * Scrolls towards an element as far as leaves the board in view. Unlike scrollIntoView, it never
 * scrolls a page that frames this one.
 * @param {Element} element
 */
export function bringIntoView(element) {
  const frame = document.querySelector(".desk .board-frame");
  const before = frame?.getBoundingClientRect();
  const { top, bottom } = element.getBoundingClientRect();
  scrollBy(0, Math.min(top, Math.max(0, bottom - innerHeight)));
  // Measured afterwards, since a board beside the panel sticks to the top of the screen.
  if (frame && before && before.bottom > 0) {
    scrollBy(0, Math.min(0, frame.getBoundingClientRect().top - Math.min(0, before.top)));
  }
}

/**
 * Fills the page's message box, which screen readers announce. No text empties it.
 * @param {string | HTMLElement[]} text
 * @param {{title?: string, tone?: "good" | "bad"}} style
 */
export function say(text = "", { title, tone } = {}) {
  const box = find("#message", HTMLElement);
  aboutAttempt = false;
  box.className = `message ${tone ?? ""}`;
  box.replaceChildren(...(title ? [make("b", title)] : []), ...(text ? [text].flat() : []));
  if (text) {
    bringIntoView(box);
  }
}

/** @type {typeof say} */
function sayOfAttempt(text, style) {
  say(text, style);
  aboutAttempt = true;
}

/** @param {AbortController | null} next */
function setRunning(next) {
  running = next;
  find("main", HTMLElement).classList.toggle("busy", next !== null);
  if (aboutAttempt) {
    say();
  }
}

/**
 * Runs one thing that waits on the server at a time. It says so if that takes long, and why if it
 * fails.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  if (running) {
    return;
  }
  const mine = new AbortController();
  setRunning(mine);
  const timer = setTimeout(() => {
    if (running === mine) {
      sayOfAttempt(_("Still waiting for the site to answer…"));
    }
  }, PATIENCE_SECONDS * 1000);
  const failure = await action().then(() => "", (error) => error.message ?? String(error));
  clearTimeout(timer);
  if (running === mine) {
    setRunning(null);
    if (failure) {
      sayOfAttempt(failure, { tone: "bad" });
    }
  }
}

/** Drops the running attempt without a word, when an edit has made its answer useless. */
export function abandon() {
  running?.abort();
  setRunning(null);
}
