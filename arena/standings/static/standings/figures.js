// How the table writes numbers and times.
const formats = new Map();

export function number(value, decimals) {
  if (!formats.has(decimals)) {
    formats.set(decimals, new Intl.NumberFormat("en", { maximumFractionDigits: decimals }));
  }
  return formats.get(decimals).format(value || 0);
}

const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
export const compact = (value) => short.format(value || 0);

export const count = (amount, one, many = `${one}s`) =>
  `${number(amount, 0)} ${amount === 1 ? one : many}`;

export const clock = (seconds) =>
  `${Math.floor(seconds / 3600)}:${String(Math.floor(seconds / 60) % 60).padStart(2, "0")}`;

/** Costs are subtracted from a total; a total of nothing but costs reads better without the sign. */
export function shownTotal(table, points) {
  return points < 0 && table.columns.every((column) => column.minimise) ? -points : points;
}
