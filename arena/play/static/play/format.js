const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export const format = (value) => (typeof value === "number" ? NUMBERS.format(value) : String(value));
