// Moves a cursor through a run, with pause, speed and scrubbing. The run may still be growing.
import { format } from "./format.js";
import { Run } from "./run.js";

// At normal speed a run takes this long, unless that would be slower than a person plays.
const SECONDS_A_RUN = 12;
const LEAST_STEPS_A_SECOND = 4;

export class Player {
  run = new Run();
  growing = false;
  playing = false;
  #cursor = 0;
  #drawn = null;
  #frame = 0;

  constructor(controls, stage, { onEnd, onTouch }) {
    this.stage = stage;
    this.onEnd = onEnd;
    this.toggle = controls.querySelector("[data-toggle]");
    this.scrubber = controls.querySelector("[data-scrubber]");
    this.speed = controls.querySelector("[data-speed]");
    this.position = controls.querySelector("[data-position]");
    this.toggle.addEventListener("click", () => {
      onTouch();
      if (!this.playing && !this.growing && this.#cursor >= this.run.steps) this.#cursor = 0;
      this.setPlaying(!this.playing);
    });
    this.scrubber.addEventListener("input", () => {
      onTouch();
      this.#cursor = Number(this.scrubber.value);
      this.setPlaying(false);
    });
  }

  // From the start if playing, and otherwise as the run ends.
  open(playing) {
    this.#cursor = playing ? 1 : Infinity;
    this.setPlaying(playing);
  }

  setRun(run, growing) {
    this.run = run;
    this.growing = growing;
    this.#drawn = null;
    this.#draw();
  }

  setPlaying(playing) {
    this.playing = playing;
    this.toggle.textContent = playing ? "Pause" : "Play";
    cancelAnimationFrame(this.#frame);
    if (playing) this.#advance(performance.now());
    this.#draw();
  }

  #advance(before) {
    this.#frame = requestAnimationFrame(() => {
      const { run } = this, now = performance.now();
      const pace = Math.max(LEAST_STEPS_A_SECOND, Math.max(run.plannedSteps, run.steps) / SECONDS_A_RUN);
      const ahead = this.#cursor + (pace * Number(this.speed.value) * (now - before)) / 1000;
      // The first move shows as soon as it arrives, at any pace.
      this.#cursor = Math.min(run.steps, Math.max(1, ahead));
      this.#draw();
      if (this.growing || this.#cursor < run.steps) return this.#advance(now);
      this.setPlaying(false);
      this.onEnd();
    });
  }

  #draw() {
    const { run } = this, step = Math.min(Math.floor(this.#cursor), run.steps);
    if (step === this.#drawn) return;
    this.#drawn = step;
    this.scrubber.max = run.steps;
    this.scrubber.value = step;
    this.position.textContent = `Move ${format(step)} of ${format(run.steps)}`;
    this.stage.show(run, step);
  }
}
