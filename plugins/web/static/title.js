// The tab's title. An alert takes the place of the screen's own title for as long as it is set.

import { site } from "./site.js";

let [own, alert] = [null, null];

const draw = () => (document.title = [alert ?? own, site.name].filter(Boolean).join(" · "));

export const setTitle = (text) => draw((own = text));
export const setAlert = (text) => draw((alert = text));
