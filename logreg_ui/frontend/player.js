import { newId } from "./channel.js";
import { element } from "./dom.js";

const SHORTEST_PLAY_MS = 2500;
const FRAME_MS = 1000 / 40;

// Steps through frames that Python computed. Python hears only where the player comes to rest.
export class Player {
  frame = 0;

  constructor(root, channel, draw) {
    Object.assign(this, { channel, draw, id: newId() });
    const bar = element(root, "div", { className: "lab-player" });
    root.prepend(bar);
    const button = (textContent, onclick) => element(bar, "button", { type: "button", textContent, onclick });
    this.toggle = button("Play", () => (this.playing ? this.rest(this.frame) : this.play()));
    button("Step back", () => this.rest(this.frame - 1));
    button("Step", () => this.rest(this.frame + 1));
    this.scrubber = element(bar, "input", { type: "range", min: 0, step: 1, ariaLabel: "Iteration" });
    this.scrubber.oninput = () => {
      this.pause();
      this.go(this.scrubber.valueAsNumber);
    };
    this.scrubber.onchange = () => this.rest(this.scrubber.valueAsNumber);
    this.label = element(bar, "span");
  }

  get last() {
    return this.run.labels.length - 1;
  }

  load(run, signature) {
    if (signature === this.signature) return;
    const undisturbed = this.run?.labels.at(-1) === run.labels.at(-1) && (this.playing || this.channel.busy);
    Object.assign(this, { run, signature });
    this.scrubber.max = this.last;
    if (!undisturbed) this.pause();
    this.place(undisturbed ? this.frame : run.position);
  }

  frameOf(panel) {
    const tracks = this.run.tracks.filter((track) => track.panel === panel);
    const sofar = (values) => values.subarray(0, this.run.iterations[this.frame] + 1);
    const now = (values) => sofar(values).slice(-1);
    return new Map(
      tracks.map(({ trace, show, x, y }) => [
        trace,
        (whole) => {
          if (show === "frames") return { x: x?.[this.frame] ?? whole.x, y: y[this.frame] };
          const part = show === "trail" ? sofar : now;
          return { x: part(whole.x), y: part(whole.y) };
        },
      ]),
    );
  }

  place(frame) {
    this.frame = this.scrubber.value = Math.min(Math.max(frame, 0), this.last);
    this.label.textContent = this.scrubber.ariaValueText = this.run.labels[this.frame];
  }

  go(frame) {
    this.place(frame);
    this.draw();
  }

  play() {
    const first = this.frame === this.last ? 0 : this.frame;
    const interval = Math.max(FRAME_MS, SHORTEST_PLAY_MS / (this.last + 1));
    const started = performance.now();
    const tick = () => {
      const frame = first + Math.floor((performance.now() - started) / interval);
      if (frame >= this.last) return this.rest(this.last);
      if (frame !== this.frame) this.go(frame);
      this.playing = requestAnimationFrame(tick);
    };
    this.toggle.textContent = "Pause";
    tick();
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.toggle.textContent = "Play";
  }

  rest(frame) {
    this.pause();
    this.go(frame);
    const iteration = this.frame === this.last ? null : this.run.iterations[this.frame];
    this.channel.send({ id: this.id, kind: "rest", iteration, done: true });
  }
}
