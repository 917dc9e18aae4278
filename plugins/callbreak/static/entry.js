// The screen for entering a room. It is built once, so that socket messages do not interrupt typing.

import { button, countdown, field, form, h, must, redraw, toast } from "/web/kit.js";

/** @import { Api, Child, LobbyPage } from "/web/kit.js" */
/** @import { Kept } from "./connection.js" */

const MAX_NAME_LENGTH = 20;

export class EntryScreen {
  /**
   * `enter(name, message)` sends a message under that name. `code` is that of the link which led here, or empty.
   * @param {LobbyPage<Kept>} page @param {{founders: boolean, code: string}} fields
   * @param {(name: string, message: Api.ToCallbreakWs) => void} enter
   */
  constructor({ t, store, name }, { founders, code }, enter) {
    const nameField = field(t("name"), {
      name: "name",
      value: store.get("name") ?? [...name].slice(0, MAX_NAME_LENGTH).join(""),
      maxlength: MAX_NAME_LENGTH,
      autocomplete: "nickname",
    });
    const input = must(nameField.querySelector("input"));
    this.t = t;
    /** @param {Api.ToCallbreakWs} message */
    this.ask = (message) => {
      const name = input.value.trim();
      if (name) return enter(name, message.t === "founders" ? { ...message, name } : message);
      toast(t("name.blank"));
      input.focus();
    };
    /** @param {string} key @param {Api.ToCallbreakWs} message @param {string} [kind] */
    const asking = (key, message, kind) => button(t(key), () => this.ask(message), { class: kind });
    /** @param {string} key @param {...Child} children */
    const way = (key, ...children) =>
      h("section", { class: "card way" }, h("h2", {}, t(key)), h("p", { class: "muted" }, t(`${key}.about`)), children);
    /**
     * @param {(values: Record<string, string>) => Api.ToCallbreakWs} message @param {string} key @param {Child} control
     */
    const entry = (message, key, control) =>
      form(
        (values) => this.ask(message(values)),
        h("div", { class: "entry" }, control, h("button", { class: "button" }, t(key))),
      );
    this.online = h("small");
    this.offer = h("div", { class: "card call" });
    this.invitation = h(
      "div",
      { class: "card call" },
      code && [h("strong", {}, t("invited", { code })), asking("invited.do", { t: "join", code }, "primary")],
    );
    this.element = h(
      "div",
      { class: "stack" },
      h(
        "section",
        { class: "felt welcome" },
        h("img", { src: new URL("emblem.svg", import.meta.url), alt: "" }),
        h("div", {}, h("h1", {}, t("title")), h("p", {}, t("about")), this.online),
        nameField,
      ),
      this.offer,
      this.invitation,
      h(
        "div",
        { class: "ways" },
        way("quick", asking("quick.do", { t: "quick" }, "primary")),
        way(
          "friends",
          asking("create", { t: "create" }),
          entry(
            (values) => ({ t: "join", code: values.code }),
            "join",
            field(t("code"), {
              name: "code",
              required: true,
              autocomplete: "off",
              autocapitalize: "characters",
              spellcheck: "false",
            }),
          ),
        ),
        founders &&
          way(
            "founders",
            entry(
              ({ password }) => ({ t: "founders", name: "", password }),
              "founders.do",
              field(t("founders.password"), {
                name: "password",
                type: "password",
                required: true,
                autocomplete: "off",
              }),
            ),
          ),
      ),
    );
  }

  /** @param {number} count */
  showOnline(count) {
    this.online.textContent = this.t("online", { count });
  }

  /** @param {{code: string, until: number} | null} offer */
  showOffer(offer) {
    const { t } = this;
    redraw(
      this.offer,
      offer && [
        h(
          "div",
          {},
          h("strong", {}, t("offer", offer)),
          h("p", { class: "muted" }, t("offer.left"), countdown({ until: offer.until })),
        ),
        button(t("rejoin"), () => this.ask({ t: "rejoin" }), { class: "primary" }),
      ],
    );
  }

  forgetInvitation() {
    redraw(this.invitation);
  }
}
