// On every page of a contest: shows each new message, and counts the unread ones.
import { listen } from "../web/live.js";
import { localise } from "../web/times.js";

const alerts = document.getElementById("alerts");
const badge = document.getElementById("unread");
const { page, socket, reader } = alerts.dataset;
const readKey = `read:${reader}:${page}`;
const list = document.getElementById("clarifications");

async function count() {
  const response = await fetch(`${page}news/`);
  if (!response.ok) return;
  const { unanswered, answered = [] } = await response.json();
  if (list) localStorage.setItem(readKey, Math.max(0, ...answered));
  const unread = unanswered ?? answered.filter((at) => at > Number(localStorage.getItem(readKey))).length;
  badge.textContent = unread;
  badge.hidden = !unread;
}

// Items that have not changed stay as they are, with any answer that is being typed in them.
async function refreshList() {
  const html = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(list.id);
  if (!fresh) return;
  const kept = new Map([...list.children].map((item) => [item.dataset.version, item]));
  const focused = document.activeElement;
  localise(fresh);
  list.replaceChildren(...[...fresh.children].map((item) => kept.get(item.dataset.version) ?? item));
  focused.focus();
}

function toast(message) {
  const item = document.getElementById("alert").content.firstElementChild.cloneNode(true);
  for (const part of item.querySelectorAll("[data-part]")) {
    part.textContent = message[part.dataset.part];
    part.hidden = !part.textContent;
  }
  item.querySelector("button").addEventListener("click", () => item.remove());
  alerts.append(item);
  if (alerts.children.length > 3) alerts.firstElementChild.remove();
}

function catchUp() {
  Promise.all([count(), list && refreshList()]).catch(() => {});
}

listen(socket, {
  onOpen: catchUp,
  onMessage(message) {
    if (!list) toast(message);
    // A whole hall hears an announcement at once.
    setTimeout(catchUp, list ? 0 : Math.random() * 3000);
  },
});
