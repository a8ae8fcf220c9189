import { newId } from "./channel.js";
import { element } from "./dom.js";

const REACH_PX = { mouse: 10, pen: 14, touch: 22 };
const CLICK_PX = 4;
const EDGE_PX = 4;

// Reports clicks, and drags of the points in traces that carry `meta.handles`, in data units.
// A drag that starts on empty space is left to plotly, which zooms.
export class Gestures {
  enabled = false;

  constructor(frame, plot, channel) {
    Object.assign(this, { frame, plot, channel });
    this.ring = element(frame, "div", { className: "lab-ring", hidden: true });
    plot.addEventListener("pointerdown", (event) => this.press(event), true);
    const keepFromPlotly = (event) => {
      if (!this.holding) return;
      event.stopPropagation();
      event.preventDefault();
    };
    for (const type of ["mousedown", "mousemove", "touchstart", "touchmove"]) {
      plot.addEventListener(type, keepFromPlotly, { capture: true, passive: false });
    }
    plot.addEventListener("pointermove", (event) => {
      plot.classList.toggle("lab-grab", this.isInside(event) && this.handleAt(event) !== null);
    });
    plot.addEventListener("contextmenu", (event) => {
      const handle = this.isInside(event) ? this.handleAt(event) : null;
      if (handle === null) return;
      event.preventDefault();
      if (!this.holding) this.report({ id: newId(), kind: "remove", handle, done: true }, event);
    }, true);
  }

  isInside(event) {
    return this.enabled && event.target.classList.contains("nsewdrag");
  }

  // The pointer in pixels from the corner of the plotting area, held inside that area.
  pixels(event) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const box = this.plot.getBoundingClientRect();
    const within = (value, axis) => Math.min(Math.max(value - axis._offset, EDGE_PX), axis._length - EDGE_PX);
    return [within(event.clientX - box.left, xaxis), within(event.clientY - box.top, yaxis)];
  }

  handleAt(event) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const [left, top] = this.pixels(event);
    let nearest = null;
    let reach = REACH_PX[event.pointerType] ?? REACH_PX.mouse;
    for (const { meta, x, y } of this.plot.data) {
      meta?.handles?.forEach((handle, i) => {
        const distance = Math.hypot(xaxis.d2p(x[i]) - left, yaxis.d2p(y[i]) - top);
        if (distance < reach) [nearest, reach] = [handle, distance];
      });
    }
    return nearest;
  }

  report(gesture, event) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const [left, top] = this.pixels(event);
    this.channel.send({ ...gesture, x: xaxis.p2d(left), y: yaxis.p2d(top) });
  }

  press(down) {
    if (!this.isInside(down) || down.button !== 0 || !down.isPrimary) return;
    const gesture = { id: newId(), handle: this.handleAt(down) };
    const listening = new AbortController();
    let last = null;
    this.holding = gesture.handle !== null;
    const move = (event) => {
      if (!last && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) <= CLICK_PX) return;
      last = event;
      if (!this.holding) return;
      const box = this.frame.getBoundingClientRect();
      this.ring.hidden = false;
      this.ring.style.translate = `${event.clientX - box.left}px ${event.clientY - box.top}px`;
      this.report({ ...gesture, kind: "drag", done: false }, event);
    };
    const end = (event) => {
      if (last && this.holding) this.report({ ...gesture, kind: "drag", done: true }, last);
      if (!last && event.type === "pointerup") this.report({ ...gesture, kind: "click", done: true }, down);
      this.holding = false;
      this.ring.hidden = true;
      listening.abort();
    };
    for (const [type, listener] of [["pointermove", move], ["pointerup", end], ["pointercancel", end]]) {
      window.addEventListener(type, listener, { signal: listening.signal });
    }
  }
}
