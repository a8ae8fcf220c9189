// Entry point of the component. Python computes every number; this code draws and reports.
import { Channel } from "./channel.js";
import { Chart } from "./chart.js";
import { Sliders } from "./sliders.js";
import { Tabs } from "./tabs.js";

const mounted = new WeakMap();

export function render(root, spec, setStateValue) {
  if (mounted.get(root)?.key !== spec.key) {
    unmount(root);
    const channel = new Channel();
    const View = { chart: Chart, sliders: Sliders, tabs: Tabs }[spec.kind];
    root.dataset.key = spec.key;
    mounted.set(root, { key: spec.key, channel, view: new View(root, channel) });
  }
  const { channel, view } = mounted.get(root);
  channel.receive(spec.answers, (gesture) => setStateValue("gesture", gesture));
  view.show(spec);
}

export function unmount(root) {
  mounted.get(root)?.channel.close();
  mounted.get(root)?.view.close();
  mounted.delete(root);
  root.replaceChildren();
}

// Streamlit adds a history entry whenever the scene in the address changes, which traps Back.
const pushState = history.pushState.bind(history);
history.pushState = (state, unused, url) =>
  new URL(url, location).pathname === location.pathname
    ? history.replaceState(state, unused, url)
    : pushState(state, unused, url);
