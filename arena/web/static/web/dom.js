// Children that are strings become text nodes, so nothing from a user is ever markup.
export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
