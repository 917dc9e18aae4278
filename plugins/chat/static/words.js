// The words of the chat window and of a person's dialog.

import { dateAndTime, isRefusal } from "/web/kit.js";

/** @import { Translate } from "/web/kit.js" */

export const words = {
  table: ["Table", "Masa"],
  room: ["Room", "Oda"],
  close: ["Close the chat", "Sohbeti kapat"],
  message: ["Message", "Mesaj"],
  "message.table": ["To the table", "Masaya yaz"],
  "message.room": ["To the room", "Odaya yaz"],
  send: ["Send", "Gönder"],
  older: ["Earlier messages", "Önceki mesajlar"],
  nothing: ["Nobody has said anything yet.", "Henüz kimse bir şey yazmadı."],
  withheld: ["The players will see this when the game ends.", "Oyuncular bunu oyun bitince görecek."],
  quiet: ["You will see what others write when the game ends.", "Başkalarının yazdıklarını oyun bitince göreceksin."],
  empty: ["Write something first.", "Önce bir şeyler yaz."],
  long: [
    "A message can have 500 characters, and this has {count}.",
    "Bir mesaj en çok 500 karakter olabilir; bu {count} karakter.",
  ],
  RATE_LIMITED: ["You are writing too fast. Try again in a moment.", "Çok hızlı yazıyorsun. Birazdan yeniden dene."],
  CHAT_MUTED: ["A moderator has muted you until {until}.", "Bir moderatör seni susturdu (bitiş: {until})."],
  CHAT_NOT_AT_TABLE: [
    "Only this table's players and spectators can talk here.",
    "Burada yalnızca masanın oyuncuları ve izleyicileri konuşabilir.",
  ],
  rejoining: [
    "Reconnecting to the table. Try again in a moment.",
    "Masaya yeniden bağlanılıyor. Birazdan yeniden dene.",
  ],
  "error.UNKNOWN_MESSAGE": ["That message is gone.", "O mesaj silinmiş."],
  MISSING_PERMISSIONS: ["You may not do that in this room.", "Bu odada bunu yapamazsın."],
  "phrase.0": ["Hello!", "Selam!"],
  "phrase.1": ["Good luck", "Bol şans"],
  "phrase.2": ["Well played", "Eline sağlık"],
  "phrase.3": ["One moment", "Bir dakika"],
  "phrase.4": ["Thanks", "Sağ ol"],
  "phrase.5": ["One more?", "Bir el daha?"],
  block: ["Block", "Engelle"],
  unblock: ["Unblock", "Engeli kaldır"],
  "block.about": [
    "You get none of their messages, and they cannot join you at a public table.",
    "Mesajlarını almazsın; herkese açık bir masada sana katılamaz.",
  ],
  blocked: ["People you have blocked", "Engellediğin kişiler"],
  delete: ["Delete this message", "Bu mesajı sil"],
  "mute.600": ["Mute for 10 minutes", "10 dakika sustur"],
  "mute.86400": ["Mute for a day", "Bir gün sustur"],
  unmute: ["Lift the mute", "Susturmayı kaldır"],
};

export const PHRASES = Object.keys(words).filter((key) => key.startsWith("phrase."));

/**
 * A refusal in the reader's words.
 * @param {unknown} error @param {Translate} t
 */
export function explain(error, t) {
  if (!isRefusal(error)) throw error;
  const until = error.until && dateAndTime(error.until);
  return error.code in words ? t(error.code, { until }) : error.explain();
}
