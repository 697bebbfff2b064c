// The server draws the results; each event on the socket only says that it is time to ask again.
import { listen } from "../web/live.js";
import { fillFrom } from "./fragments.js";

const PAUSE_MS = 120;
const results = document.getElementById("results");
const offline = document.getElementById("offline");
const title = document.title;
let asking = false;
let stale = false;

async function refresh() {
  stale = true;
  if (asking) return;
  asking = true;
  try {
    while (stale) {
      stale = false;
      const response = await fetch(results.dataset.url);
      if (!response.ok || response.redirected) return location.reload();
      show(await response.text());
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  } catch {
    offline.hidden = false;
  } finally {
    asking = false;
  }
}

function show(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const version = (root) => root.querySelector("[data-version]").dataset.version;
  if (version(fresh.content) === version(results)) return;
  const opened = [...results.querySelectorAll("details[id][open]")].map((each) => each.id);
  const focused = document.activeElement.closest("#results details[id]")?.id;
  results.replaceChildren(fresh.content);
  if (focused) document.querySelector(`#${focused} > summary`)?.focus({ preventScroll: true });
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  const summary = results.querySelector("[data-summary]").textContent.replace(/\s+/g, " ").trim();
  document.getElementById("announcement").textContent = summary;
  document.title = `${summary} · ${title}`;
}

listen(results.dataset.socket, {
  onOpen: () => (offline.hidden = true),
  onClose: () => (offline.hidden = false),
  onMessage: refresh,
});
// Test generation reports to nobody, so its progress is polled.
setInterval(() => results.querySelector("[data-poll]") && refresh(), 1000);

document.addEventListener("submit", (event) => {
  const form = event.target, { into, waiting } = form.dataset;
  if (!into) return;
  event.preventDefault();
  fillFrom(form.action, document.getElementById(into), { body: new FormData(form, event.submitter), waiting });
});
