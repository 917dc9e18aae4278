// Time is the server's, carried forward by the monotonic timer. The device's date is never read.

import { h } from "./dom.js";

const URGENT_MS = 10_000;
let offset = 0;

export const now = () => performance.now() + offset;

/** The server read `serverNow` between `askedAt` and now, so the midpoint is the best estimate. */
export function setClock(serverNow, askedAt) {
  offset = serverNow - (askedAt + performance.now()) / 2;
}

class Countdown extends HTMLElement {
  #reading = null;
  #timer;

  /** `{until}` runs towards that server time, `{left}` stands still, and null shows nothing. */
  set(reading) {
    this.#reading = reading;
    this.#draw();
    return this;
  }

  connectedCallback() {
    this.#draw();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #draw() {
    clearTimeout(this.#timer);
    this.hidden = !this.#reading;
    if (!this.#reading) return;
    const running = "until" in this.#reading;
    const left = Math.max(0, running ? this.#reading.until - now() : this.#reading.left);
    const seconds = Math.ceil(left / 1000);
    this.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.classList.toggle("running", running);
    this.classList.toggle("urgent", running && left <= URGENT_MS);
    // Redraw just after each second ends, so that the digits change evenly.
    if (running && left && this.isConnected) this.#timer = setTimeout(() => this.#draw(), (left % 1000) + 5);
  }
}

customElements.define("count-down", Countdown);

export const countdown = (reading = null) => h("count-down", { role: "timer" }).set(reading);
