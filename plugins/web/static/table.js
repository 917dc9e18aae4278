// One table: its lobby, its game, and what comes after.

import { api } from "./api.js";
import { chairs, playersOf } from "./chairs.js";
import { h, redraw, redrawer } from "./dom.js";
import { requireRoom, inviteButton } from "./room_access.js";
import { Feed } from "./feed.js";
import { emit, on } from "./gateway.js";
import { t } from "./language.js";
import { askGame, gameFeatures, paceOf } from "./opening.js";
import { panels, personName } from "./plugins.js";
import { errorNotice, go, showScreen } from "./router.js";
import {
  freePositions,
  giveUpSeat,
  inviteUrl,
  isSlot,
  openTable,
  seatBots,
  seatStore,
  sitDown,
  tableName,
} from "./seating.js";
import { session } from "./session.js";
import { gameOf } from "./site.js";
import { cause, showStage, verdict } from "./stage.js";
import { tableHeading } from "./table_heading.js";
import { button, confirm, notice, shareLink } from "./widgets.js";

export async function show(root, [roomId, slot], signal) {
  if (!isSlot(slot)) return redraw(root, errorNotice(t("missing.link")));
  const room = await requireRoom(root, roomId, signal);
  if (!room) return;
  const bar = h("div", { class: "table-bar" });
  const body = h("div");
  const [drawBar, drawBody] = [redrawer(bar), redrawer(body)];
  const feed = new Feed(roomId, slot, draw, signal);
  let stage = null;
  let shown = null;
  let invitation = null;
  const context = {
    channelId: roomId,
    guildId: room.guild.id,
    slot,
    get table() {
      return feed.table;
    },
  };
  const mounted = {};
  /** Each place's panels are mounted when it is first shown, and kept through redraws. */
  const panelsAt = (place) => (mounted[place] ??= panels(place, signal, context));
  const plateParts = {
    name: (player) => personName(player, roomId),
    panels(position) {
      const own = Object.create(null, Object.getOwnPropertyDescriptors(context));
      return panels("plate", signal, Object.assign(own, { position }));
    },
  };

  function draw() {
    if (signal.aborted) return;
    const { table, successor } = feed;
    const players = table && playersOf(table.summary.players);
    const { version, ...summary } = table?.summary ?? {};
    // After a long time offline the slot may hold another game, which needs a new board.
    if (
      stage &&
      (!table?.game_view || shown.game !== summary.game || shown.position !== table.viewer_position)
    )
      return void showScreen();
    if (successor && !stage && !table.game_view) return void showScreen();
    const ended = summary.status === "ended";
    drawBar([summary, table?.viewer_position, successor], () => [
      heading(room, feed),
      h("div", { class: "row" }, ended && panelsAt("result"), controls(feed)),
    ]);
    if (table && !mounted.table && panelsAt("table").length)
      root.append(h("aside", { class: "panels", "data-place": "table" }, mounted.table));
    emit("table", table);
    if (table?.game_view) return void drawGame(table, players);
    if (summary.status === "lobby") invitation ??= invitationCard(roomId, slot);
    drawBody([summary, players], () => {
      if (summary.status === "playing") return notice(t("status.held"), h("p", {}, t("held.why")));
      return summary.status === "lobby"
        ? lobby(feed, [panelsAt("waiting"), invitation])
        : emptyTable(feed, players);
    });
  }

  async function drawGame({ game_view: view, viewer_position: position, summary }, players) {
    const state = JSON.stringify([summary.version, players]);
    if (shown?.state === state) return;
    shown = { state, position, game: summary.game };
    const playing =
      position === null
        ? {}
        : {
            act: (action) => feed.act(action),
            actions: () => feed.actions(),
            store: seatStore(roomId, slot, summary.game),
          };
    stage ??= showStage(body, gameOf(summary.game), { ...playing, plateParts, signal });
    (await stage)({ view, position, players, result: summary.result });
    root.dataset.version = summary.version;
  }

  root.classList.add("at-table");
  redraw(root, bar, body);
  on("rooms", () => feed.table && draw(), signal);
  await feed.refresh();
}

function heading(room, { table, slot }) {
  const { game, speed, ranked, spectator_count: watching } = table?.summary ?? {};
  const facts = [
    table && table.viewer_position === null && t("table.watching"),
    ranked && t("table.ranked"),
    table && paceOf(game, speed),
    watching > 0 && t("table.watchers", { count: watching }),
  ];
  const back = { href: `#/room/${room.id}`, label: t("table.back") };
  return tableHeading(back, table ? gameOf(game).t("title") : tableName(slot), facts);
}

