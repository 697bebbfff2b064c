// An episode's items as columns of bars. When a person plays, the columns are the buttons.
import { element, prefersStillness } from "../web/dom.js";
import { format } from "./format.js";
import { lastAtMost } from "./run.js";

const MOST_ROOMY = 12;
// Bars start small, so that the first move does not fill its column.
const LEAST_SCALE = 8;
const SPIN = [{ transform: "translateY(-130%)", opacity: 0 }, { transform: "translateY(12%)", opacity: 1, offset: 0.7 }, { transform: "none" }];

export class Board {
  #episode = null;
  #columns = [];
  #step = 0;

  constructor(root, onPress) {
    this.root = root;
    this.onPress = onPress;
    this.columns = root.querySelector(".board-columns");
    this.key = root.querySelector(".board-key");
  }

  show(run, episode, step) {
    this.root.hidden = !episode?.labels.length;
    if (this.root.hidden) return;
    if (episode !== this.#episode) this.#build(run, episode);

    const bars = episode.frames[lastAtMost(episode.frames, step, (frame) => frame.step)]?.bars ?? [];
    const truth = episode.reveal?.bars[0];
    const scale = Math.max(Math.min(LEAST_SCALE, episode.steps), 1, ...bars.flatMap((bar) => bar.values.slice(0, episode.labels.length)));
    const truthScale = Math.max(1, ...(truth?.values.slice(0, episode.labels.length) ?? []));
    const latest = new Map(run.rows.slice(episode.from + 1, step + 1).map((row) => [row.move.trim(), row.replies[0]]));
    const current = step > episode.from ? run.rows[step]?.move.trim() : null;

    this.#columns.forEach((column, index) => {
      const label = episode.labels[index];
      const shown = [...bars, ...(truth ? [truth] : [])].map(({ name, values }) => `${name} ${format(values[index] ?? 0)}`);
      column.root.title = [`${run.item} ${label}`.trim(), ...shown].join(", ");
      column.root.setAttribute("aria-label", column.root.title);
      column.root.classList.toggle("current", label === current);
      column.counts.textContent = bars.map((bar) => format(bar.values[index] ?? 0)).reverse().join(" /\u00a0") || "–";
      column.bars.forEach((bar, layer) => (bar.style.height = `${(100 * (bars[layer]?.values[index] ?? 0)) / scale}%`));
      column.truth.hidden = !truth;
      if (truth) {
        column.truth.style.bottom = `${(100 * (truth.values[index] ?? 0)) / truthScale}%`;
        column.truth.firstChild.textContent = format(truth.values[index] ?? 0);
      }
      this.#showReply(column, run.signs, latest.get(label), label === current && step === this.#step + 1);
    });
    this.#step = step;
    this.key.replaceChildren(
      ...bars.slice(0, 3).map((bar, layer) => element("li", `layer-${layer}`, bar.name)),
      ...(truth ? [element("li", "truth", truth.name)] : []),
    );
  }

  #showReply({ reel }, signs, reply, fresh) {
    const sign = signs.get(reply);
    reel.firstChild.textContent = sign?.symbol ?? reply ?? "?";
    reel.dataset.tone = sign?.tone ?? "";
    if (fresh && !prefersStillness()) reel.firstChild.animate(SPIN, { duration: 260, easing: "ease-out" });
  }

  #build(run, episode) {
    const previous = this.#episode;
    this.#episode = episode;
    // Keeping the columns keeps the keyboard's focus.
    if (previous && `${previous.labels}|${previous.buttons}` === `${episode.labels}|${episode.buttons}`) return;
    this.root.classList.toggle("crowded", episode.labels.length > MOST_ROOMY);
    const labelEvery = Math.ceil(episode.labels.length / 20);
    this.#columns = episode.labels.map((label, index) => {
      const pressable = this.onPress && episode.buttons.includes(label);
      const bars = [0, 1, 2].map((layer) => element("span", `fill layer-${layer}`));
      const truth = element("span", "mark", element("span"));
      const reel = element("span", "reel", element("span"));
      const counts = element("span", "counts");
      const name = element("span", "name", index % labelEvery ? "" : label);
      const root = element(pressable ? "button" : "div", "column", reel, element("span", "track", ...bars, truth), name, counts);
      if (pressable) root.addEventListener("click", () => this.onPress(label));
      else root.setAttribute("role", "img");
      return { root, bars, truth, reel, counts };
    });
    this.columns.replaceChildren(...this.#columns.map((column) => column.root));
  }
}
