// Draws the heading and the rows. Every state is told by text as well as by colour.
import { element } from "../web/dom.js";
import { clock, compact, count, number, shownTotal } from "./figures.js";
import { hasEarned } from "./table.js";

function cellElement(role, className, ...children) {
  const node = element("div", className, ...children);
  node.setAttribute("role", role);
  return node;
}

const spoken = (text) => element("span", "visually-hidden", text);

function unspoken(className, ...children) {
  const node = element("span", className, ...children);
  node.setAttribute("aria-hidden", "true");
  return node;
}

export function drawHeading(target, { table, viewer, columnId }, onChoose) {
  const problems = table.columns.map((column) => {
    const title = viewer.titles[column.id] ?? "";
    const label = element(onChoose ? "button" : "span", "problem", element("b", "", column.label));
    label.append(" ", element("span", "problem-title", title));
    label.title = [title, column.weight !== 1 && `× ${column.weight}`].filter(Boolean).join(" ");
    if (onChoose) {
      label.setAttribute("aria-pressed", column.id === columnId);
      label.setAttribute("aria-description", "Rank by this problem");
      label.onclick = () => onChoose(column.id);
    }
    return cellElement("columnheader", "result", label);
  });
  target.replaceChildren(
    cellElement("columnheader", "rank", "Rank"),
    cellElement("columnheader", "who", "Name"),
    cellElement("columnheader", "total", table.layout.total_heading),
    ...problems,
  );
}

export function drawRow(target, { row, rank, closeToNext }, { table, viewer, columnId }) {
  const { layout, columns } = table;
  const own = row.id === viewer.entry;
  target.classList.toggle("own", own);
  target.classList.toggle("unranked", !row.ranked);

  const medal = rank <= 3 && row.cells.some((cell) => cell && hasEarned(cell)) ? `medal-${rank}` : "";
  const rankCell = cellElement("cell", "rank", rank ? element("b", medal, `${rank}`) : spoken("Unranked"));
  if (closeToNext) {
    rankCell.append(unspoken("noise", "≈"), spoken(", within noise of the next rank"));
  }

  const badges = [own && "you", row.kind !== "official" && row.kind].filter(Boolean);
  const name = element("span", "name", row.name);
  name.title = row.name;
  const who = cellElement(
    "rowheader", "who",
    element("span", "named", name, ...badges.map((text) => element("span", `badge ${text}`, text))),
    row.affiliation && element("small", "", row.affiliation),
  );

  const total = cellElement(
    "cell", "total",
    element("b", "", number(shownTotal(table, row.points), layout.decimals)),
    layout.has_penalty && element("small", "", spoken(", penalty "), `${number(row.penalty, 0)} min`),
  );
  const results = columns.map((column, at) => {
    const node = result(row.cells[at], column, row.id === column.first_solver, table, viewer);
    node.classList.toggle("aside", Boolean(columnId) && column.id !== columnId);
    return node;
  });
  target.replaceChildren(rankCell, who, total, ...results);
}

function result(cell, column, isFirst, { layout }, viewer) {
  if (!cell || !(cell.tries || cell.pending)) return cellElement("cell", "result");
  const first = isFirst && cell.solved, earned = hasEarned(cell);
  const tries = count(cell.tries, "try", "tries");
  const time = viewer.duration && cell.seconds ? clock(cell.seconds) : "";
  let figure, detail = "", words;

  if (!earned) {
    figure = cell.pending ? "?" : layout.has_penalty ? `−${cell.tries}` : "0";
    detail = cell.pending ? `${cell.tries} + ${cell.pending}` : layout.has_penalty ? "" : tries;
    words = cell.tries ? `${tries} without success` : "";
  } else if (layout.has_penalty) {
    [figure, detail] = [`+${cell.tries - 1 || ""}`, time];
    words = `Solved in ${tries}`;
  } else if (cell.points === null) {
    [figure, detail] = [number(cell.score, 2), "points pending"];
    words = `Score ${figure}; its points wait for the reference solver`;
  } else {
    const points = column.minimise ? Math.abs(cell.points) : cell.points;
    figure = number(points, layout.decimals);
    const hasScore = cell.score !== null && cell.score !== points;
    detail = hasScore ? number(cell.score, 2) : time;
    words = `${figure} points in ${tries}${hasScore ? `, score ${detail}` : ""}`;
  }
  const share = ["points", "ioi"].includes(layout.rules.format) ? cell.points / (100 * column.weight) : NaN;
  const beyond = layout.rules.format === "points" && share > 1;
  words = [words, earned && time && `at ${time}`, first && "first to solve", beyond && "beats the reference",
    cell.pending && `${cell.pending} pending`].filter(Boolean).join(", ");

  const state = first ? "first" : cell.solved ? "solved" : beyond ? "beyond" : earned ? "scored" : cell.pending ? "waiting" : "failed";
  const shortened = figure.length > 5 && compact(Math.abs(cell.points ?? cell.score));
  const tile = unspoken(
    `tile ${state}`,
    element("b", shortened ? "long" : "", figure),
    shortened && element("b", "short", shortened),
    detail && element("small", "", detail),
    earned && cell.pending && element("i", "", "?"),
  );
  tile.title = words;
  if (share >= 0) tile.style.setProperty("--share", Math.min(share, 1));
  return cellElement("cell", "result", tile, spoken(words));
}
