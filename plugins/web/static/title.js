// The tab's title. An alert takes the place of the screen's own title for as long as it is set.

let [own, alert] = [null, null];

const draw = () => (document.title = [alert ?? own, "Oyunhane"].filter(Boolean).join(" · "));

export const setTitle = (text) => draw((own = text));
export const setAlert = (text) => draw((alert = text));
