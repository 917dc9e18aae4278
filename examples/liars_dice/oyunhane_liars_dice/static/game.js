/** @import { Words } from "/web/kit.js" */

/** @type {Words} */
export const words = {
  title: ["Liar's dice", "Yalancı zar"],
  about: ["Bid on everyone's hidden dice, or call the bluff.", "Gizli zarlar üstüne artır ya da blöfü gör."],
  "option.dice": ["Dice for each player", "Kişi başı zar"],
  "action.bid": "{count} × {face}",
  "action.challenge": ["Liar!", "Yalan!"],
  "field.dice": ["Your dice", "Zarların"],
  "field.in_play": ["Dice in play", "Oyundaki zarlar"],
  "field.bid": ["Last bid", "Son teklif"],
  "field.count": ["At least", "En az"],
  "field.face": ["Showing", "Gelen sayı"],
  "field.shown": ["Last shown, by seat", "Son açılanlar, koltuğa göre"],
  "refusal.bid_too_low": ["Bid more dice, or a higher face.", "Daha çok zar ya da daha büyük sayı söyle."],
  "refusal.bid_too_high": ["There are not that many dice.", "O kadar zar yok."],
  "refusal.no_bid": ["Nobody has bid yet.", "Henüz teklif yok."],
  "result.last_with_dice": ["The last with any dice", "Zarı kalan son oyuncu"],
  "event.bid": ["bid {count} × {face}", "{count} tane {face} dedi"],
  "event.challenge": [
    "challenged {count} × {face}, and found {found}",
    "{count} tane {face} teklifine yalan dedi: {found} çıktı",
  ],
  "event.lost_die": ["lost a die", "bir zar kaybetti"],
};
