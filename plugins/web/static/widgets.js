import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { locale, t } from "./language.js";
import { must } from "./must.js";
import { clearToast, placeToast, toast } from "./toast.js";

/** @import { Attributes, Child, EventOn, Falsy } from "/web/kit.js" */

/** @typedef {readonly [value: string | number, label: Child]} Choice */

export { isToastShown, toast } from "./toast.js";

/**
 * Show a refusal to the reader. Any other error is a bug, and is thrown again.
 * @param {unknown} error @param {(text: string) => unknown} [tell]
 */
export function report(error, tell = toast) {
  if (!(error instanceof Refusal)) throw error;
  tell(error.explain());
}

/**
 * For work in the background that will be tried again, so that a refusal need not be shown.
 * @template Value
 * @param {Promise<Value>} work
 */
export const quietly = (work) => work.catch((error) => report(error, () => {}));

/**
 * Mark the control busy until `work` has finished, and ignore further use until then.
 * @param {Element} control @param {() => unknown} work @param {(text: string) => unknown} [tell]
 */
export async function whileBusy(control, work, tell) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  clearToast();
  try {
    await work();
  } catch (error) {
    report(error, tell);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * @param {Child} label @param {() => unknown} work @param {Attributes<HTMLButtonElement>} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, work, attributes = {}) {
  const onclick = () => whileBusy(element, work);
  /** @type {HTMLButtonElement} */
  const element = h(
    "button",
    { type: "button", "data-key": label, ...attributes, class: ["button", attributes.class].flat(), onclick },
    label,
  );
  return element;
}

/** A form's main button. @param {Child} label @param {Attributes<HTMLButtonElement>} [attributes] */
export const submit = (label, attributes) => h("button", { class: "button primary", ...attributes }, label);

/**
 * A link that looks like a button. `kind` is a class, such as `small`.
 * @param {Child} label @param {string} href @param {string | Falsy} [kind]
 */
export const link = (label, href, kind) => h("a", { href, class: ["button", kind], "data-key": href }, label);

/**
 * `work` gets the fields by name. A refusal is shown inside the form, which keeps what was typed.
 * @param {(values: Record<string, string>) => unknown} work @param {...Child} children @returns {HTMLFormElement}
 */
export function form(work, ...children) {
  const fault = h("p", { class: "fault", role: "alert" });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    fault.textContent = "";
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
    const submitter = /** @type {HTMLButtonElement | null} */ (event.submitter);
    if (submitter?.name) values[submitter.name] = submitter.value;
    whileBusy(
      element,
      () => work(values),
      (text) => (fault.textContent = text),
    );
  };
  const element = h("form", { class: "stack", onsubmit }, children, fault);
  return element;
}

/** A labelled input. @param {Child} label @param {Attributes<HTMLInputElement>} [attributes] */
export const field = (label, attributes) =>
  h("label", { class: "field" }, h("span", {}, label), h("input", attributes));

/**
 * Radio buttons in a row. `options` are `[value, label]`.
 * @param {string} legend @param {string} name @param {Choice[]} options @param {string | number | null} [chosen]
 * @param {(event: EventOn<HTMLInputElement>) => unknown} [onchange]
 */
export function choice(legend, name, options, chosen, onchange) {
  /** @param {Choice} choice */
  const option = ([value, label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), h("span", {}, label));
  return h(
    "fieldset",
    { class: "choice", onchange: /** @type {EventListener | undefined} */ (onchange) },
    h("legend", {}, legend),
    h("div", {}, options.map(option)),
  );
}

/** Opens a dialog. @param {string} title @param {...Child} children @returns {HTMLDialogElement} */
export function dialog(title, ...children) {
  const close = h(
    "button",
    { type: "button", class: "close", "aria-label": t("close"), onclick: () => box.close() },
    "×",
  );
  const onclose = () => {
    box.remove();
    placeToast();
  };
  /** @type {HTMLDialogElement} */
  const box = h("dialog", { class: "card", "aria-label": title, onclose }, h("h2", {}, title), children, close);
  document.body.append(box);
  box.showModal();
  placeToast();
  return box;
}

/** Asks in a dialog. @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function confirm(question, yes) {
  return new Promise((resolve) => {
    const answers = [button(t("cancel"), () => box.close()), button(yes, () => box.close("yes"), { class: "primary" })];
    const box = dialog(question, h("div", { class: "row end" }, answers));
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}

/** A centred card, for a screen that says one thing. @param {Child} title @param {...Child} children */
export const notice = (title, ...children) =>
  h("section", { class: "card narrow stack notice" }, h("h1", {}, title), children);

/** @param {{name: string, bot?: boolean}} fields */
export function avatar({ name, bot = false }) {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + must(letter.codePointAt(0))) % 360, 7);
  const initial = bot ? "⚙\ufe0e" : ([...name.trim().replace(/^#[\d-]+ /, "")][0] ?? "?").toLocaleUpperCase(locale);
  return h("span", { class: ["avatar", bot && "bot"], style: { "--hue": hue }, "aria-hidden": true }, initial);
}

/** An avatar with a name. @param {{name: string, bot?: boolean}} who */
export const person = (who) => h("span", { class: "person" }, avatar(who), h("bdi", {}, who.name));

/** A link with a Copy button. @param {string} url */
export function shareLink(url) {
  const input = h("input", {
    readonly: true,
    value: url,
    "aria-label": t("invite.link"),
    onfocus: ({ target }) => target.select(),
  });
  const copy = () => {
    input.select();
    // The newer clipboard API is missing over plain HTTP, which is how a home network is served.
    if (document.execCommand("copy")) toast(t("invite.copied"));
  };
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return h(
    "div",
    { class: "share" },
    input,
    button(t("invite.copy"), copy, { class: "primary" }),
    local && h("small", {}, t("invite.local")),
  );
}
