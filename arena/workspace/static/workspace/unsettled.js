// Fetches the page again while a table on it shows something under way, less and less often.
import { localise } from "../web/times.js";

const table = document.querySelector("[data-refreshes]");
for (let pause = 1000; table.querySelector(".pending"); pause = Math.min(1.2 * pause, 10_000)) {
  await new Promise((resume) => setTimeout(resume, pause));
  // Replacing the rows would take the keyboard's focus.
  if (document.hidden || table.matches(":focus-within")) continue;
  const html = await fetch(location).then((response) => response.text(), () => null);
  if (html === null) continue;
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-refreshes]");
  if (!fresh) break;
  table.replaceChildren(...fresh.children);
  localise(table);
}
