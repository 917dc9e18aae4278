// What the organiser can do on a tournament's screen.

import { button, confirm, dialog, field, form, h, submit } from "/web/kit.js";
import { namesOf, usersOf } from "./figures.js";
import { askToEdit, select } from "./making.js";

/** @import { Page } from "/web/kit.js" */
/** @import { Pairing, Tournament } from "./figures.js" */

/** @typedef {() => Promise<unknown>} Refresh */

/** @param {Page} page @param {Tournament} event @param {Refresh} refresh */
export function tools(page, event, refresh) {
  const { t, api } = page;
  const { id, status } = event;
  const cancel = async () =>
    (await confirm(t("run.cancel.ask"), t("run.cancel"))) && api("DELETE", `/tournaments/${id}`).then(refresh);
  const start = () => api("POST", `/tournaments/${id}/start`).then(refresh);
  return (
    (status === "open" || status === "running") && [
      status === "open" && button(t("run.start"), start, { class: "primary" }),
      event.entered > 0 && button(t("run.people"), () => askAboutPeople(page, event, refresh)),
      button(t("run.edit"), () => askToEdit(page, event, refresh)),
      button(t("run.cancel"), cancel),
    ]
  );
}

/** @param {Page} page @param {Tournament} event @param {Pairing} pairing @param {Refresh} refresh */
export function resultButton(page, event, pairing, refresh) {
  const isFixed = event.status === "canceled" || (event.format === "knockout" && pairing.round < event.round);
  const ask = () => askForResult(page, event, pairing, refresh);
  const attributes = { class: "small", "data-key": `result ${pairing.id}` };
  return pairing.sides.length > 1 && !isFixed && button(page.t("run.result"), ask, attributes);
}

/** @param {Page} page @param {Tournament} event @param {Pairing} pairing @param {Refresh} refresh */
function askForResult(page, event, pairing, refresh) {
  const { t, api } = page;
  const done = () => refresh().then(() => box.close());
  const fields = pairing.sides.map(({ place }, index) => {
    const ids = usersOf(event, pairing, index);
    const attributes = { name: ids[0], type: "number", min: 1, max: event.sides, required: true, value: place ?? "" };
    return field(t("run.place", { name: namesOf(page, event, ids) }), attributes);
  });
  /** @param {Record<string, string>} values */
  const save = ({ reason, ...given }) => {
    const places = Object.fromEntries(Object.entries(given).map(([id, place]) => [id, Number(place)]));
    return api("PUT", `/tournaments/${event.id}/pairings/${pairing.id}/result`, { places, reason }).then(done);
  };
  const replay = () => api("POST", `/tournaments/${event.id}/pairings/${pairing.id}/replay`).then(done);
  const mayReplay = event.status === "running" && pairing.round === event.round;
  /** @type {HTMLDialogElement} */
  const box = dialog(
    t("run.result"),
    form(
      save,
      fields,
      field(t("run.reason"), { name: "reason", required: true, maxlength: 200 }),
      h("div", { class: "row end" }, mayReplay && button(t("run.replay"), replay), submit(t("run.save"))),
    ),
  );
}

/** @param {Page} page @param {Tournament} event @param {Refresh} refresh */
function askAboutPeople(page, event, refresh) {
  const { t, api } = page;
  const isRunning = event.status === "running";
  /** @param {string} id @param {string | false} [note] */
  const option = (id, note) => [id, [namesOf(page, event, [id]), note].filter(Boolean).join(" · ")];
  const playing = event.standings.flatMap(({ user_ids, withdrawn }) =>
    user_ids.map((id) => option(id, withdrawn && t("withdrawn"))),
  );
  const waiting = event.entries.map(({ user_id }) => option(user_id, isRunning && t("reserves")));
  /** @param {Record<string, string>} values */
  async function act({ deed, who, reserve }) {
    const question = t("run.remove.ask", { name: namesOf(page, event, [who]) });
    if (deed === "remove" && !(await confirm(question, t("run.remove")))) return;
    if (deed === "remove") await api("DELETE", `/tournaments/${event.id}/entrants/${who}`);
    else if (deed === "admit") await api("PUT", `/tournaments/${event.id}/entrants/${who}`, {});
    else await api("PUT", `/tournaments/${event.id}/entrants/${who}/substitute`, { reserve_id: reserve });
    box.close();
    await refresh();
  }
  /** @param {string} value */
  const deed = (value) => submit(t(`run.${value}`), { name: "deed", value, class: "button" });
  const box = dialog(
    t("run.people"),
    form(
      act,
      select(t("player"), [...waiting, ...playing], { name: "who" }),
      h("div", { class: "row" }, isRunning && deed("admit"), deed("remove")),
      isRunning && waiting.length > 0 && [select(t("reserves"), waiting, { name: "reserve" }), deed("substitute")],
    ),
  );
}
