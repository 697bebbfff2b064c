// One run of an interactive problem, built up from its trace and its transcript.
// A step is a line printed by the program. Traces come from any package, so no field is trusted.

const MOST_BARS = 400;

const list = (value) => (Array.isArray(value) ? value : []);
const texts = (value) => list(value).map(String);
const numbers = (value) => list(value).map((item) => Number(item) || 0);
const entries = (value) => (value && typeof value === "object" ? Object.entries(value) : []);
const series = (value) => entries(value).map(([name, values]) => ({ name, values: numbers(values) }));

// The index of the last item of a sorted list whose key is at most `limit`, or -1.
export function lastAtMost(items, limit, key = (item) => item) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export class Run {
  plannedSteps = 0;
  item = "";
  hint = "";
  curveName = "";
  maximise = false;
  signs = new Map();
  baselines = [];
  curve = { steps: [0], values: [0] };
  episodes = [];
  endFacts = null;
  // Row k holds step k and the judge's answer; row 0 holds what the judge says first.
  traced = [{ move: null, replies: [] }];
  spoken = [{ move: null, replies: [] }];
  lineCounts = { trace: 0, transcript: 0 };

  // Secret tests have no transcript, but their trace lists the moves.
  get rows() {
    return this.lineCounts.transcript && this.spoken.length >= this.traced.length ? this.spoken : this.traced;
  }

  get steps() {
    return this.rows.length - 1;
  }

  add(stream, lines) {
    this.lineCounts[stream] += lines.length;
    for (const line of lines) {
      if (stream === "trace") this.#trace(line);
      else if (line.startsWith(">")) this.spoken.push({ move: line.slice(1), replies: [] });
      else this.spoken.at(-1).replies.push(line.replace(/^</, ""));
    }
  }

  episodeAt(step) {
    return this.episodes[Math.max(0, lastAtMost(this.episodes, step - 1, (episode) => episode.from))];
  }

  #trace(line) {
    let event;
    try {
      event = JSON.parse(line);
    } catch {
      return;
    }
    const episode = this.episodes.at(-1);
    if (event?.event === "start") this.#start(event);
    else if (event?.event === "episode") this.#episode(event);
    else if (event?.event === "frame") this.#frame(event, episode ?? this.#episode({}));
    else if (event?.event === "reveal" && episode) episode.reveal = { bars: series(event.bars), facts: entries(event.facts) };
    else if (event?.event === "end") this.endFacts = entries(event.facts);
  }

  #start(event) {
    this.plannedSteps = Number(event.steps) || 0;
    [this.item, this.hint, this.curveName] = [event.item, event.hint, event.curve].map((text) => String(text ?? ""));
    this.maximise = event.goal === "max";
    this.signs = new Map(entries(event.signs).map(([reply, sign]) => [reply, { ...sign }]));
    const steps = numbers(event.baselines?.steps);
    this.baselines = series(event.baselines?.curves).map(({ name, values }) => ({
      name,
      steps: [0, ...steps.slice(0, values.length)],
      values: [0, ...values.slice(0, steps.length)],
    }));
  }

  #episode(event) {
    const episode = {
      title: String(event.title ?? ""),
      from: this.traced.length - 1,
      steps: Number(event.steps) || 0,
      facts: entries(event.facts),
      labels: texts(event.labels).slice(0, MOST_BARS),
      buttons: texts(event.buttons).slice(0, MOST_BARS),
      frames: [],
      reveal: null,
    };
    this.episodes.push(episode);
    return episode;
  }

  #frame(event, episode) {
    const replies = texts(event.replies);
    texts(event.moves).forEach((move, index) => this.traced.push({ move, replies: replies.slice(index, index + 1) }));
    const step = this.traced.length - 1;
    episode.frames.push({ step, bars: series(event.bars) });
    if (Number.isFinite(event.curve)) {
      this.curve.steps.push(step);
      this.curve.values.push(event.curve);
    }
  }
}

// A curve's value at any step, on the straight line between its points.
export function valueAt({ steps, values }, step) {
  const before = Math.max(0, lastAtMost(steps, step));
  if (before === steps.length - 1) return values[before];
  const share = (step - steps[before]) / (steps[before + 1] - steps[before]);
  return values[before] + share * (values[before + 1] - values[before]);
}
