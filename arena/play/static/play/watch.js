// A submission's runs, live or replayed. Both come from the same lines, so they look the same.
import { listen } from "../web/live.js";
import { element, prefersStillness } from "../web/dom.js";
import { Player } from "./player.js";
import { Run } from "./run.js";
import { Stage } from "./stage.js";

const BETWEEN_RUNS_MS = 1500;
const STREAMS = ["transcript", "trace"];

const root = document.querySelector("[data-watch]");
const part = (name) => root.querySelector(`[data-${name}]`);
const stage = new Stage(root.querySelector(".stage"), { ownName: "This program" });
const player = new Player(part("controls"), stage, { onEnd: moveOn, onTouch: () => (touring = false) });

let runs = [];
// The run on show: its key, what is known of it, and the batches that came while that was fetched.
let shown = null;
// While a submission is graded, one sample follows another until the viewer takes over.
let touring = null;
let refreshing = false, stale = false;

async function get(path) {
  const response = await fetch(root.dataset.watch + path).catch(() => null);
  return response?.ok ? response.json() : null;
}

async function refresh() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    stale = false;
    const listing = await get("");
    if (listing) list(listing);
  }
  refreshing = false;
}

function list(listing) {
  runs = listing.runs;
  touring ??= !listing.done;
  root.hidden = !runs.length;
  part("secrecy").hidden = listing.staff;
  const labels = runs.map((run) => (run.verdict ? `${run.name} · ${run.verdict}` : run.name));
  const options = part("tests").options;
  // Options are changed in place, so that an open menu stays open.
  runs.forEach((run, index) => Object.assign((options[index] ??= element("option")), { value: run.key, text: labels[index] }));
  options.length = runs.length;

  const current = runs.find((run) => run.key === shown?.key);
  if (current?.verdict && !shown.finished) load(shown);
  if (current || !runs.length) return;
  const telling = runs.find((run) => run.verdict && run.verdict !== "AC") ?? runs.findLast((run) => run.sample);
  show((!touring && telling ? telling : runs[0]).key, touring);
}

function show(key, playing) {
  part("tests").value = key;
  shown = { key, run: new Run(), finished: false, waiting: null };
  player.setRun(shown.run, true);
  player.open(playing && !prefersStillness());
  load(shown);
}

async function load(target) {
  const waiting = (target.waiting = []);
  const lines = await get(`${target.key}/`);
  if (target !== shown || target.waiting !== waiting) return;
  target.waiting = null;
  if (!lines) return;
  target.run = new Run();
  target.finished = lines.finished;
  for (const stream of STREAMS) target.run.add(stream, lines[stream]);
  if (!target.finished) waiting.forEach(extend);
  draw();
}

// Returns whether the batch fitted. It does not after a gap, or when a test is run again.
function extend({ stream, start, lines }) {
  const known = shown.run.lineCounts[stream];
  if (start > known) return false;
  shown.run.add(stream, lines.slice(known - start));
  return start > 0 || !known;
}

function draw() {
  part("live").hidden = shown.finished;
  player.setRun(shown.run, !shown.finished);
}

function hear(message) {
  if (message.type !== "lines") return refresh();
  if (`${message.judging}-${message.number}` !== shown?.key || shown.finished) return;
  if (shown.waiting) shown.waiting.push(message);
  else if (extend(message)) draw();
  else load(shown);
}

function moveOn() {
  const ended = shown;
  setTimeout(() => {
    const at = runs.findIndex((run) => run.key === ended.key);
    if (touring && shown === ended && runs[at]?.verdict === "AC" && runs[at + 1]?.sample) show(runs[at + 1].key, true);
  }, BETWEEN_RUNS_MS);
}

part("tests").addEventListener("change", ({ target }) => {
  touring = false;
  show(target.value, player.playing);
});
refresh();
listen(root.dataset.socket, {
  onMessage: hear,
  onOpen() {
    if (shown && !shown.finished) load(shown);
    refresh();
  },
});
