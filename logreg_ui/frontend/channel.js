// Sends gestures to Python one at a time. While one is in flight, a drag's newest position
// replaces its older ones; clicks and final positions are never dropped.
const PATIENCE_MS = 4000;
const visitor = Math.random().toString(36).slice(2, 8);
let count = 0;

export const newId = () => `${visitor}-${++count}`;

export class Channel {
  waiting = [];
  inFlight = null;

  get busy() {
    return this.inFlight !== null || this.waiting.length > 0;
  }

  send(gesture) {
    if (this.waiting.at(-1)?.id === gesture.id) this.waiting.pop();
    this.waiting.push(gesture);
    if (this.inFlight === null) this.sendNext();
  }

  receive(answered, post) {
    this.post = post;
    if (answered === this.inFlight) this.sendNext();
  }

  sendNext() {
    clearTimeout(this.timer);
    const gesture = this.waiting.shift();
    this.inFlight = gesture ? newId() : null;
    if (!gesture) return;
    this.post({ ...gesture, serial: this.inFlight });
    this.timer = setTimeout(() => this.sendNext(), PATIENCE_MS);
  }

  close() {
    clearTimeout(this.timer);
  }
}
