// Draws a run as it stood at one step, in the markup of play/stage.html.
import { Board } from "./board.js";
import { showFacts } from "./dom.js";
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
    showFacts(this.facts, [...(episode?.facts ?? []), ...(episode?.reveal?.facts ?? []), ...((ended && run.endFacts) || [])]);
    this.board.show(run, episode, step);
    this.race.show(run, step);
    this.transcript.show(run, step);
    this.root.classList.toggle("plain", this.board.root.hidden && this.race.root.hidden);
  }
}
