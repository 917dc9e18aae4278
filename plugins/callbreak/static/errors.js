// The socket refuses in English sentences. These are the ones that this page can meet, in Turkish.

import { language } from "/web/kit.js";

/** @type {[RegExp, string][]} */
const TURKISH = [
  [/^No room has that code/, "Bu kodla bir oda yok"],
  [/^That room is full/, "Bu oda dolu ya da oyun başlamış"],
  [/^This server has no Founders/, "Bu sunucuda Kurucular lobisi yok"],
  [/^That is not the Founders password/, "Kurucular şifresi bu değil"],
  [/^The Founders lobby is full/, "Kurucular lobisi dolu"],
  [/^Too many tries\D+(\d+)/, "Çok fazla deneme. $1 sn bekle"],
  [/^You are in (a|this) room already/, "Zaten bir odadasın"],
  [/^You are not in a room/, "Bir odada değilsin"],
  [/^There is no game to rejoin/, "Dönebileceğin bir oyun yok"],
  [/^You have a seat already/, "Zaten masadasın"],
  [/^You are on the bench/, "Kenarda bekliyorsun"],
  [/^Every seat is taken/, "Masada boş yer yok"],
  [/^Seats cannot change/, "Oyun sürerken yer değiştirilemez"],
  [/^Only the host/, "Oyunu yalnız oda sahibi başlatabilir"],
  [/^The game has started/, "Oyun zaten başladı"],
  [/^The game has not started/, "Oyun henüz başlamadı"],
  [/^The game is not over/, "Oyun henüz bitmedi"],
  [/^The game is over/, "Oyun bitti"],
  [/^It is not your turn/, "Sıra sende değil"],
  [/^That seq/, "Masada az önce bir şey değişti. Yeniden dene"],
  [/^That does not fit this phase/, "Turun bu aşamasında bu yapılamaz"],
  [/^A bid is from 1 to (\d+)/, "1 ile $1 arasında el söyleyebilirsin"],
  [/^You do not hold/, "O kâğıt elinde yok"],
  [/^That card is not legal/, "Yerdeki renge uy; geçebiliyorsan geçmek zorundasın"],
  [/^There is no next round/, "Hazır olunacak yeni bir tur yok"],
  [/^You are ready already/, "Zaten hazırsın"],
];

/** @param {string} message */
export function explain(message) {
  for (const [pattern, words] of language === "tr" ? TURKISH : []) {
    const found = message.match(pattern);
    if (found) return found[0].replace(pattern, words);
  }
  return message;
}