function controls(feed) {
  if (!feed.table) return null;
  const {
    roomId,
    slot,
    successor,
    table: { summary, viewer_position: position },
  } = feed;
  const small = { class: "small" };
  if (summary.status === "ended") {
    const mayJoin = position !== null && (!successor || (isRematch(successor, summary) && !session.seat));
    if (!mayJoin) return successor && button(t("table.next"), () => showScreen(), { class: "small primary" });
    return button(t(successor ? "table.join_again" : "table.again"), () => playAgain(feed), {
      class: "small primary",
      "data-key": "again",
    });
  }
  const resign = async () =>
    (await confirm(t("table.resign.ask"), t("table.resign"))) && feed.act({ type: "resign" });
  const leave = async () => (await giveUpSeat()) && go(`#/room/${roomId}`);
  const running = summary.status === "playing" && !summary.held;
  return [
    running && inviteButton(roomId, slot, small),
    position !== null &&
      (running && gameFeatures(summary.game)?.resignable
        ? button(t("table.resign"), resign, small)
        : button(t("table.leave"), leave, small)),
  ];
}

const isRematch = (next, ended) =>
  next.status === "lobby" && next.game === ended.game && next.ranked === ended.ranked;

/** The first to ask opens the table with the same bots, and the others join it. */
async function playAgain(feed) {
  if (!(await giveUpSeat())) return;
  await feed.refresh();
  const {
    roomId,
    slot,
    successor,
    table: { summary, viewer_position: position },
  } = feed;
  if (!successor) {
    const free = freePositions((await openTable(roomId, slot, summary)).summary);
    const bots = summary.players.filter(({ bot }) => bot).length;
    await seatBots(roomId, slot, free.slice(free.length - bots)).finally(() => showScreen());
    return;
  }
  const free = isRematch(successor, summary) ? freePositions(successor) : [];
  if (free.length) await sitDown(roomId, slot, free.includes(position) ? position : free[0]);
  showScreen();
}

function lobby({ roomId, slot, path, table: { summary, viewer_position: mine } }, cards) {
  const free = freePositions(summary);
  const botsWelcome = mine !== null && !summary.ranked;
  const chairControls = (position, player) => {
    const named = (key) => ({
      class: "small",
      "data-key": `chair ${position}`,
      "aria-label": t("chair.at", { action: t(key), position }),
    });
    if (player?.bot && botsWelcome)
      return button(t("chair.unbot"), () => api("DELETE", `${path}/bots/${position}`), named("chair.unbot"));
    if (player) return null;
    if (mine === null)
      return button(t("chair.sit"), async () => (await giveUpSeat()) && sitDown(roomId, slot, position), {
        ...named("chair.sit"),
        class: "small primary",
      });
    return (
      botsWelcome && button(t("chair.bot"), () => seatBots(roomId, slot, [position]), named("chair.bot"))
    );
  };
  return h(
    "div",
    { class: "lobby" },
    h(
      "section",
      { class: "card" },
      h("h2", { role: "status" }, t("lobby.waiting", { count: free.length })),
      chairs(summary, chairControls),
    ),
    h(
      "div",
      { class: "stack" },
      cards,
      botsWelcome &&
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, t("lobby.impatient")),
          button(t("lobby.fill"), () => seatBots(roomId, slot, free)),
        ),
    ),
  );
}

function invitationCard(roomId, slot) {
  const card = h(
    "section",
    { class: "card stack invitation" },
    h("h2", {}, t("invite.friends")),
    h("p", { class: "muted" }, t("invite.how")),
  );
  // A member who may not invite just sees no card.
  inviteUrl(roomId, slot).then(
    (url) => card.append(shareLink(url)),
    () => (card.hidden = true),
  );
  return card;
}

function emptyTable({ roomId, slot, table }, players) {
  const open = button(t("table.open"), () => askGame([roomId, slot]), { class: "primary" });
  if (!table) return notice(t("table.empty"), open);
  const state = { result: table.summary.result, position: table.viewer_position, players };
  const words = gameOf(table.summary.game).t;
  return notice(verdict(state, words), h("p", {}, cause(state, words)), open);
}
