// The server draws the results; each event on the socket only says that it is time to ask again.
import { listen } from "../web/live.js";
import { fillFrom } from "./fragments.js";

const PAUSE_MS = 120;
const results = document.getElementById("results");
const offline = document.getElementById("offline");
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
  results.replaceChildren(fresh.content);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  document.getElementById("announcement").textContent = results.querySelector("[data-summary]").textContent;
}

listen(results.dataset.socket, {
  onOpen() {
    offline.hidden = true;
    refresh();
  },
  onClose: () => (offline.hidden = false),
  onMessage: (event) => event.type !== "lines" && refresh(),
});
// Test generation reports to nobody, so its progress is polled.
setInterval(() => results.querySelector("[data-poll]") && refresh(), 1000);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.into) return;
  event.preventDefault();
  const target = document.getElementById(form.dataset.into);
  const button = event.submitter;
  const filled = fillFrom(form.action, target, { body: new FormData(form, button), button, waiting: form.dataset.waiting });
  target.scrollIntoView({ block: "nearest" });
  await filled;
  target.scrollIntoView({ block: "nearest", behavior: "smooth" });
});
