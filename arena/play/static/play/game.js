// The play page: a person takes the program's place.
import { element } from "../web/dom.js";
import { format } from "./format.js";
import { ranking } from "./race.js";
import { Run } from "./run.js";
import { Stage } from "./stage.js";

const root = document.querySelector("[data-game]");
const part = (name) => root.querySelector(`[data-${name}]`);
const stage = new Stage(root.querySelector(".stage"), { ownName: "You", onPress: send });
const form = part("typed");
let socket, run, transcript, state, offered;

function start() {
  socket?.close();
  const own = (socket = new WebSocket(location.origin.replace(/^http/, "ws") + root.dataset.game));
  [run, transcript] = [new Run(), []];
  enter("dealing");
  own.onmessage = ({ data }) => own === socket && hear(JSON.parse(data));
  own.onclose = ({ reason }) => {
    if (own === socket && state !== "over") conclude("The game was cut short", reason || "The connection was lost.");
  };
}

function enter(next) {
  root.dataset.state = state = next;
  part("result").hidden = next !== "over";
  part("finish").hidden = next !== "playing";
  for (const button of root.querySelectorAll(".column, [data-buttons] button")) button.disabled = next === "over";
  draw();
}

function hear(message) {
  if (message.type === "Ended") return finish(message);
  if (message.type === "Said") say(message.lines.map((line) => `<${line}`));
  if (message.type === "Traced") run.add("trace", message.lines);
  if (state === "dealing") enter("playing");
  else draw();
}

function say(lines) {
  transcript.push(...lines);
  run.add("transcript", lines);
}

function movesLeft() {
  return run.plannedSteps ? run.plannedSteps - run.steps : Infinity;
}

function send(line) {
  if (state !== "playing" || movesLeft() <= 0) return;
  socket.send(line);
  say([`>${line}`]);
}

function finish({ verdict, message, trace }) {
  run = new Run();
  run.add("transcript", transcript);
  run.add("trace", trace);
  if (verdict !== "AC") return conclude(verdict === "WA" ? "Not accepted" : "The game was cut short", message);
  if (!run.baselines.length) return conclude("Accepted", message);
  const rows = ranking(run, run.steps, "You");
  const place = rows.findIndex((row) => !row.index), rivals = rows.length - 1;
  const beaten = rows.slice(place + 1).filter((row) => row.value !== rows[place].value).length;
  const headline = beaten === rivals ? "You beat every baseline!" : beaten ? `You beat ${beaten} of the ${rivals} baselines` : place ? "The baselines win this one" : "You matched the baselines";
  const ahead = rows[place - 1];
  conclude(headline, ahead ? `${ahead.name} was ${format(Math.abs(ahead.value - rows[place].value))} ahead of you on the same game.` : "Can you write a program that does it every time?");
}

function conclude(headline, detail) {
  part("headline").textContent = headline;
  part("detail").textContent = detail;
  enter("over");
  part("result").focus();
}

function draw() {
  // A move shows once it has its reply, so that its column lights up with the outcome.
  const waiting = state === "playing" && run.episodes.length && run.steps && !run.rows.at(-1).replies.length;
  stage.show(run, run.steps - (waiting ? 1 : 0));
  const episode = run.episodes.at(-1);
  form.hidden = state !== "playing" || Boolean(episode?.buttons.length);
  part("status").textContent = state === "dealing" ? "Setting up a fresh game…" : run.hint;
  part("meter").hidden = !run.plannedSteps;
  part("left").textContent = `${format(movesLeft())} ${movesLeft() === 1 ? "move" : "moves"} left`;
  part("meter").querySelector("progress").value = run.plannedSteps && movesLeft() / run.plannedSteps;
  if (episode !== offered) offer((offered = episode));
}

function offer(episode) {
  const loose = episode?.buttons.filter((line) => !episode.labels.includes(line)) ?? [];
  part("buttons").replaceChildren(...loose.map((line) => {
    const button = element("button", "", line);
    button.disabled = state === "over";
    button.addEventListener("click", () => send(line));
    return button;
  }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(form.elements.line.value);
  form.reset();
  draw();
});
document.addEventListener("keydown", (event) => {
  const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input"));
  if (plain && event.key.length === 1 && run.episodes.at(-1)?.buttons.includes(event.key)) send(event.key);
});
// An empty binary frame is the end of the program's output.
part("finish").addEventListener("click", () => socket.send(new Uint8Array()));
part("again").addEventListener("click", start);
start();
