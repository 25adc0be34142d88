// The buttons that take a new puzzle. A double click must take one. They are not disabled, since
// the page stays if the puzzle opens in another tab or the reader stops waiting.

const QUIET_MS = 2000;

let sentAt = -Infinity;

for (const form of document.querySelectorAll("form[method=post]")) {
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < QUIET_MS) {
      event.preventDefault();
    } else {
      sentAt = event.timeStamp;
    }
  });
}
window.addEventListener("pageshow", () => {
  sentAt = -Infinity;
});
