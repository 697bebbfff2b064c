// The leaders' totals over time.
import uPlot from "../vendor/uplot.js";
import { colour } from "../web/colours.js";
import { clock, compact, number, shownTotal } from "./figures.js";

const TICKS = [1, 2, 5, 10, 15, 30, 60, 120, 240, 720, 1440, 2880, 10080].map((minutes) => 60 * minutes);

export class ProgressChart {
  #plot;
  #shown;

  constructor(root) {
    this.root = root;
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(root);
    document.addEventListener("themechange", () => this.#shown && this.#draw(...this.#shown));
  }

  show(table, viewer) {
    if (table.insights !== this.#shown?.[2]) this.#draw(table, viewer, table.insights);
  }

  #size() {
    return { width: this.root.clientWidth, height: Math.round(Math.max(180, innerHeight * 0.26)) };
  }

  #draw(table, viewer, insights) {
    this.#shown = [table, viewer, insights];
    this.#plot?.destroy();
    this.#plot = null;
    const leaders = insights.leaders.filter(({ entrant, steps }) => table.rows.has(entrant) && steps.length);
    this.root.textContent = leaders.length ? "" : "Nobody has scored yet.";
    if (!leaders.length) return;

    const timed = viewer.duration !== null;
    const now = Math.min(viewer.elapsed + (performance.now() - viewer.receivedAt) / 1000, viewer.duration ?? Infinity);
    const moments = leaders.flatMap(({ steps }) => steps.map(([seconds]) => seconds));
    const start = timed ? 0 : Math.min(...moments) - 60;
    const times = [...new Set([start, ...moments, now])].sort((a, b) => a - b);
    const totals = leaders.map(({ steps }) =>
      times.map((time) => shownTotal(table, steps.findLast(([seconds]) => seconds <= time)?.[1] ?? 0)));

    const lines = { stroke: colour("line"), width: 1 };
    const axis = { stroke: colour("muted"), grid: lines, ticks: lines, font: "12px Inter" };
    const whole = table.layout.has_penalty ? { incrs: [1, 2, 5, 10, 20, 50, 100, 500, 1000] } : {};
    this.#plot = new uPlot({
      ...this.#size(),
      legend: { live: false },
      cursor: { show: false },
      scales: { x: { time: !timed } },
      axes: [
        timed ? { ...axis, size: 30, incrs: TICKS, values: (_, ticks) => ticks.map(clock) } : { ...axis, space: 110 },
        { ...axis, ...whole, values: (_, ticks) => ticks.map(compact) },
      ],
      series: [{}, ...leaders.map(({ entrant }, at) => ({
        label: table.rows.get(entrant).name,
        stroke: colour(`series-${at + 1}`),
        width: 2.5,
        paths: uPlot.paths.stepped({ align: 1 }),
        points: { show: false },
      }))],
    }, [times, ...totals], this.root);

    const summary = leaders.map(({ entrant }, at) =>
      `${table.rows.get(entrant).name}: ${number(totals[at].at(-1), table.layout.decimals)}`);
    this.root.setAttribute("aria-label", `The leaders' totals over time. Now ${summary.join("; ")}.`);
  }
}
