// Plays the steps that resolver.py worked out, forwards and backwards.
import { offerFullScreen, onShortcut } from "./full_screen.js";
import { Grid } from "./grid.js";
import { Table, toRow } from "./table.js";

const PLAY_MS = 700;

const board = document.querySelector(".board");
const part = (name) => board.querySelector(`[data-part="${name}"]`);
const grid = new Grid(part("table"));
const { viewer, ceremony } = await (await fetch(board.dataset.ceremonyUrl)).json();
const table = new Table(ceremony.frozen);
const steps = ceremony.steps.map(({ row, column }) => ({ row: toRow(row), column }));
// For each step taken, the row that it replaced.
const replaced = [];
let settled = 0, player;

function advance() {
  const step = steps[replaced.length];
  if (!step) return false;
  replaced.push(table.rows.get(step.row.id));
  table.rows.set(step.row.id, step.row);
  if (step.column === null) settled++;
  return true;
}

function retreat() {
  if (!replaced.length) return false;
  const row = replaced.pop();
  table.rows.set(row.id, row);
  if (steps[replaced.length].column === null) settled--;
  return true;
}

function draw(slide) {
  const places = table.ranking(), next = steps[replaced.length], last = steps[replaced.length - 1];
  grid.show(places, { table, viewer }, { slide });
  grid.scrollTo(Math.max(places.length - settled - 1, 0), 0.62);
  mark();

  const shown = last && grid.placeOf(last.row.id);
  part("summary").textContent = !last ? "Press → or Space to begin."
    : last.column === null ? `Rank ${shown.rank}: ${shown.row.name}`
    : `${shown.row.name}, problem ${table.columns[last.column].label}: now rank ${shown.rank}`;
  part("back").disabled = !last;
  part("next").disabled = part("play").disabled = !next;
  part("finish").hidden = Boolean(next);
}

function mark() {
  const next = steps[replaced.length];
  board.querySelectorAll(".current, .up-next").forEach((node) => node.classList.remove("current", "up-next"));
  const line = next && grid.lineOf(next.row.id);
  line?.classList.add("current");
  line?.querySelectorAll(".result")[next.column]?.classList.add("up-next");
}

function play(on) {
  clearInterval(player);
  player = on ? setInterval(() => (advance() ? draw(true) : play(false)), PLAY_MS) : null;
  part("play").setAttribute("aria-pressed", on);
}

const move = (step, times = 1) => () => {
  play(false);
  for (let count = 0; count < times && step(); count++);
  draw(times === 1);
};

/** On to the next multiple of ten places from the top. */
function skip() {
  const left = table.rows.size - settled;
  move(() => table.rows.size - settled > Math.floor((left - 1) / 10) * 10 && advance(), Infinity)();
}

const forward = move(advance), back = move(retreat), togglePlay = () => play(!player);
part("next").onclick = forward;
part("back").onclick = back;
part("play").onclick = togglePlay;
onShortcut({
  ArrowRight: forward, " ": forward, Enter: forward, PageDown: forward,
  ArrowLeft: back, Backspace: back, PageUp: back,
  p: togglePlay, s: skip, Home: move(retreat, Infinity), End: move(advance, Infinity),
});
offerFullScreen(part("full-screen"));
addEventListener("scroll", mark, { passive: true });
addEventListener("resize", () => draw(false));

part("caveats").hidden = !ceremony.caveats.length;
part("caveats").textContent = `This result may still change: ${ceremony.caveats.join(", ")}.`;
draw(false);
