// A table as the server sends it (see frames.py and records.py), and its rankings.
const toCell = (cell) => {
  if (!cell) return null;
  const [points, score, solved, tries, pending, penalty, seconds] = cell;
  return { points, score, solved, tries, pending, penalty, seconds };
};

export function toRow([id, name, affiliation, kind, ranked, key, points, penalty, cells, seconds]) {
  return { id, name, affiliation, kind, ranked, key, points, penalty, seconds, cells: cells.map(toCell) };
}

export class Table {
  constructor({ rows, ...rest }) {
    Object.assign(this, rest);
    this.rows = new Map(rows.map((row) => [row[0], toRow(row)]));
  }

  /** Returns false if the frame shows that something was missed. */
  apply(frame) {
    if (frame.epoch !== this.epoch) return false;
    if (frame.number <= this.number) return true;
    if (frame.number !== this.number + 1 || !frame.rows) return false;
    this.number = frame.number;
    for (const row of frame.rows) this.rows.set(row[0], toRow(row));
    for (const id of frame.removed ?? []) this.rows.delete(id);
    this.columns = frame.columns ?? this.columns;
    this.insights = frame.insights ?? this.insights;
    return true;
  }

  /** Places `{row, rank, closeToNext}` in order: overall, or on the problem with that id. */
  ranking(columnId = 0) {
    const at = this.columns.findIndex((column) => column.id === columnId);
    const places = [];
    for (const row of this.rows.values()) {
      const key = at < 0 ? row.key : problemKey(this.columns[at], row.cells[at]);
      if (key) places.push({ row, key, rank: null, closeToNext: false });
    }
    places.sort((a, b) => compare(a.key, b.key) || a.row.seconds - b.row.seconds || a.row.id - b.row.id);

    const close = new Map(this.insights.noise[at < 0 ? 0 : columnId]);
    let count = 0, previous;
    for (const place of places) {
      if (!place.row.ranked) continue;
      count++;
      place.rank = previous && !compare(previous.key, place.key) ? previous.rank : count;
      if (previous) previous.closeToNext = close.get(previous.row.id) === place.row.id;
      previous = place;
    }
    return places;
  }
}

export const hasEarned = (cell) => cell.solved || cell.points !== 0 || cell.score !== null;

function problemKey(column, cell) {
  if (!cell || !hasEarned(cell)) return null;
  const score = cell.score ?? 0;
  return [-cell.points, column.minimise ? score : -score, cell.penalty, cell.seconds];
}

function compare(a, b) {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return 0;
}
