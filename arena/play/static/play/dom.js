// Children that are strings become text nodes, so nothing from a trace is ever markup.
export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export const format = (value) => (typeof value === "number" ? NUMBERS.format(value) : String(value));

export function showFacts(list, facts) {
  list.replaceChildren(...facts.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", format(value)))));
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
