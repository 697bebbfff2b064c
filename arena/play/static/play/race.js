// The run's curve against the baselines': a chart, and a ranking that is also its legend.
import uPlot from "../vendor/uplot.js";
import { colour } from "../web/colours.js";
import { element } from "../web/dom.js";
import { format } from "./format.js";
import { valueAt } from "./run.js";

const HEIGHT = 230;
const POINTS = 300;
const MOST_BASELINES = 12;
// Series 1 is the run's own.
const seriesOf = (index) => (index ? 2 + ((index - 1) % 5) : 1);

// The run and its baselines at a step, best first. The run goes ahead of those that it ties with.
export function ranking(run, step, ownName) {
  const curves = [{ name: ownName, ...run.curve }, ...run.baselines.slice(0, MOST_BASELINES)];
  const rows = curves.map((curve, index) => ({ name: curve.name, index, curve, value: valueAt(curve, step) }));
  return rows.sort((a, b) => (run.maximise ? b.value - a.value : a.value - b.value));
}

export class Race {
  #plot = null;
  #names = "";
  #redraw = () => {};

  constructor(root, ownName) {
    this.root = root;
    this.ownName = ownName;
    this.title = root.querySelector("h3");
    this.chart = root.querySelector(".race-chart");
    this.list = root.querySelector(".race-ranking");
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(this.chart);
    document.addEventListener("themechange", () => {
      this.#names = "";
      this.#redraw();
    });
  }

  show(run, step) {
    this.#redraw = () => this.show(run, step);
    this.root.hidden = run.curve.steps.length < 2 && !run.baselines.length;
    if (this.root.hidden) return;
    this.title.textContent = `${run.curveName || "Progress"} (${run.maximise ? "higher" : "lower"} is better)`;
    const rows = ranking(run, step, this.ownName);
    const longest = Math.max(...rows.map((row) => Math.abs(row.value))) || 1;
    this.list.replaceChildren(...rows.map((row) => this.#rank(row, longest)));
    this.#draw(rows.toSorted((a, b) => a.index - b.index), step, Math.max(run.plannedSteps, run.steps, 1));
  }

  #rank({ name, index, value }, longest) {
    const bar = element("span", "length");
    bar.style.width = `${(100 * Math.abs(value)) / longest}%`;
    const row = element("li", index ? "" : "own", element("span", "", name), element("span", "number", format(value)), bar);
    row.style.setProperty("--series", `var(--series-${seriesOf(index)})`);
    return row;
  }

  #draw(rows, step, total) {
    const names = JSON.stringify(rows.map((row) => row.name));
    if (names !== this.#names) this.#open(rows);
    this.#names = names;
    const stride = Math.ceil(total / POINTS);
    const steps = [...Array.from({ length: Math.ceil(step / stride) }, (_, point) => point * stride), step];
    const everything = rows.flatMap((row) => row.curve.values);
    const [low, high] = [Math.min, Math.max].map((pick) => everything.reduce((a, b) => pick(a, b), 0));
    this.#plot.batch(() => {
      this.#plot.setData([steps, ...rows.map((row) => steps.map((at) => valueAt(row.curve, at)))], false);
      this.#plot.setScale("x", { min: 0, max: total });
      this.#plot.setScale("y", { min: low, max: 1.04 * high || 1 });
    });
  }

  #open(rows) {
    this.#plot?.destroy();
    const line = { stroke: colour("line"), width: 1 };
    const axis = { stroke: colour("muted"), grid: line, ticks: line, font: "12px Inter, sans-serif" };
    const wholeSteps = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
    const series = rows.map(({ index }) => ({
      stroke: colour(`series-${seriesOf(index)}`),
      width: index ? 1.3 : 3.2,
      fill: index ? undefined : colour("series-1").replace(")", ", 0.08)"),
      points: { show: false },
    }));
    const options = {
      ...this.#size(),
      scales: { x: { time: false, auto: false }, y: { auto: false } },
      axes: [{ ...axis, size: 32, incrs: wholeSteps }, { ...axis, size: 52 }],
      series: [{}, ...series],
      legend: { show: false },
      cursor: { show: false },
    };
    this.#plot = new uPlot(options, [[0], ...rows.map(() => [0])], this.chart);
  }

  #size() {
    return { width: Math.max(this.chart.clientWidth, 100), height: HEIGHT };
  }
}
