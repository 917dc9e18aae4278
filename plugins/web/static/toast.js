// The passing message. It always has room of its own, so it covers nothing.

import { on } from "./gateway.js";
import { must } from "./must.js";

const LEAST_MS = 4_000;
const MS_A_LETTER = 70;
// In play the line beside the status has room, and the board then keeps its place under the reader's finger.
const FREE_LINE = '.stage:is([data-state="mine"], [data-state="theirs"]) .status-line:has(.table-notice:empty)';

const box = must(document.getElementById("toast"));
const notices = must(document.getElementById("notices"));
/** @type {number | undefined} */
let timer;

export const isToastShown = () => box.textContent !== "";

/** An open dialog covers the rest of the page, so the message goes inside the topmost one. */
export function placeToast() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const parent = dialog ?? document.querySelector(FREE_LINE) ?? notices;
  if (box.parentNode !== parent) parent.append(box);
}

/** @param {string} text */
export function toast(text) {
  placeToast();
  box.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(clearToast, Math.max(LEAST_MS, text.length * MS_A_LETTER));
}

/** For when the reader tries something new, since a refusal would then seem to be its answer. */
export const clearToast = () => box.replaceChildren();

on("screen", placeToast);
