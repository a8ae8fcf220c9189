import { newId } from "./channel.js";
import { element } from "./dom.js";

export class Sliders {
  rows = [];

  constructor(root, channel) {
    Object.assign(this, { root, channel });
  }

  show({ sliders }) {
    this.sliders = sliders;
    while (this.rows.length > sliders.length) this.rows.pop().row.remove();
    sliders.forEach((slider, index) => {
      const { name, box, range, held } = (this.rows[index] ??= this.addRow(index));
      name.textContent = range.ariaLabel = slider.label;
      box.ariaLabel = `${slider.label}, typed`;
      range.max = slider.stops.length - 1;
      // An answer to an earlier position must not pull the handle back.
      if (held || this.channel.busy) return;
      range.value = slider.position;
      range.ariaValueText = String(slider.value);
      if (!box.dataset.typing) box.value = slider.value;
    });
  }

  addRow(index) {
    const row = element(this.root, "div", { className: "lab-slider" });
    const name = element(row, "span");
    const box = element(row, "input", { type: "number", step: "any" });
    const range = element(row, "input", { type: "range", min: 0, step: 1 });
    const parts = { row, name, box, range, held: false };
    const id = newId();
    const report = (value, done) => this.channel.send({ id, slider: index, value, done });
    const moved = (done) => {
      const value = this.sliders[index].stops[range.value];
      box.value = range.ariaValueText = value;
      report(value, done);
    };
    let dragged = false;
    range.onpointerdown = () => (parts.held = true);
    range.oninput = () => {
      dragged = parts.held;
      moved(!parts.held);
    };
    // Not "change", which stays silent when a drag ends where it began.
    range.onpointerup = range.onpointercancel = range.ontouchend = range.onblur = () => {
      if (dragged) moved(true);
      parts.held = dragged = false;
    };
    box.oninput = () => (box.dataset.typing = "yes");
    box.onchange = () => {
      delete box.dataset.typing;
      if (Number.isFinite(box.valueAsNumber)) report(box.valueAsNumber, true);
      else box.value = this.sliders[index].value;
    };
    return parts;
  }

  close() {}
}
