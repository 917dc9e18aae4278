// All that a game or a plugin may import from the page. docs/boards.md lists each name.

export { isRefusal } from "./api.js";
export { countdown, now } from "./clock.js";
export { find, h, redraw, redrawer, saveFile, svg } from "./dom.js";
export { calendarDay, dateAndTime, language, listed, locale } from "./language.js";
export { must } from "./must.js";
export {
  button,
  choice,
  confirm,
  dialog,
  field,
  form,
  link,
  notice,
  person,
  report,
  shareLink,
  submit,
  toast,
} from "./widgets.js";
