// The socket refuses in English sentences. These are the ones that this page can meet, as words.

/** @import { Translate } from "/web/kit.js" */

export const errorWords = {
  "socket.no_room": ["No room has that code", "Bu kodla bir oda yok"],
  "socket.full": ["That room is full or already playing", "Bu oda dolu ya da oyun başlamış"],
  "socket.no_founders": ["This server has no Founders lobby", "Bu sunucuda Kurucular lobisi yok"],
  "socket.password": ["That is not the Founders password", "Kurucular şifresi bu değil"],
  "socket.founders_full": ["The Founders lobby is full", "Kurucular lobisi dolu"],
  "socket.tries": ["Too many tries. Wait {seconds} s", "Çok fazla deneme. {seconds} sn bekle"],
  "socket.in_a_room": ["You are in a room already. Leave it first", "Zaten bir odadasın. Önce oradan ayrıl"],
  "socket.in_this_room": ["You are in this room already", "Zaten bu odadasın"],
  "socket.outside": ["You are not in a room", "Bir odada değilsin"],
  "socket.no_game": ["There is no game to rejoin", "Dönebileceğin bir oyun yok"],
  "socket.seated": ["You have a seat already", "Zaten masadasın"],
  "socket.benched": ["You are on the bench", "Kenarda bekliyorsun"],
  "socket.no_seat": ["Every seat is taken", "Masada boş yer yok"],
  "socket.seats_fixed": ["Seats cannot change during a game", "Oyun sürerken yer değiştirilemez"],
  "socket.not_host": ["Only the host can start the game", "Oyunu yalnız oda sahibi başlatabilir"],
  "socket.started": ["The game has started already", "Oyun zaten başladı"],
  "socket.not_started": ["The game has not started", "Oyun henüz başlamadı"],
  "socket.not_over": ["The game is not over", "Oyun henüz bitmedi"],
  "socket.over": ["The game is over", "Oyun bitti"],
  "socket.held": [
    "The game is held until the server can read it again",
    "Sunucu yeniden okuyabilene kadar oyun bekletiliyor",
  ],
  "socket.turn": ["It is not your turn", "Sıra sende değil"],
  "socket.stale": ["The table has just changed. Try again", "Masada az önce bir şey değişti. Yeniden dene"],
  "socket.phase": ["That does not fit this phase of the round", "Turun bu aşamasında bu yapılamaz"],
  "socket.bid": ["A bid is from 1 to {most}", "1 ile {most} arasında el söyleyebilirsin"],
  "socket.not_held": ["You do not hold that card", "O kâğıt elinde yok"],
  "socket.illegal": [
    "That card is not legal: follow suit, and win the trick if you can",
    "Yerdeki renge uy; geçebiliyorsan geçmek zorundasın",
  ],
  "socket.no_round": ["There is no next round to be ready for", "Hazır olunacak yeni bir tur yok"],
  "socket.ready": ["You are ready already", "Zaten hazırsın"],
};

const SENTENCES = {
  no_room: /^No room has that code/,
  full: /^That room is full/,
  no_founders: /^This server has no Founders/,
  password: /^That is not the Founders password/,
  founders_full: /^The Founders lobby is full/,
  tries: /^Too many tries\D+(?<seconds>\d+)/,
  in_a_room: /^You are in a room already/,
  in_this_room: /^You are in this room already/,
  outside: /^You are not in a room/,
  no_game: /^There is no game to rejoin/,
  seated: /^You have a seat already/,
  benched: /^You are on the bench/,
  no_seat: /^Every seat is taken/,
  seats_fixed: /^Seats cannot change/,
  not_host: /^Only the host/,
  started: /^The game has started/,
  not_started: /^The game has not started/,
  not_over: /^The game is not over/,
  over: /^The game is over/,
  held: /^The game is held/,
  turn: /^It is not your turn/,
  stale: /^That seq/,
  phase: /^That does not fit this phase/,
  bid: /^A bid is from 1 to (?<most>\d+)/,
  not_held: /^You do not hold/,
  illegal: /^That card is not legal/,
  no_round: /^There is no next round/,
  ready: /^You are ready already/,
};

/** @param {string} message @param {Translate} t */
export function explain(message, t) {
  for (const [key, sentence] of Object.entries(SENTENCES)) {
    const found = message.match(sentence);
    if (found) return t(`socket.${key}`, found.groups);
  }
  return message;
}
