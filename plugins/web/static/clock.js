// Time is the server's, carried forward by the monotonic timer. The device's date is never read.

/** @import { Reading } from "/web/kit.js" */

const URGENT_MS = 10_000;
let offset = 0;

/** The server's time. */
export const now = () => performance.now() + offset;

/**
 * The server read `serverNow` between `askedAt` and now, so the midpoint is the best estimate.
 * @param {number} serverNow @param {number} askedAt
 */
export function setClock(serverNow, askedAt) {
  offset = serverNow - (askedAt + performance.now()) / 2;
}

class Countdown extends HTMLElement {
  /** @type {Reading | null} */
  #reading = null;
  /** @type {number | undefined} */
  #timer;

  /**
   * `{until}` runs towards that server time, `{left}` stands still, and null shows nothing.
   * @param {Reading | null} reading
   */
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
    const { until, left: standing } = this.#reading;
    const running = until !== undefined;
    const left = Math.max(0, running ? until - now() : standing);
    const seconds = Math.ceil(left / 1000);
    this.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.classList.toggle("running", running);
    this.classList.toggle("urgent", running && left <= URGENT_MS);
    // Redraw just after each second ends, so that the digits change evenly.
    if (running && left && this.isConnected) this.#timer = setTimeout(() => this.#draw(), (left % 1000) + 5);
  }
}

customElements.define("count-down", Countdown);

/** A clock element, which has `set(reading)`. @param {Reading | null} [reading] */
export function countdown(reading = null) {
  const element = new Countdown();
  element.setAttribute("role", "timer");
  return element.set(reading);
}
