// Lays rows out by position, slides them when they move, and draws only those near the screen.
import { prefersStillness } from "../web/dom.js";
import { drawHeading, drawRow } from "./rows.js";

const ROWS_BEYOND_SCREEN = 40;
const SLIDE = { duration: 900, easing: "cubic-bezier(0.45, 0, 0.2, 1)" };

export class Grid {
  #drawn = new Map();
  #positions = new Map();
  #places = [];
  #view;
  #look;

  /** `onChoose` hears which problem's heading was pressed. */
  constructor(root, onChoose) {
    this.root = root;
    this.onChoose = onChoose;
    this.heading = root.querySelector(".head .line");
    this.body = root.querySelector(".body");
    addEventListener("scroll", () => this.#draw(), { passive: true });
    addEventListener("resize", () => this.#draw());
  }

  /** `view` is `{table, viewer, columnId}`. */
  show(places, view, { slide = true } = {}) {
    const { table, viewer, columnId } = view;
    const columns = table.columns.map(({ first_solver, ...rest }) => rest);
    const look = JSON.stringify([columns, table.layout, viewer.titles, viewer.entry, columnId]);
    if (look !== this.#look) this.#restyle(view);
    const before = this.#positions;
    this.#positions = new Map(places.map(({ row }, index) => [row.id, index]));
    [this.#places, this.#view, this.#look] = [places, view, look];
    this.root.setAttribute("aria-rowcount", places.length + 1);
    this.root.style.setProperty("--rows", places.length);
    this.#draw(slide && !prefersStillness() ? before : null);
  }

  get rowHeight() {
    return this.body.getBoundingClientRect().height / (this.#places.length || 1);
  }

  lineOf(id) {
    return this.#drawn.get(id)?.line;
  }

  placeOf(id) {
    return this.#places[this.#positions.get(id)];
  }

  isOnScreen(id) {
    const top = this.#topOf(this.#positions.get(id));
    return top + 1 >= this.heading.getBoundingClientRect().bottom && top + this.rowHeight <= innerHeight;
  }

  /** Brings that position to a fraction of the screen's height. */
  scrollTo(index, fraction = 0.5) {
    const top = this.#topOf(index) - innerHeight * fraction;
    const glide = !prefersStillness() && Math.abs(top) < 3 * innerHeight;
    scrollBy({ top, behavior: glide ? "smooth" : "instant" });
  }

  scrollToRow(id) {
    this.scrollTo(this.#positions.get(id));
  }

  #topOf(index) {
    return this.body.getBoundingClientRect().top + index * this.rowHeight;
  }

  #restyle(view) {
    const { layout, columns } = view.table;
    const focused = [...this.heading.querySelectorAll("button")].indexOf(document.activeElement);
    drawHeading(this.heading, view, this.onChoose);
    this.heading.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
    const board = this.root.closest(".board");
    board.style.setProperty("--problems", Math.max(columns.length, 1));
    board.dataset.format = layout.rules.format;
    board.classList.toggle("crowded", columns.length > 8);
  }

  #draw(before = null) {
    const height = this.rowHeight || 1, top = this.#topOf(0);
    const first = Math.floor(-top / height), last = Math.ceil((innerHeight - top) / height);
    const wanted = new Set();
    const end = Math.min(this.#places.length, Math.max(last, 0) + ROWS_BEYOND_SCREEN);
    for (let index = Math.max(0, first - ROWS_BEYOND_SCREEN); index < end; index++) wanted.add(index);
    // A row on its way off the screen stays until it has gone.
    for (const [id, { line }] of this.#drawn) {
      const now = this.#positions.get(id), was = before?.get(id);
      const leaving = (was >= first && was < last) || line.classList.contains("rising");
      if (now !== undefined && leaving) wanted.add(now);
      else if (!wanted.has(now)) this.#erase(id);
    }

    // The document keeps the table's order, for screen readers.
    let next = this.body.firstElementChild;
    for (const index of [...wanted].sort((a, b) => a - b)) {
      const place = this.#places[index], line = this.#line(place, Boolean(before));
      if (line === next) next = next.nextElementSibling;
      else this.body.insertBefore(line, next);
      const was = before?.get(place.row.id) ?? index;
      const near = (at) => Math.min(Math.max(at, first - 3), last + 2);
      if (near(was) !== near(index)) slide(line, near(was), near(index), index, height);
      line.style.setProperty("--index", index);
      line.setAttribute("aria-rowindex", index + 2);
    }
  }

  #erase(id) {
    this.#drawn.get(id).line.remove();
    this.#drawn.delete(id);
  }

  #line(place, animate) {
    const { row, rank, closeToNext } = place, drawn = this.#drawn.get(row.id);
    const firsts = this.#view.table.columns.map((column) => column.first_solver === row.id);
    const state = `${rank} ${closeToNext} ${firsts} ${this.#look}`;
    if (drawn?.row === row && drawn.state === state) return drawn.line;

    const line = drawn?.line ?? document.createElement("div");
    line.classList.add("line");
    line.setAttribute("role", "row");
    drawRow(line, place, this.#view);
    if (drawn && animate && drawn.row !== row) pulseChanges(line, drawn.row, row);
    this.#drawn.set(row.id, { line, row, state });
    return line;
  }
}

// `translate` is an offset from the row's new position. A slide in progress is carried on from.
function slide(line, from, to, index, height) {
  const adrift = parseFloat(getComputedStyle(line).translate.split(" ")[1]) || 0;
  const offsets = [(from - index) * height + adrift, (to - index) * height];
  line.getAnimations().forEach((animation) => animation.cancel());
  line.classList.toggle("rising", to < from);
  const animation = line.animate({ translate: offsets.map((offset) => `0 ${offset}px`) }, SLIDE);
  animation.onfinish = () => line.classList.remove("rising");
}

function pulseChanges(line, old, row) {
  line.querySelectorAll(".result").forEach((result, at) => {
    const [was, now] = [old.cells[at], row.cells[at]];
    if (was?.tries === now?.tries && was?.pending === now?.pending) return;
    result.querySelector(".tile")?.animate({ scale: [1.25, 1] }, { duration: 450, easing: "ease-out" });
  });
}
