// The words of a call. They are not in the entry module, which every visitor loads.

export const words = {
  mute: ["Mute", "Mikrofonu kapat"],
  "line.on": ["Microphone on", "Mikrofon açık"],
  "line.muted": ["Microphone off", "Mikrofon kapalı"],
  "line.stopped": ["The microphone has stopped", "Mikrofon durdu"],
  "line.apart": ["players only", "yalnızca oyuncular"],
  "line.renew": ["Try again", "Yeniden dene"],
  "line.leave": ["Leave", "Ayrıl"],
  inside: ["In the call: {names}", "Konuşmada: {names}"],
  apart: [
    "In a ranked game only its players hear each other. You join the others again afterwards.",
    "Dereceli oyunda yalnızca oyuncular birbirini duyar. Oyun bitince diğerlerine yeniden katılırsın.",
  ],
  "apart.others": [
    "Away from the call until their ranked game ends: {names}.",
    "Dereceli oyun bitene kadar konuşmadan ayrılanlar: {names}.",
  ],
  together: ["You are back in the room's call.", "Yeniden odanın konuşmasındasın."],
  "who.room": [
    "Up to eight people in this room can talk together.",
    "Bu odada en çok sekiz kişi birlikte konuşabilir.",
  ],
  "who.table": ["This table's players can talk together.", "Bu masanın oyuncuları birlikte konuşabilir."],
  "who.nobody": [
    "Here only a table's players talk together. Sit down first.",
    "Burada yalnızca bir masanın oyuncuları konuşur. Önce bir masaya otur.",
  ],
  direct: [
    "Browsers connect directly, so the others in the call can learn your IP address.",
    "Tarayıcılar doğrudan bağlanır; konuşmadaki diğer kişiler IP adresini öğrenebilir.",
  ],
  relayed: [
    "Calls go through this site's relay, which hides your IP address from the others.",
    "Konuşmalar bu sitenin aktarıcısından geçer; IP adresin diğerlerinden gizlenir.",
  ],
  no_relay: [
    "There are no calls in this site's public rooms, since it has no relay to hide your IP address from strangers. You can talk in a private room.",
    "Bu sitede IP adresini yabancılardan gizleyecek bir aktarıcı olmadığı için herkese açık odalarda sesli sohbet yok. Özel bir odada konuşabilirsin.",
  ],
  join: ["Join", "Katıl"],
  leave: ["Leave the call", "Konuşmadan ayrıl"],
  muted: ["Mute my microphone", "Mikrofonumu kapat"],
  deaf: ["Hear nobody", "Kimseyi duyma"],
  alone: ["Nobody else is in the call yet.", "Konuşmada henüz başka kimse yok."],
  volume: ["Volume of {name}", "{name} için ses düzeyi"],
  "state.connecting": ["connecting", "bağlanıyor"],
  "state.failed": ["cannot connect", "bağlanamıyor"],
  "state.muted": ["muted", "mikrofonu kapalı"],
  "state.silenced": ["turned down", "sesi kısıldı"],
  "state.speaking": ["speaking", "konuşuyor"],
  "state.listening": ["in the call", "konuşmada"],
  failed: [
    "The call cannot reach {name}. A router may be in the way. It keeps trying, and the game goes on.",
    "{name} ile ses bağlantısı kurulamıyor. Arada bir modem engeli olabilir. Denemeye devam ediliyor, oyun sürüyor.",
  ],
  insecure: [
    "Browsers allow the microphone only over HTTPS, and this site is on plain HTTP.",
    "Tarayıcılar mikrofona yalnızca HTTPS üzerinden izin verir; bu site ise düz HTTP kullanıyor.",
  ],
  NotFoundError: ["No microphone was found.", "Mikrofon bulunamadı."],
  NotAllowedError: [
    "The microphone is blocked. Allow it for this site in the browser's settings.",
    "Mikrofon engelli. Tarayıcı ayarlarından bu siteye izin ver.",
  ],
  microphone: [
    "The microphone cannot be used. Another program may have it.",
    "Mikrofon kullanılamıyor. Başka bir program kullanıyor olabilir.",
  ],
  elsewhere: [
    "You joined the call from another tab or device.",
    "Konuşmaya başka bir sekmeden ya da cihazdan katıldın.",
  ],
  ended: ["You are no longer in the call.", "Artık konuşmada değilsin."],
  CALL_FULL: ["The call is full: it has room for eight.", "Konuşma dolu: en çok sekiz kişi olabilir."],
  CHAT_MUTED: ["A moderator has muted you.", "Bir moderatör seni susturdu."],
  ACCOUNT_MUTED: ["The staff have muted you.", "Yönetim seni susturdu."],
};
