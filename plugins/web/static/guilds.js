// The user's guilds, with their channels and who is in them, as the gateway reports them.
//
// It names the people only in rooms that the user is in. Of the others it gives a head count.

import { on } from "./gateway.js";

/** @import { Api, Dispatches, Ready } from "/web/kit.js" */
/** @import { AllEvents } from "./gateway.js" */

/** @typedef {Api.GuildObject & GuildContents} Guild */

/**
 * @typedef {object} GuildContents
 * @property {Map<string, Api.ChannelObject>} channels
 * @property {Map<string, Api.VoiceState>} voices
 * @property {Record<string, number>} headCounts
 */

/** @extends {Map<string, Guild>} */
export class Guilds extends Map {
  #userId = "";
  #hearOf;

  /** @param {(user: Api.PartialUser) => void} hearOf It gets each person whom a dispatch names. */
  constructor(hearOf) {
    super();
    this.#hearOf = hearOf;
  }

  /** @param {Ready} ready */
  start({ user, guilds }) {
    this.clear();
    this.#userId = user.id;
    for (const guild of guilds) this.#add(guild);
  }

  /** @param {() => void} changed It is called after each dispatch that is applied. */
  follow(changed) {
    /**
     * @template {keyof Dispatches} Name
     * @param {Name} name @param {(data: AllEvents[Name]) => unknown} change
     */
    const apply = (name, change) =>
      on(name, (data) => {
        change(data);
        changed();
      });
    /** @param {Api.ChannelObject} channel */
    const noteChannel = (channel) => this.get(channel.guild_id)?.channels.set(channel.id, channel);

    apply("GUILD_CREATE", (guild) => this.#add(guild));
    apply("GUILD_UPDATE", ({ id, name, owner_id }) => Object.assign(this.get(id) ?? {}, { name, owner_id }));
    apply("GUILD_DELETE", ({ id }) => this.delete(id));
    apply("GUILD_MEMBER_UPDATE", ({ user }) => this.#hearOf(user));
    apply("CHANNEL_CREATE", noteChannel);
    apply("CHANNEL_UPDATE", noteChannel);
    apply("CHANNEL_DELETE", ({ id, guild_id }) => this.get(guild_id)?.channels.delete(id));
    apply("VOICE_STATE_UPDATE", (voice) => this.#noteVoiceChange(voice));
    apply("CHANNEL_VOICE_STATES", ({ guild_id, channel_id, voice_states }) => {
      this.#keepVoices(guild_id, (voice) => voice.channel_id !== channel_id);
      for (const voice of voice_states) this.#noteVoice(voice);
    });
    apply("CHANNEL_HEAD_COUNTS", ({ guild_id, head_counts }) =>
      Object.assign(this.get(guild_id)?.headCounts ?? {}, head_counts),
    );
  }

  /** @param {Dispatches["GUILD_CREATE"]} guild */
  #add({ properties, channels, members, voice_states, head_counts }) {
    for (const { user } of members) this.#hearOf(user);
    this.set(properties.id, {
      ...properties,
      channels: new Map(channels.map((channel) => [channel.id, channel])),
      voices: new Map(voice_states.map((voice) => [voice.connection_id, voice])),
      headCounts: { ...head_counts },
    });
  }

  /** @param {Api.VoiceState} voice */
  #noteVoice(voice) {
    if (voice.member) this.#hearOf(voice.member.user);
    const voices = this.get(voice.guild_id)?.voices;
    if (voice.channel_id) voices?.set(voice.connection_id, voice);
    else voices?.delete(voice.connection_id);
  }

  /** @param {string} guildId @param {(voice: Api.VoiceState) => boolean} wanted */
  #keepVoices(guildId, wanted) {
    const voices = this.get(guildId)?.voices;
    for (const [id, voice] of voices ?? []) if (!wanted(voice)) voices?.delete(id);
  }

  /**
   * Nothing more is heard of a room that the user has left, so its people are forgotten.
   * @param {Api.VoiceState} voice
   */
  #noteVoiceChange(voice) {
    const guild = this.get(voice.guild_id);
    const from = guild?.voices.get(voice.connection_id)?.channel_id;
    this.#noteVoice(voice);
    if (!guild || voice.user_id !== this.#userId) return;
    const voices = [...guild.voices.values()];
    // The server's own count can take a second.
    if (from)
      guild.headCounts[from] = new Set(
        voices.filter(({ channel_id }) => channel_id === from).map(({ user_id }) => user_id),
      ).size;
    const own = voices.filter(({ user_id }) => user_id === voice.user_id).map(({ channel_id }) => channel_id);
    this.#keepVoices(voice.guild_id, ({ channel_id }) => own.includes(channel_id));
  }
}
