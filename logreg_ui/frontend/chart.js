import { element } from "./dom.js";
import { Panel, decode } from "./panel.js";
import { Player } from "./player.js";

let plotly;
const loadPlotly = () =>
  (plotly ??= new Promise((onload, onerror) =>
    element(document.head, "script", { src: new URL("plotly.min.js", import.meta.url), onload, onerror }),
  ));

// One or more plotly figures in a row, and the player that animates them together.
export class Chart {
  panels = [];

  constructor(root, channel) {
    Object.assign(this, { root, channel });
    this.grid = element(root, "div", { className: "lab-panels" });
  }

  async show(spec) {
    this.spec = spec;
    await loadPlotly();
    if (this.spec !== spec) return;
    while (this.panels.length > spec.panels.length) this.panels.pop().close();
    spec.panels.forEach((panel, index) => {
      this.panels[index] ??= new Panel(this.grid, this.channel, `${spec.key}-${index + 1}`);
      this.panels[index].describe(panel, spec.height);
    });
    if (spec.player) this.player ??= new Player(this.root, this.channel, () => this.draw());
    this.player?.load(spec.player && decode(spec.player), JSON.stringify(spec.player));
    this.draw();
  }

  // Draws the newest state; any that arrive during a draw are merged into one more.
  async draw() {
    this.stale = true;
    if (this.drawing) return;
    this.drawing = true;
    try {
      while (this.stale && this.spec) {
        this.stale = false;
        await Promise.all(this.panels.map((panel, index) => panel.draw(this.player?.frameOf(index))));
        this.root.dataset.drawn = Number(this.root.dataset.drawn ?? 0) + 1;
      }
    } finally {
      this.drawing = false;
    }
  }

  close() {
    this.spec = null;
    this.player?.pause();
    this.panels.forEach((panel) => panel.close());
  }
}
