// The live standings page.
import { follow } from "./connection.js";
import { count } from "./figures.js";
import { offerFullScreen, onShortcut } from "./full_screen.js";
import { Grid } from "./grid.js";
import { drawRow } from "./rows.js";

const STATES = {
  live: ["good", "Live"],
  replay: ["accent", "Virtual"],
  disconnected: ["bad", "Disconnected: reconnecting…"],
  closed: ["bad", "Closed"],
};

const board = document.querySelector(".board");
const part = (name) => board.querySelector(`[data-part="${name}"]`);
const grid = new Grid(part("table"), rankBy);
const search = part("search"), pinned = part("pinned");
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

let table, viewer, chart, ownRank, freezeTimer;
let columnId = 0, drawing = false;

function rankBy(id) {
  columnId = id === columnId ? 0 : id;
  draw();
}

function draw({ slide = true } = {}) {
  if (!table) return;
  const column = table.columns.find(({ id }) => id === columnId);
  if (!column) columnId = 0;
  const ranking = table.ranking(columnId), wanted = plain(search.value.trim());
  const matches = ({ row }) => (row.text ??= plain(`${row.name} ${row.affiliation}`)).includes(wanted);
  const places = wanted ? ranking.filter(matches) : ranking;
  grid.show(places, { table, viewer, columnId }, { slide });

  const entrants = count(ranking.filter(({ rank }) => rank).length, "entrant");
  const problem = column && `${column.label} ${viewer.titles[column.id] ?? ""}`.trim();
  part("summary").textContent = column ? `Ranking on ${problem}: ${entrants}` : entrants;
  part("overall").hidden = !column;
  part("empty").hidden = places.length > 0;
  part("empty").textContent = wanted ? "Nobody matches." : column ? "Nobody has scored on this problem yet." : "Nobody has entered yet.";
  part("provisional").hidden = !table.columns.some(({ provisional }) => provisional);
  part("noise").hidden = !ranking.some(({ closeToNext }) => closeToNext);
  if (!part("progress").hidden) chart?.show(table, viewer);
  showOwn(ranking.find(({ row }) => row.id === viewer.entry));
}

function showOwn(own) {
  if (own) drawRow(pinned.firstElementChild, own, { table, viewer, columnId });
  if (own?.rank && !columnId) {
    if (ownRank && ownRank !== own.rank) part("announcer").textContent = `Your rank is now ${own.rank}.`;
    ownRank = own.rank;
  }
  part("find-me").hidden = !own;
  pinOwn();
}

function pinOwn() {
  const listed = viewer && grid.placeOf(viewer.entry);
  pinned.hidden = part("find-me").hidden || Boolean(listed && grid.isOnScreen(viewer.entry));
}

function findMe() {
  search.value = "";
  draw({ slide: false });
  grid.scrollToRow(viewer.entry);
}

function watchFreeze() {
  clearTimeout(freezeTimer);
  const left = (viewer.freezes_in ?? Infinity) * 1000 - (performance.now() - viewer.receivedAt);
  part("frozen").hidden = left > 0;
  if (left > 0 && left < Infinity) freezeTimer = setTimeout(watchFreeze, Math.min(left, 60_000));
}

follow(board.dataset, {
  onTable(...latest) {
    [table, viewer] = latest;
    // A tab in the background draws once, when it comes back.
    if (drawing) return;
    drawing = true;
    requestAnimationFrame(() => {
      drawing = false;
      if (!table) return;
      watchFreeze();
      draw();
    });
  },
  onState(state) {
    if (board.dataset.state === state) return;
    board.dataset.state = state;
    const [tone, words] = STATES[state];
    Object.assign(part("state"), { className: `badge state ${tone}`, textContent: words });
    if (state !== "closed") return;
    table = null;
    part("results").replaceChildren(part("empty"));
    Object.assign(part("empty"), { hidden: false, textContent: "These standings are no longer open to you." });
  },
});

search.oninput = () => draw({ slide: false });
part("overall").onclick = () => rankBy(0);
part("find-me").onclick = pinned.onclick = findMe;
part("show-progress").onclick = async ({ currentTarget: button }) => {
  const panel = part("progress");
  panel.hidden = !panel.hidden;
  button.setAttribute("aria-pressed", !panel.hidden);
  const { ProgressChart } = await import("./progress.js");
  chart ??= new ProgressChart(panel.firstElementChild);
  draw({ slide: false });
};
addEventListener("scroll", pinOwn, { passive: true });
addEventListener("resize", pinOwn);
offerFullScreen(part("full-screen"));
onShortcut({ "/": () => search.focus() });
