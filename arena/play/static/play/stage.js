// Draws a run as it stood at one step, in the markup of play/stage.html.
import { Board } from "./board.js";
import { element } from "../web/dom.js";
import { format } from "./format.js";
import { Race } from "./race.js";
import { Transcript } from "./transcript.js";

export class Stage {
  constructor(root, { ownName, onPress }) {
    this.root = root;
    this.title = root.querySelector(".stage-title");
    this.facts = root.querySelector(".stage-facts");
    this.board = new Board(root.querySelector(".board"), onPress);
    this.race = new Race(root.querySelector(".race"), ownName);
    this.transcript = new Transcript(root.querySelector(".transcript"));
  }

  show(run, step) {
    const episode = run.episodeAt(step);
    const ended = step === run.steps;
    const count = run.episodes.length;
    this.title.textContent = episode?.title && count > 1 ? `${episode.title} of ${count.toLocaleString("en")}` : "";
    this.title.hidden = !this.title.textContent;
    const facts = [...(episode?.facts ?? []), ...(episode?.reveal?.facts ?? []), ...((ended && run.endFacts) || [])];
    this.facts.replaceChildren(...facts.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", format(value)))));
    this.board.show(run, episode, step);
    this.race.show(run, step);
    this.transcript.show(run, step);
    this.root.classList.toggle("plain", this.board.root.hidden && this.race.root.hidden);
  }
}
