import { newId } from "./channel.js";
import { element } from "./dom.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  constructor(root, channel) {
    this.channel = channel;
    this.bar = element(root, "div", { className: "lab-tabs", role: "tablist" });
    this.bar.onkeydown = ({ key, target }) => {
      if (!(key in ARROWS)) return;
      const next = this.tabs.at((this.tabs.indexOf(target) + ARROWS[key]) % this.tabs.length);
      next.focus();
      next.click();
    };
  }

  show({ labels, open }) {
    this.tabs ??= labels.map((textContent, tab) => {
      const onclick = () => {
        this.mark(tab);
        this.channel.send({ id: newId(), tab, done: true });
      };
      return element(this.bar, "button", { type: "button", role: "tab", textContent, onclick });
    });
    if (!this.channel.busy) this.mark(open);
  }

  mark(open) {
    this.tabs.forEach((tab, index) => {
      tab.ariaSelected = String(index === open);
      tab.tabIndex = index === open ? 0 : -1;
    });
  }

  close() {}
}
