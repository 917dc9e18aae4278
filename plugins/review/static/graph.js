// Who stood better at each step of a replay. The reader's side is the light one, at the bottom.

import { h, svg } from "/web/kit.js";

/** @typedef {{step: number, lead: number, mark?: string | null, own: boolean}} Plotted `lead` is from -1 to 1. */

/** Small leads decide games too, so they get more of the height. @param {number} lead */
const heightOf = (lead) => 50 - (44 * Math.tanh(2 * lead)) / Math.tanh(2);

/**
 * `pick(step)` is given the step that was tapped, or the one before a mark that is near it.
 * @param {string} label @param {number} last The replay's last step. @param {(step: number) => void} pick
 */
export function makeGraph(label, last, pick) {
  /** @param {number} step */
  const across = (step) => (100 * step) / Math.max(1, last);
  const [area, cursor, marks] = [svg("polygon"), svg("line", { class: "cursor", y2: "100%" }), svg("g")];
  const picture = svg(
    "svg",
    { role: "img", "aria-label": label },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, area),
    svg("line", { x2: "100%", y1: "50%", y2: "50%" }),
    cursor,
    marks,
  );
  /** @type {Plotted[]} */
  let marked = [];

  /** @param {MouseEvent} event */
  function onclick({ clientX }) {
    const { x, width } = picture.getBoundingClientRect();
    const tapped = ((clientX - x) / width) * last;
    /** @param {Plotted} point */
    const pixelsTo = ({ step }) => (Math.abs(step - tapped) / last) * width;
    const [nearest] = marked.filter((point) => pixelsTo(point) < 10).sort((a, b) => pixelsTo(a) - pixelsTo(b));
    pick(nearest ? nearest.step - 1 : Math.round(tapped));
  }

  return {
    element: h("div", { class: "review-graph", onclick }, picture),
    /** @param {Plotted[]} points @param {boolean} whole Whether the last lead holds to the end. */
    plot(points, whole) {
      const final = points.at(-1) ?? { step: 0, lead: 0 };
      const end = { ...final, step: whole ? last : final.step };
      const line = [...points, end].map(({ step, lead }) => `${across(step)},${heightOf(lead)}`);
      area.setAttribute("points", ["0,100 0,50", ...line, `${across(end.step)},100`].join(" "));
      marked = points.filter(({ mark }) => mark);
      marks.replaceChildren(
        ...marked.map(({ step, lead, mark, own }) =>
          svg("circle", {
            class: [mark, own && "own"],
            cx: `${across(step)}%`,
            cy: `${heightOf(lead)}%`,
            r: own ? 4 : 2.5,
          }),
        ),
      );
    },
    /** @param {number} step */
    point(step) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${across(step)}%`);
    },
  };
}
