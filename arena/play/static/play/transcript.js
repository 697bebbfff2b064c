// What the program and the judge said, side by side, up to a step.
import { element } from "../web/dom.js";
import { format } from "./format.js";

// Earlier rows are reached by scrubbing back.
const MOST_ROWS = 200;

export class Transcript {
  #rows = null;
  #last = -1;

  constructor(root) {
    this.root = root;
    this.body = root.querySelector("tbody");
  }

  show(run, step) {
    const first = Math.max(0, step - MOST_ROWS + 1);
    const continues = run.rows === this.#rows && first <= this.#last && this.#last <= step;
    // The last row may have had another reply since it was drawn.
    if (continues) this.body.lastChild.remove();
    else this.body.replaceChildren();
    for (let at = continues ? this.#last : first; at <= step; at++) this.body.append(row(run, at));
    while (this.body.children.length > MOST_ROWS) this.body.firstChild.remove();
    this.#rows = run.rows;
    this.#last = step;
    this.root.scrollTop = this.root.scrollHeight;
  }
}

function row(run, step) {
  const { move, replies } = run.rows[step];
  const said = element("td", "", replies.join("\n"));
  said.dataset.tone = (step && run.signs.get(replies[0])?.tone) || "";
  const line = element("tr", "", element("td", "muted", step ? format(step) : ""), element("td", "", move ?? ""), said);
  line.hidden = !step && !replies.length;
  return line;
}
