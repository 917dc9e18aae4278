// Written by bin/lint from the OpenAPI and AsyncAPI documents. Do not edit it.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** ACCOUNT_JOINED */
        ACCOUNT_JOINED: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "ACCOUNT_JOINED";
            d: components["schemas"]["PartialUser"];
        };
        /** AcceptDraw */
        AcceptDraw: {
            /** @constant */
            type: "accept_draw";
        };
        /** AcceptTakeback */
        AcceptTakeback: {
            /** @constant */
            type: "accept_takeback";
        };
        /**
         * AccountExport
         * @description `sign_ins` has when each live token was made. `bans` is by guild, and `plugins` by name.
         */
        AccountExport: {
            exported_at: string;
            user: components["schemas"]["OwnUser"];
            created_at: string;
            settings: {
                [key: string]: unknown;
            };
            sign_ins: string[];
            devices: components["schemas"]["Device"][];
            guilds: components["schemas"]["JoinedGuild"][];
            invites: components["schemas"]["InviteObject"][];
            bans: {
                [key: string]: string;
            };
            games: components["schemas"]["PlayedGame"][];
            plugins: {
                [key: string]: unknown;
            };
        };
        /**
         * Act
         * @description `type` decides the action's other fields. Only `tick` needs no version.
         */
        Act: {
            action: components["schemas"]["GameAction"];
            version?: number | null;
        };
        /**
         * AdminAccountStanding
         * @description `reports` counts those about the account, resolved ones too.
         */
        AdminAccountStanding: {
            user: components["schemas"]["PartialUser"];
            created_at: string;
            role: ("admin" | "moderator") | null;
            suspension: components["schemas"]["AdminSanction"] | null;
            mute: components["schemas"]["AdminSanction"] | null;
            reports: number;
        };
        /** AdminAppointment */
        AdminAppointment: {
            /** @enum {unknown} */
            role: "admin" | "moderator";
        };
        /**
         * AdminAuditEntry
         * @description `actor` is an account's ID, `key` or `command`. `user_id` is whom it was done to.
         */
        AdminAuditEntry: {
            id: number;
            at: string;
            actor: string;
            action: string;
            user_id: string | null;
            details: {
                [key: string]: unknown;
            };
        };
        /**
         * AdminAuditPage
         * @description `users` has those of the entries' accounts that still exist, by ID.
         */
        AdminAuditPage: {
            entries: components["schemas"]["AdminAuditEntry"][];
            users: {
                [key: string]: components["schemas"]["PartialUser"];
            };
        };
        /**
         * AdminDay
         * @description A day in UTC: the games that ended in it, and how many of today's accounts it brought.
         */
        AdminDay: {
            /** Format: date */
            date: string;
            games: number;
            accounts: number;
        };
        /** AdminFoundGuild */
        AdminFoundGuild: {
            id: string;
            name: string;
            owner_id: string;
        };
        /**
         * AdminFoundGuilds
         * @description `users` has the owners, by ID.
         */
        AdminFoundGuilds: {
            guilds: components["schemas"]["AdminFoundGuild"][];
            users: {
                [key: string]: components["schemas"]["PartialUser"];
            };
        };
        /**
         * AdminFoundUser
         * @description A moderator gets none of the last four fields.
         */
        AdminFoundUser: {
            id: string;
            username: string;
            discriminator: string;
            global_name: string | null;
            avatar: string | null;
            avatar_color: number | null;
            flags: number;
            email?: string | null;
            verified?: boolean;
            account_limited?: boolean;
            date_of_birth?: string | null;
            engine?: boolean;
        };
        /** AdminFoundUsers */
        AdminFoundUsers: {
            users: components["schemas"]["AdminFoundUser"][];
        };
        /**
         * AdminGuildDetails
         * @description `members` has the 500 oldest accounts.
         */
        AdminGuildDetails: {
            id: string;
            name: string;
            owner_id: string;
            member_count: number;
            members: components["schemas"]["PartialUser"][];
            invites: components["schemas"]["AdminOpenInvite"][];
        };
        /**
         * AdminHealthCheck
         * @description `name` is `backup`, `disk`, `plugin`, or one that a plugin reports, such as `mail`.
         *
         *     `subject` tells several of one name apart. `at` is the time of the latest try or error, and
         *     for a backup its day. `failures` counts those in a row, or a plugin's since its nodes started.
         */
        AdminHealthCheck: {
            name: string;
            /** @enum {unknown} */
            state: "failing" | "unknown" | "well";
            subject?: string;
            at?: string | null;
            failures?: number;
            cause?: string | null;
            free_bytes?: number | null;
        };
        /** AdminNewOwner */
        AdminNewOwner: {
            owner_id: string;
        };
        /** AdminNewPassword */
        AdminNewPassword: {
            token: string;
            password: string;
        };
        /** AdminNewReport */
        AdminNewReport: {
            user_id: string;
            reason: string;
            game_id?: string | null;
            message_id?: string | null;
        };
        /**
         * AdminNewSanction
         * @description The account is shown the reason. With no `until`, it lasts until it is lifted.
         */
        AdminNewSanction: {
            reason: string;
            until?: string | null;
        };
        /**
         * AdminNewSuspension
         * @description With `hold_address`, the account's latest address can make no new account for a day.
         */
        AdminNewSuspension: {
            reason: string;
            until?: string | null;
            hold_address?: boolean;
        };
        /** AdminOpenInvite */
        AdminOpenInvite: {
            code: string;
            uses: number;
            max_uses: number;
            expires_at: string | null;
        };
        /** AdminOpenTable */
        AdminOpenTable: {
            guild_id: string;
            channel_id: string;
            slot: string;
            game: string;
            status: string;
            ranked: boolean;
            user_ids: string[];
        };
        /**
         * AdminOpenTables
         * @description `guilds` has the rooms' names and `users` the players, both by ID.
         */
        AdminOpenTables: {
            tables: components["schemas"]["AdminOpenTable"][];
            guilds: {
                [key: string]: string;
            };
            users: {
                [key: string]: components["schemas"]["PartialUser"];
            };
        };
        /**
         * AdminOwnStanding
         * @description What an account is told of itself, in READY and whenever it changes.
         */
        AdminOwnStanding: {
            role: ("admin" | "moderator") | null;
            mute: components["schemas"]["AdminSanction"] | null;
        };
        /**
         * AdminPasswordSet
         * @description The email to sign in with.
         */
        AdminPasswordSet: {
            email: string | null;
        };
        /**
         * AdminPluginFaults
         * @description Since the node started. Its log has each one.
         */
        AdminPluginFaults: {
            plugin: string;
            count: number;
            last_at: string;
        };
        /**
         * AdminReport
         * @description `reporter_id` is null once that account is gone. `resolver_id` can be `key` or `command`.
         */
        AdminReport: {
            id: string;
            reporter_id: string | null;
            user_id: string;
            reason: string;
            game_id: string | null;
            game: string | null;
            message: components["schemas"]["AdminReportedMessage"] | null;
            created_at: string;
            resolved_at: string | null;
            resolver_id: string | null;
            note: string | null;
        };
        /**
         * AdminReportPage
         * @description `users` has those of the reports' accounts that still exist, by ID.
         *
         *     `for_operator` counts the open reports that only the key and the command line can read.
         */
        AdminReportPage: {
            reports: components["schemas"]["AdminReport"][];
            users: {
                [key: string]: components["schemas"]["PartialUser"];
            };
            for_operator?: number;
        };
        /** AdminReportableGames */
        AdminReportableGames: {
            games: components["schemas"]["AdminReportedGame"][];
        };
        /** AdminReportedGame */
        AdminReportedGame: {
            id: string;
            game: string;
            started_at: string;
        };
        /** AdminReportedMessage */
        AdminReportedMessage: {
            author_id: string;
            content: string;
            timestamp: string;
        };
        /** AdminResetLink */
        AdminResetLink: {
            url: string;
            token: string;
            expires_at: string;
        };
        /** AdminResolution */
        AdminResolution: {
            note?: string;
        };
        /**
         * AdminSanction
         * @description With no `until`, it lasts until it is lifted.
         */
        AdminSanction: {
            reason: string;
            until: string | null;
        };
        /** AdminSanctionedUsers */
        AdminSanctionedUsers: {
            users: components["schemas"]["PartialUser"][];
        };
        /**
         * AdminSentReport
         * @description `for_operator` means that it is about staff whom no other staff may judge.
         */
        AdminSentReport: {
            id: string;
            for_operator?: boolean;
        };
        /**
         * AdminSiteHealth
         * @description The site is `well` if no check is failing.
         */
        AdminSiteHealth: {
            well: boolean;
            checks: components["schemas"]["AdminHealthCheck"][];
        };
        /**
         * AdminSiteOverview
         * @description `online` counts an account once for each node that it is connected to.
         */
        AdminSiteOverview: {
            online: number;
            tables: components["schemas"]["AdminTableCount"][];
            days: components["schemas"]["AdminDay"][];
            errors: components["schemas"]["AdminPluginFaults"][];
        };
        /** AdminStaffList */
        AdminStaffList: {
            staff: components["schemas"]["AdminStaffMember"][];
        };
        /** AdminStaffMember */
        AdminStaffMember: {
            user: components["schemas"]["PartialUser"];
            /** @enum {unknown} */
            role: "admin" | "moderator";
        };
        /** AdminTableCount */
        AdminTableCount: {
            game: string;
            waiting: number;
            playing: number;
        };
        /** AdminTableList */
        AdminTableList: {
            tables: components["schemas"]["PlacedSummary"][];
        };
        /** AdminUserChange */
        AdminUserChange: {
            username?: string;
            global_name?: string | null;
            email?: string | null;
            verified?: boolean;
            account_limited?: boolean;
            date_of_birth?: string | null;
        };
        /** Assignment */
        Assignment: {
            rooms: boolean;
            games: boolean;
        };
        /** Assignments */
        Assignments: {
            voice_room: components["schemas"]["Assignment"];
        };
        /**
         * AudioCallMembers
         * @description Who is in a call, for those who could join it or watch its table.
         */
        AudioCallMembers: {
            channel_id: string;
            slot: string | null;
            revision: number;
            users: components["schemas"]["PartialUser"][];
        };
        /** AudioCallPeer */
        AudioCallPeer: {
            peer_id: string;
            user: components["schemas"]["PartialUser"];
        };
        /**
         * AudioCallSignal
         * @description `peer_id` is the receiver in the op and the sender in the dispatch. `data` is SDP or ICE.
         */
        AudioCallSignal: {
            peer_id: string;
            attempt: number;
            /** @enum {unknown} */
            type: "answer" | "candidate" | "offer";
            data: string;
        };
        /**
         * AudioCallUpdate
         * @description A call as one account may know it. `peer_id` is its own, or null once it is out.
         *
         *     Updates can come out of order, and the highest `revision` is the latest. `apart` has the peers
         *     whom a ranked game has just taken away.
         */
        AudioCallUpdate: {
            channel_id: string;
            slot: string | null;
            revision: number;
            client_id: string;
            peer_id: string | null;
            peers: components["schemas"]["AudioCallPeer"][];
            ice_servers: components["schemas"]["AudioIceServer"][];
            relay_only: boolean;
            apart: components["schemas"]["PartialUser"][];
        };
        /** AudioIceServer */
        AudioIceServer: {
            urls: string[];
            username: string;
            credential: string;
        };
        /**
         * AudioJoinCall
         * @description Join the call of a table, or with no slot of a private room. Repeat it every 20 s.
         *
         *     A member lapses after 90 s. This and leaving share a limit of 20 in 10 s.
         */
        AudioJoinCall: {
            /** @enum {unknown} */
            op: 64;
            d: components["schemas"]["AudioJoinCall2"];
        };
        /**
         * AudioJoinCall2
         * @description `client_id` is the client's own random name. With another, it joins as a new peer.
         */
        AudioJoinCall2: {
            channel_id: string;
            client_id: string;
            slot?: string | null;
        };
        /**
         * AudioLeaveCall
         * @description Leave the call.
         */
        AudioLeaveCall: {
            /** @enum {unknown} */
            op: 65;
            d: components["schemas"]["AudioLeaveCall2"];
        };
        /** AudioLeaveCall2 */
        AudioLeaveCall2: {
            client_id: string;
        };
        /**
         * AudioSendSignal
         * @description Pass an offer, an answer or a candidate to a peer in the same call.
         *
         *     An account can send 200 in 20 s.
         */
        AudioSendSignal: {
            /** @enum {unknown} */
            op: 66;
            d: components["schemas"]["AudioCallSignal"];
        };
        /** BanObject */
        BanObject: {
            user: components["schemas"]["PartialUser"];
            banned_at: string;
        };
        /** CALL_MEMBERS_UPDATE */
        CALL_MEMBERS_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CALL_MEMBERS_UPDATE";
            d: components["schemas"]["AudioCallMembers"];
        };
        /** CALL_SIGNAL */
        CALL_SIGNAL: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CALL_SIGNAL";
            d: components["schemas"]["AudioCallSignal"];
        };
        /** CALL_UPDATE */
        CALL_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CALL_UPDATE";
            d: components["schemas"]["AudioCallUpdate"];
        };
        /** CHALLENGE_CREATE */
        CHALLENGE_CREATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHALLENGE_CREATE";
            d: components["schemas"]["FriendsInvitation"];
        };
        /** CHALLENGE_DELETE */
        CHALLENGE_DELETE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHALLENGE_DELETE";
            d: components["schemas"]["FriendsClosedChallenge"];
        };
        /** CHANNEL_CREATE */
        CHANNEL_CREATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHANNEL_CREATE";
            d: components["schemas"]["ChannelObject"];
        };
        /** CHANNEL_DELETE */
        CHANNEL_DELETE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHANNEL_DELETE";
            d: components["schemas"]["ChannelObject"];
        };
        /** CHANNEL_HEAD_COUNTS */
        CHANNEL_HEAD_COUNTS: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHANNEL_HEAD_COUNTS";
            d: components["schemas"]["HeadCounts"];
        };
        /** CHANNEL_UPDATE */
        CHANNEL_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHANNEL_UPDATE";
            d: components["schemas"]["ChannelObject"];
        };
        /** CHANNEL_VOICE_STATES */
        CHANNEL_VOICE_STATES: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHANNEL_VOICE_STATES";
            d: components["schemas"]["ChannelVoiceStates"];
        };
        /** CHAT_BLOCKS_UPDATE */
        CHAT_BLOCKS_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHAT_BLOCKS_UPDATE";
            d: components["schemas"]["ChatBlockedAccounts"];
        };
        /** CHAT_MUTE_UPDATE */
        CHAT_MUTE_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "CHAT_MUTE_UPDATE";
            d: components["schemas"]["ChatMute"];
        };
        /**
         * CallbreakAgain
         * @description From the host of a finished room: deal another game to the same seats.
         */
        CallbreakAgain: {
            /** @constant */
            t: "again";
        };
        /** CallbreakBeReady */
        CallbreakBeReady: {
            /** @constant */
            type: "ready";
        };
        /**
         * CallbreakBid
         * @description Bid how many tricks you will take. `seq` is that of the latest `state`.
         */
        CallbreakBid: {
            /** @constant */
            t: "bid";
            bid: number;
            seq: number;
        };
        /**
         * CallbreakCreate
         * @description Become the host of a new private room.
         */
        CallbreakCreate: {
            /** @constant */
            t: "create";
        };
        /**
         * CallbreakError
         * @description Why a message was refused, in words for the player.
         */
        CallbreakError: {
            /** @constant */
            t: "error";
            message: string;
        };
        /**
         * CallbreakFounders
         * @description Enter the Founders lobby under this name. Wrong passwords are limited.
         */
        CallbreakFounders: {
            /** @constant */
            t: "founders";
            /** @description 1 to 20 characters, once trimmed. */
            name: string;
            password: string;
        };
        /**
         * CallbreakHello
         * @description Opens every connection, with `v` set to 1. A known token gets its seat back.
         *
         *     An unknown token gets a new identity. Each `hello` sets your name and avatar, except a founder's
         *     name. `clientId` is ignored.
         */
        CallbreakHello: {
            /** @constant */
            t: "hello";
            /** @description 1 to 20 characters, once trimmed. */
            name: string;
            v: number;
            token?: string | null;
            avatar?: number;
            clientId?: unknown;
        };
        /**
         * CallbreakJoin
         * @description Sit down in the room with this code or link. Case and surrounding spaces do not matter.
         *
         *     With `leave`, you give up the room that you are in, but only once this one has space for you.
         */
        CallbreakJoin: {
            /** @constant */
            t: "join";
            code: string;
            leave?: boolean;
        };
        /**
         * CallbreakLastGame
         * @description Who sat where as the game ended. `you` is null if your seat was not yours then.
         */
        CallbreakLastGame: {
            seats: components["schemas"]["CallbreakSeat"][];
            you: number | null;
        };
        /**
         * CallbreakLeave
         * @description Leave. In a game the bot plays for you, and `rejoin` offers the seat back for a while.
         */
        CallbreakLeave: {
            /** @constant */
            t: "leave";
        };
        /** CallbreakLobbies */
        CallbreakLobbies: {
            founders: boolean;
        };
        /** CallbreakMakeBid */
        CallbreakMakeBid: {
            /** @constant */
            type: "bid";
            bid: number;
        };
        /** CallbreakOffer */
        CallbreakOffer: {
            code: string;
            ms: number;
        };
        /**
         * CallbreakPing
         * @description Ask for a `pong`.
         */
        CallbreakPing: {
            /** @constant */
            t: "ping";
        };
        /**
         * CallbreakPlay
         * @description Play one of your view's `legal` cards. `seq` is that of the latest `state`.
         */
        CallbreakPlay: {
            /** @constant */
            t: "play";
            card: components["schemas"]["CardsCard"];
            seq: number;
        };
        /** CallbreakPlayCard */
        CallbreakPlayCard: {
            /** @constant */
            type: "play";
            card: components["schemas"]["CardsCard"];
        };
        /**
         * CallbreakPlayerView
         * @description What one seat may know. Lists of four begin with seat 0.
         */
        CallbreakPlayerView: {
            seat: number | null;
            round: number;
            rounds: number;
            /** @enum {unknown} */
            phase: "bidding" | "gameOver" | "playing" | "roundOver";
            dealer: number;
            turn: number | null;
            hand: components["schemas"]["CardsCard"][] | null;
            legal: components["schemas"]["CardsCard"][] | null;
            handCounts: number[];
            bids: (number | null)[];
            tricks: number[];
            trick: components["schemas"]["CardsPlay"][];
            lastTrick: components["schemas"]["CardsTrick"] | null;
            played: components["schemas"]["CardsTrick"][];
            scores: number[][];
            totals: number[];
            winners: number[] | null;
        };
        /**
         * CallbreakPong
         * @description Answers `ping`. `online` counts the players connected to this server process.
         */
        CallbreakPong: {
            /** @constant */
            t: "pong";
            online: number;
        };
        /** CallbreakProgress */
        CallbreakProgress: {
            round: number;
            /** @enum {unknown} */
            phase: "bidding" | "gameOver" | "playing" | "roundOver";
            turn: number | null;
            bids: (number | null)[];
            tricks: number[];
            totals: number[];
        };
        /**
         * CallbreakQuick
         * @description Sit down with strangers, in the fullest public lobby or a new one.
         */
        CallbreakQuick: {
            /** @constant */
            t: "quick";
        };
        /**
         * CallbreakReady
         * @description Between rounds, say that you are ready for the next one.
         */
        CallbreakReady: {
            /** @constant */
            t: "ready";
        };
        /**
         * CallbreakRejoin
         * @description Accept the open offer.
         */
        CallbreakRejoin: {
            /** @constant */
            t: "rejoin";
        };
        /**
         * CallbreakRejoinOffer
         * @description How much longer the seat that you left is kept. Null once it is not.
         */
        CallbreakRejoinOffer: {
            /** @constant */
            t: "rejoin";
            offer: components["schemas"]["CallbreakOffer"] | null;
        };
        /**
         * CallbreakRoom
         * @description Your room, whenever it changes. Null if you are in none.
         */
        CallbreakRoom: {
            /** @constant */
            t: "room";
            room: components["schemas"]["CallbreakRoomInfo"] | null;
        };
        /**
         * CallbreakRoomInfo
         * @description Only the Founders lobby has a `bench`, and `you` is null for those on it.
         *
         *     `lastGame` is there only in a finished room in which a seat has changed hands since the game.
         */
        CallbreakRoomInfo: {
            code: string;
            isPublic: boolean;
            /** @enum {unknown} */
            status: "finished" | "lobby" | "playing";
            hostSeat: number | null;
            you: number | null;
            seats: (components["schemas"]["CallbreakSeat"] | null)[];
            autoStartMs: number | null;
            founders: boolean;
            bench: components["schemas"]["CallbreakSeat"][] | null;
            lastGame?: components["schemas"]["CallbreakLastGame"] | null;
        };
        /** CallbreakSeat */
        CallbreakSeat: {
            name: string;
            avatar: number;
            /** @enum {unknown} */
            kind: "bot" | "human";
            connected: boolean;
            botControlled: boolean;
        };
        /**
         * CallbreakSitIn
         * @description Leave the Founders bench for a seat, while no game runs.
         */
        CallbreakSitIn: {
            /** @constant */
            t: "sitIn";
        };
        /**
         * CallbreakSitOut
         * @description Give up a Founders seat for the bench, while no game runs.
         */
        CallbreakSitOut: {
            /** @constant */
            t: "sitOut";
        };
        /**
         * CallbreakStart
         * @description Deal at once, with a bot in each empty seat. In a private room, only its host can.
         */
        CallbreakStart: {
            /** @constant */
            t: "start";
        };
        /**
         * CallbreakState
         * @description The game as your seat sees it. `seq` rises with each bid, card and deal.
         *
         *     `missed` counts your turns that have run out since you last moved, and is there only if any has.
         */
        CallbreakState: {
            /** @constant */
            t: "state";
            view: components["schemas"]["CallbreakPlayerView"];
            turnMsLeft: number | null;
            ready: boolean[];
            nextRoundMs: number | null;
            seq: number;
            missed?: number;
        };
        /**
         * CallbreakView
         * @description The view at a voice table. A spectator has no `seat`, `hand` or `legal`.
         */
        CallbreakView: {
            seat: number | null;
            round: number;
            rounds: number;
            /** @enum {unknown} */
            phase: "bidding" | "gameOver" | "playing" | "roundOver";
            dealer: number;
            turn: number | null;
            hand: components["schemas"]["CardsCard"][] | null;
            legal: components["schemas"]["CardsCard"][] | null;
            handCounts: number[];
            bids: (number | null)[];
            tricks: number[];
            trick: components["schemas"]["CardsPlay"][];
            lastTrick: components["schemas"]["CardsTrick"] | null;
            played: components["schemas"]["CardsTrick"][];
            scores: number[][];
            totals: number[];
            winners: number[] | null;
            deadline_at: string | null;
            /** @constant */
            game: "callbreak";
        };
        /**
         * CallbreakWatch
         * @description For the Founders bench: how the game stands, with no card. Null while none runs.
         */
        CallbreakWatch: {
            /** @constant */
            t: "watch";
            watch: components["schemas"]["CallbreakProgress"] | null;
        };
        /**
         * CallbreakWelcome
         * @description Answers `hello`, and a `room` always follows. Keep the token for your next `hello`.
         */
        CallbreakWelcome: {
            /** @constant */
            t: "welcome";
            token: string;
            playerId: string;
        };
        /**
         * CardsCard
         * @description Ranks 11 to 14 are the jack, queen, king and ace.
         */
        CardsCard: {
            /** @enum {unknown} */
            suit: "C" | "D" | "H" | "S";
            rank: number;
        };
        /** CardsPlay */
        CardsPlay: {
            seat: number;
            card: components["schemas"]["CardsCard"];
        };
        /** CardsTrick */
        CardsTrick: {
            plays: components["schemas"]["CardsPlay"][];
            winner: number;
        };
        /** ChannelEdit */
        ChannelEdit: {
            name?: string;
            room_theme?: string | null;
            user_limit?: number;
        };
        /** ChannelObject */
        ChannelObject: {
            id: string;
            guild_id: string;
            name: string;
            /** @enum {unknown} */
            type: 0 | 2;
            room_theme: string | null;
            user_limit: number;
            permission_overwrites: components["schemas"]["OverwriteObject"][];
        };
        /**
         * ChannelVoiceStates
         * @description Everyone in a channel that the account has joined. It replaces all that was known of it.
         *
         *     Only a session with `scope` gets it, before the update of the connection that entered.
         */
        ChannelVoiceStates: {
            guild_id: string;
            channel_id: string;
            voice_states: components["schemas"]["VoiceState"][];
        };
        /** ChatBlockedAccounts */
        ChatBlockedAccounts: {
            blocked: components["schemas"]["PartialUser"][];
        };
        /** ChatMessage */
        ChatMessage: {
            id: string;
            channel_id: string;
            guild_id: string;
            author: components["schemas"]["PartialUser"];
            content: string;
            timestamp: string;
            nonce: string | number | null;
            slot: string | null;
        };
        /** ChatMessageDeleted */
        ChatMessageDeleted: {
            id: string;
            channel_id: string;
            guild_id: string;
            slot: string | null;
        };
        /**
         * ChatMessageRead
         * @description The account has read this message, and those before it in its conversation.
         */
        ChatMessageRead: {
            channel_id: string;
            slot: string | null;
            message_id: string;
        };
        /**
         * ChatMessagesDeleted
         * @description The account `author_id` is deleted, with all of its messages. `ids` are some of them.
         *
         *     Drop all of that account's messages.
         */
        ChatMessagesDeleted: {
            ids: string[];
            channel_id: string;
            guild_id: string;
            slot: string | null;
            author_id: string;
        };
        /**
         * ChatMute
         * @description A null `until` means that the mute was lifted.
         */
        ChatMute: {
            guild_id: string;
            user_id: string;
            until: string | null;
        };
        /** ChatNewChatMute */
        ChatNewChatMute: {
            seconds: number;
        };
        /**
         * ChatNewMessage
         * @description With a `slot` it is table talk. A repeated `nonce` makes no second message.
         */
        ChatNewMessage: {
            content: string;
            nonce?: string | number | null;
            slot?: string | null;
        };
        /** ChatPermissions */
        ChatPermissions: {
            manage_messages: boolean;
        };
        /** ChessClocks */
        ChessClocks: {
            white: number;
            black: number;
        };
        /** ChessMove */
        ChessMove: {
            /** @constant */
            type: "move";
            from: string;
            to: string;
            /** @enum {unknown} */
            promotion?: "b" | "n" | "q" | "r";
        };
        /**
         * ChessView
         * @description `white` is the position that plays white. Moves are in UCI, such as `e7e8q`.
         *
         *     `clocks_ms` is what each side had as this turn began, and only the player to move gets
         *     `legal_moves`. `fen` names an en passant square only when that capture is legal.
         */
        ChessView: {
            /** @constant */
            game: "chess";
            fen: string;
            white: number;
            clocks_ms: components["schemas"]["ChessClocks"];
            turn_started_at: string | null;
            last_move: string | null;
            legal_moves: string[] | null;
            in_check: boolean;
        };
        /** Confirmation */
        Confirmation: {
            current_password?: string;
        };
        /**
         * Credentials
         * @description With `scope`, the session hears of voice and members only in its account's channels.
         */
        Credentials: {
            token: string;
            scope?: "channel" | null;
        };
        /**
         * DamaNormalView
         * @description The same for everyone, except that only the player to move gets `legal_moves`.
         *
         *     `board` is 64 letters, rank 8 first: `w` and `b` for men, `W` and `B` for kings, and `.` for an
         *     empty square. `white` is a position. `legal_moves` has up to 1,024 paths such as `e2-e4-c4`,
         *     with one of the routes that share their ends and their captures. Any legal path is accepted.
         */
        DamaNormalView: {
            board: string;
            white: number;
            turn: number | null;
            clocks_ms: components["schemas"]["DraughtsDamaClocks"];
            turn_started_at: string | null;
            last_move: string[] | null;
            last_captured: string[];
            legal_moves: string[] | null;
            /** @constant */
            game: "dama_normal";
        };
        /**
         * DamaView
         * @description The same for everyone, except that only the player to move gets `legal_moves`.
         *
         *     `board` is 64 letters, rank 8 first: `w` and `b` for men, `W` and `B` for kings, and `.` for an
         *     empty square. `white` is a position. `legal_moves` has up to 1,024 paths such as `e2-e4-c4`,
         *     with one of the routes that share their ends and their captures. Any legal path is accepted.
         */
        DamaView: {
            board: string;
            white: number;
            turn: number | null;
            clocks_ms: components["schemas"]["DraughtsDamaClocks"];
            turn_started_at: string | null;
            last_move: string[] | null;
            last_captured: string[];
            legal_moves: string[] | null;
            /** @constant */
            game: "dama";
        };
        /** DeclineDraw */
        DeclineDraw: {
            /** @constant */
            type: "decline_draw";
        };
        /** DeclineTakeback */
        DeclineTakeback: {
            /** @constant */
            type: "decline_takeback";
        };
        /**
         * Device
         * @description `user_agent` is the header with which it signed in, if that is known.
         */
        Device: {
            id: string;
            created_at: string;
            user_agent: string | null;
        };
        /**
         * DeviceList
         * @description Newest first. `current` is the ID of the one that asks.
         */
        DeviceList: {
            devices: components["schemas"]["Device"][];
            current: string;
        };
        DispatchTable: {
            READY: components["schemas"]["Ready"];
            RESUMED: {
                [key: string]: unknown;
            };
            USER_UPDATE: components["schemas"]["OwnUser"];
            GUILD_CREATE: components["schemas"]["GuildState"];
            GUILD_UPDATE: components["schemas"]["GuildUpdate"];
            GUILD_DELETE: components["schemas"]["GuildDelete"];
            CHANNEL_CREATE: components["schemas"]["ChannelObject"];
            CHANNEL_UPDATE: components["schemas"]["ChannelObject"];
            CHANNEL_DELETE: components["schemas"]["ChannelObject"];
            GUILD_MEMBER_ADD: components["schemas"]["MemberObject"];
            GUILD_MEMBER_UPDATE: components["schemas"]["MemberObject"];
            GUILD_MEMBER_REMOVE: components["schemas"]["MemberObject"];
            VOICE_SERVER_UPDATE: components["schemas"]["VoiceServer"];
            VOICE_STATE_UPDATE: components["schemas"]["VoiceState"];
            CHANNEL_VOICE_STATES: components["schemas"]["ChannelVoiceStates"];
            CHANNEL_HEAD_COUNTS: components["schemas"]["HeadCounts"];
            VOICE_STATE_ERROR: components["schemas"]["VoiceError"];
            TABLE_GAME_UPDATE: components["schemas"]["TableUpdate"];
            TABLE_GAME_SUMMARY: components["schemas"]["SummaryUpdate"];
            TABLE_GAME_ERROR: components["schemas"]["TableError"];
            OP_ERROR: components["schemas"]["OpError"];
            TOURNAMENT_CALL: components["schemas"]["TournamentsTableCall"];
            TOURNAMENT_UPDATE: components["schemas"]["TournamentsUpdate"];
            NOTIFICATION_CREATE: components["schemas"]["NotificationsNotification"];
            NOTIFICATION_DELETE: components["schemas"]["NotificationsNotification"];
            JOIN_REQUESTS_UPDATE: components["schemas"]["MembersQueueLength"];
            ACCOUNT_JOINED: components["schemas"]["PartialUser"];
            MATCH_FOUND: components["schemas"]["LobbyMatchFound"];
            QUEUE_UPDATE: components["schemas"]["LobbyQueueUpdate"];
            FRIEND_UPDATE: components["schemas"]["FriendsEntry"];
            CHALLENGE_CREATE: components["schemas"]["FriendsInvitation"];
            CHALLENGE_DELETE: components["schemas"]["FriendsClosedChallenge"];
            MESSAGE_CREATE: components["schemas"]["ChatMessage"];
            MESSAGE_DELETE: components["schemas"]["ChatMessageDeleted"];
            MESSAGE_DELETE_BULK: components["schemas"]["ChatMessagesDeleted"];
            MESSAGE_ACK: components["schemas"]["ChatMessageRead"];
            CHAT_BLOCKS_UPDATE: components["schemas"]["ChatBlockedAccounts"];
            CHAT_MUTE_UPDATE: components["schemas"]["ChatMute"];
            CALL_UPDATE: components["schemas"]["AudioCallUpdate"];
            CALL_SIGNAL: components["schemas"]["AudioCallSignal"];
            CALL_MEMBERS_UPDATE: components["schemas"]["AudioCallMembers"];
            STANDING_UPDATE: components["schemas"]["AdminOwnStanding"];
        };
        /**
         * DraughtsDamaClocks
         * @description The milliseconds that each side had as the turn began.
         */
        DraughtsDamaClocks: {
            white: number;
            black: number;
        };
        /**
         * DraughtsDamaMove
         * @description A whole move: the start square, then every square that the piece stops on.
         */
        DraughtsDamaMove: {
            /** @constant */
            type: "dama_move";
            path: string[];
        };
        /** Endpoints */
        Endpoints: {
            api: string;
            api_client: string;
            api_public: string;
            gateway: string;
        };
        /** Error */
        Error: {
            code: string;
            message: string;
            reason?: string;
            errors?: components["schemas"]["Fault"][];
            retry_after?: number;
            global?: boolean;
        };
        /**
         * Event
         * @description Something that happened. Everyone is told, so `values` must hold nothing hidden.
         */
        Event: {
            key: string;
            position?: number | null;
            values?: {
                [key: string]: unknown;
            };
        };
        /** Experiments */
        Experiments: {
            poll_interval_seconds: number;
            poll_jitter_percent: number;
            assignments: components["schemas"]["Assignments"];
        };
        /** FRIEND_UPDATE */
        FRIEND_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "FRIEND_UPDATE";
            d: components["schemas"]["FriendsEntry"];
        };
        /**
         * FairplayAgreement
         * @description Of an account's `moves` in reviewed games, how many were the best. The loss is for a move.
         */
        FairplayAgreement: {
            game: string;
            games: number;
            moves: number;
            best_moves: number;
            mean_loss: number;
        };
        /**
         * FairplayCompanion
         * @description Someone who was both a partner and an opponent is listed once as each.
         */
        FairplayCompanion: {
            user: components["schemas"]["PartialUser"];
            partners: boolean;
            endings: components["schemas"]["FairplayEndings"];
        };
        /**
         * FairplayEndings
         * @description Against an opponent, a win is the better place. Canceled games are in `games` and `ranked`.
         *
         *     To give up is to resign, forfeit or lose on time. `cut_short` counts the games that one of the
         *     two gave up before they had completed three turns.
         */
        FairplayEndings: {
            games: number;
            ranked: number;
            wins: number;
            losses: number;
            draws: number;
            gave_up: number;
            other_gave_up: number;
            cut_short: number;
        };
        /** FairplayOwnRolls */
        FairplayOwnRolls: {
            rolls: components["schemas"]["FairplayRolls"][];
        };
        /**
         * FairplayRolls
         * @description One game's rolls of so many `dice`. `faces` begins at 1, and a single die has no `alike`.
         */
        FairplayRolls: {
            game: string;
            dice: number;
            sides: number;
            rolls: number;
            faces: components["schemas"]["FairplayTally"][];
            alike: components["schemas"]["FairplayTally"] | null;
        };
        /**
         * FairplaySigns
         * @description `overall` has all of its games with other accounts, and `companions` the most frequent.
         */
        FairplaySigns: {
            overall: components["schemas"]["FairplayEndings"];
            companions: components["schemas"]["FairplayCompanion"][];
            agreement: components["schemas"]["FairplayAgreement"][];
        };
        /**
         * FairplaySiteRolls
         * @description `site` has every roll, and `bots` those of the bots alone.
         */
        FairplaySiteRolls: {
            site: components["schemas"]["FairplayRolls"][];
            bots: components["schemas"]["FairplayRolls"][];
        };
        /**
         * FairplayTally
         * @description Fair dice give `times` from `low` to `high` in at least 99 samples of 100.
         */
        FairplayTally: {
            times: number;
            expected: number;
            low: number;
            high: number;
        };
        /** Fault */
        Fault: {
            path: string;
            message: string;
        };
        /**
         * FriendsChair
         * @description A challenge, and the position that its table keeps for the reader.
         */
        FriendsChair: {
            id: string;
            guild_id: string;
            channel_id: string;
            slot: string;
            position: number;
        };
        /**
         * FriendsClosedChallenge
         * @description `user` is there for its maker, and is the one who declined.
         */
        FriendsClosedChallenge: {
            id: string;
            user: components["schemas"]["PartialUser"] | null;
        };
        /**
         * FriendsEntry
         * @description In a dispatch, a null `state` means that the entry has gone.
         */
        FriendsEntry: {
            user: components["schemas"]["PartialUser"];
            state: ("friend" | "incoming" | "outgoing") | null;
            online: boolean;
            table?: components["schemas"]["FriendsFriendTable"] | null;
        };
        /** FriendsFriendList */
        FriendsFriendList: {
            friends: components["schemas"]["FriendsEntry"][];
        };
        /** FriendsFriendTable */
        FriendsFriendTable: {
            guild_id: string;
            channel_id: string;
            slot: string;
            game: string;
            status: string;
        };
        /** FriendsInvitation */
        FriendsInvitation: {
            id: string;
            guild_id: string;
            channel_id: string;
            slot: string;
            position: number;
            user: components["schemas"]["PartialUser"];
            game: string;
        };
        /** FriendsNewChallenge */
        FriendsNewChallenge: {
            user_ids: string[];
            table: components["schemas"]["TableRequest"];
        };
        /** FriendsPartner */
        FriendsPartner: {
            user: components["schemas"]["PartialUser"];
            won: number;
            played: number;
        };
        /**
         * FriendsProfile
         * @description Every score is from the side of `user`. `state` is their entry in the reader's list.
         */
        FriendsProfile: {
            user: components["schemas"]["PartialUser"];
            state: ("friend" | "incoming" | "outgoing") | null;
            record: components["schemas"]["FriendsScore"][];
            against_you: components["schemas"]["FriendsScore"][];
            best_partner: components["schemas"]["FriendsPartner"] | null;
            recent_games: components["schemas"]["FriendsRecentGame"][];
        };
        /**
         * FriendsRecentGame
         * @description `others` has those of its other people whom the reader may know of.
         */
        FriendsRecentGame: {
            id: string;
            game: string;
            ended_at: string;
            /** @enum {unknown} */
            outcome: "drawn" | "lost" | "won";
            others: components["schemas"]["PartialUser"][];
        };
        /** FriendsRecentPlayers */
        FriendsRecentPlayers: {
            users: components["schemas"]["PartialUser"][];
        };
        /** FriendsScore */
        FriendsScore: {
            game: string;
            won: number;
            drawn: number;
            lost: number;
        };
        FromCallbreakWs: components["schemas"]["CallbreakWelcome"] | components["schemas"]["CallbreakRoom"] | components["schemas"]["CallbreakState"] | components["schemas"]["CallbreakRejoinOffer"] | components["schemas"]["CallbreakWatch"] | components["schemas"]["CallbreakError"] | components["schemas"]["CallbreakPong"];
        /** GUILD_CREATE */
        GUILD_CREATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "GUILD_CREATE";
            d: components["schemas"]["GuildState"];
        };
        /** GUILD_DELETE */
        GUILD_DELETE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "GUILD_DELETE";
            d: components["schemas"]["GuildDelete"];
        };
        /** GUILD_MEMBER_ADD */
        GUILD_MEMBER_ADD: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "GUILD_MEMBER_ADD";
            d: components["schemas"]["MemberObject"];
        };
        /** GUILD_MEMBER_REMOVE */
        GUILD_MEMBER_REMOVE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "GUILD_MEMBER_REMOVE";
            d: components["schemas"]["MemberObject"];
        };
        /** GUILD_MEMBER_UPDATE */
        GUILD_MEMBER_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "GUILD_MEMBER_UPDATE";
            d: components["schemas"]["MemberObject"];
        };
        /** GUILD_UPDATE */
        GUILD_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "GUILD_UPDATE";
            d: components["schemas"]["GuildUpdate"];
        };
        /**
         * GameAction
         * @description An action of any enabled game, or of the table itself. `type` decides the other fields.
         */
        GameAction: components["schemas"]["Tick"] | components["schemas"]["Resign"] | components["schemas"]["OfferDraw"] | components["schemas"]["AcceptDraw"] | components["schemas"]["DeclineDraw"] | components["schemas"]["OfferTakeback"] | components["schemas"]["AcceptTakeback"] | components["schemas"]["DeclineTakeback"] | components["schemas"]["CallbreakMakeBid"] | components["schemas"]["CallbreakPlayCard"] | components["schemas"]["CallbreakBeReady"] | components["schemas"]["ChessMove"] | components["schemas"]["DraughtsDamaMove"] | components["schemas"]["TilesDraw"] | components["schemas"]["TilesDiscard"] | components["schemas"]["OkeyFinish"] | components["schemas"]["OkeyShowIndicator"] | components["schemas"]["MatchesReady"] | components["schemas"]["Okey101TakeDiscard"] | components["schemas"]["Okey101Lay"] | components["schemas"]["Okey101Swap"] | components["schemas"]["TavlaMove"] | components["schemas"]["TavlaResignGame"];
        /**
         * GameList
         * @description `ranked` says whether ranked tables can be opened now.
         */
        GameList: {
            games: components["schemas"]["GameObject"][];
            ranked: boolean;
        };
        /**
         * GameObject
         * @description `speeds` are seconds: for each turn under a `turn` clock, and in all under a `bank`.
         *
         *     `options` is a JSON Schema. A table of one of the counts in `players` uses that many of the
         *     `positions`, from the first.
         */
        GameObject: {
            game: string;
            positions: number[];
            /** @enum {unknown} */
            clock: "bank" | "turn";
            speeds: {
                [key: string]: number;
            };
            rankable: boolean;
            resignable: boolean;
            options: {
                [key: string]: unknown;
            };
            ranked_options: string[];
            players: number[];
            draw_offers: boolean;
            takebacks: boolean;
            first: boolean;
            bot_levels: ("easy" | "hard" | "master" | "normal")[];
        };
        /**
         * GameView
         * @description What a viewer may see of any enabled game. `game` decides the other fields.
         */
        GameView: components["schemas"]["CallbreakView"] | components["schemas"]["ChessView"] | components["schemas"]["DamaView"] | components["schemas"]["DamaNormalView"] | components["schemas"]["OkeyView"] | components["schemas"]["Okey101View"] | components["schemas"]["TavlaView"];
        /** GatewayInfo */
        GatewayInfo: {
            url: string;
            shards: number;
            session_start_limit: components["schemas"]["SessionStartLimit"];
        };
        /** Greeting */
        Greeting: {
            heartbeat_interval: number;
            server_time: number;
        };
        /** GuildDelete */
        GuildDelete: {
            id: string;
        };
        /** GuildEdit */
        GuildEdit: {
            name?: string;
            owner_id?: string;
        };
        /**
         * GuildObject
         * @description Only a private room, which goes when it is no longer used, has `temporary`.
         */
        GuildObject: {
            id: string;
            name: string;
            owner_id: string;
            temporary?: boolean;
        };
        /**
         * GuildState
         * @description `members` holds the caller and those in `voice_states`. Only `scope` brings `head_counts`.
         */
        GuildState: {
            id: string;
            properties: components["schemas"]["GuildObject"];
            roles: components["schemas"]["RoleObject"][];
            channels: components["schemas"]["ChannelObject"][];
            members: components["schemas"]["MemberObject"][];
            voice_states: components["schemas"]["VoiceState"][];
            head_counts?: {
                [key: string]: number;
            };
        };
        /** GuildUpdate */
        GuildUpdate: {
            id: string;
            name: string;
            owner_id: string;
            temporary?: boolean;
            roles: components["schemas"]["RoleObject"][];
        };
        /**
         * HeadCounts
         * @description How many accounts are in voice, by channel ID, for the channels where that has changed.
         *
         *     Only a session with `scope` gets it, at most once a second for each guild, and less often when
         *     thousands listen. A channel that emptied has 0.
         */
        HeadCounts: {
            guild_id: string;
            head_counts: {
                [key: string]: number;
            };
        };
        /** Health */
        Health: {
            status: string;
        };
        /**
         * Heartbeat
         * @description The last `s` received, or null. Everything up to it leaves the Resume buffer.
         */
        Heartbeat: {
            /** @enum {unknown} */
            op: 1;
            d?: number | null;
        };
        /**
         * HeartbeatAck
         * @description Answers a heartbeat.
         */
        HeartbeatAck: {
            /** @enum {unknown} */
            op: 11;
            d: null;
        };
        /**
         * HeartbeatRequest
         * @description The client has been silent. It has 15 seconds to send a heartbeat.
         */
        HeartbeatRequest: {
            /** @enum {unknown} */
            op: 1;
            d: null;
        };
        /**
         * Hello
         * @description The first frame on every socket.
         */
        Hello: {
            /** @enum {unknown} */
            op: 10;
            d: components["schemas"]["Greeting"];
        };
        /**
         * Identify
         * @description Start a session. Answered by READY.
         */
        Identify: {
            /** @enum {unknown} */
            op: 2;
            d: components["schemas"]["Credentials"];
        };
        /** InstanceConfig */
        InstanceConfig: {
            voice_room: components["schemas"]["VoiceRoom"];
        };
        /** InstanceEdit */
        InstanceEdit: {
            voice_room?: components["schemas"]["VoiceRoomEdit"];
        };
        /**
         * InvalidSession
         * @description The session cannot be resumed. Identify.
         */
        InvalidSession: {
            /** @enum {unknown} */
            op: 9;
            d: boolean;
        };
        /** InviteObject */
        InviteObject: {
            code: string;
            guild: components["schemas"]["GuildObject"];
            channel: components["schemas"]["InvitedChannel"];
            uses: number;
            max_uses: number;
            expires_at: string | null;
            inviter_id: string;
        };
        /** InvitedChannel */
        InvitedChannel: {
            id: string;
            name: string;
            type: number;
        };
        /** JOIN_REQUESTS_UPDATE */
        JOIN_REQUESTS_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "JOIN_REQUESTS_UPDATE";
            d: components["schemas"]["MembersQueueLength"];
        };
        /** JoinedGuild */
        JoinedGuild: {
            id: string;
            name: string;
            owned: boolean;
            joined_at: string;
            roles: string[];
        };
        /**
         * Layout
         * @description A theme's slots and seats by name, each in order.
         */
        Layout: {
            slots: string[];
            watch_seats: string[];
            lounge_seats: string[];
        };
        /** LegalActions */
        LegalActions: {
            version: number;
            actions: components["schemas"]["GameAction"][];
        };
        /** LimitConfig */
        LimitConfig: {
            rules: components["schemas"]["LimitRule"][];
        };
        /** LimitDocument */
        LimitDocument: {
            limit_config: components["schemas"]["LimitConfig"];
        };
        /** LimitRule */
        LimitRule: {
            id: string;
            limits: components["schemas"]["LimitValues"];
        };
        /** LimitValues */
        LimitValues: {
            /** @enum {unknown} */
            feature_table_game_ranked?: 0 | 1;
        };
        /**
         * ListedWay
         * @description The password has no `plugin`, and its `name` is the email that goes with it.
         */
        ListedWay: {
            id: string;
            plugin: string | null;
            kind: string;
            name: string;
            created_at: string | null;
            works: boolean;
        };
        /**
         * LobbyEntryStatus
         * @description `waiting` is null while the entry lacks its partner. With `has_pairs`, it could name one.
         */
        LobbyEntryStatus: {
            id: string;
            request: components["schemas"]["LobbyQueueRequest"];
            since: string;
            waiting: components["schemas"]["LobbyWaiting"] | null;
            has_pairs: boolean;
        };
        /**
         * LobbyHall
         * @description `online` counts the accounts in its voice channel, and `tables` are the open ones.
         */
        LobbyHall: {
            guild_id: string;
            channel_id: string;
            name: string;
            online: number;
            tables: components["schemas"]["Summary"][];
        };
        /** LobbyHallList */
        LobbyHallList: {
            halls: components["schemas"]["LobbyHall"][];
        };
        /**
         * LobbyMatchFound
         * @description At `expires_at` the lobby ends, unless everyone has sat down.
         */
        LobbyMatchFound: {
            guild_id: string;
            channel_id: string;
            slot: string;
            position: number;
            expires_at: string;
        };
        /**
         * LobbyOverview
         * @description Only some of the tables. `people` are a few of those in the halls, and `users` names all.
         */
        LobbyOverview: {
            halls: components["schemas"]["LobbyHall"][];
            people: string[];
            waiting: components["schemas"]["LobbyWaiting"][];
            users: {
                [key: string]: components["schemas"]["PartialUser"];
            };
        };
        /** LobbyOwnEntry */
        LobbyOwnEntry: {
            id: string;
            request: components["schemas"]["LobbyQueueRequest"];
            since: string;
        };
        /**
         * LobbyPartnerInvitation
         * @description A friend who waits for the reader. To accept, send `request`, which names them.
         */
        LobbyPartnerInvitation: {
            user: components["schemas"]["PartialUser"];
            request: components["schemas"]["LobbyQueueRequest"];
        };
        /**
         * LobbyQueueRequest
         * @description After `bots_after` seconds, bots fill the positions that people have not.
         *
         *     With `accept_bots` they do so as soon as all who wait have it.
         *     With `partner_id`, the account waits for that one to name it in turn, and then plays with it.
         *     With `also`, the entry is added to the account's others.
         *     With `keep_place`, the entry outlasts the account's last socket by five minutes, unmatched.
         */
        LobbyQueueRequest: {
            game: string;
            /** @enum {unknown} */
            speed: "fast" | "normal" | "slow";
            ranked?: boolean;
            options?: {
                [key: string]: unknown;
            } | null;
            players?: number | null;
            casual?: boolean | null;
            minutes?: number | null;
            increment?: number | null;
            draw_offers?: boolean | null;
            takebacks?: boolean | null;
            first?: number | null;
            grace_seconds?: number | null;
            bots_after?: number | null;
            accept_bots?: boolean;
            partner_id?: string | null;
            also?: boolean;
            keep_place?: boolean;
            reserved?: null;
        };
        /** LobbyQueueStatus */
        LobbyQueueStatus: {
            entries: components["schemas"]["LobbyEntryStatus"][];
            invitations: components["schemas"]["LobbyPartnerInvitation"][];
        };
        /**
         * LobbyQueueUpdate
         * @description A null `entry` means that the account no longer waits, and `others` are its other entries.
         *
         *     `error` says why one was refused.
         */
        LobbyQueueUpdate: {
            entry: components["schemas"]["LobbyOwnEntry"] | null;
            /** @enum {unknown} */
            reason: "disconnected" | "joined" | "left" | "no_show" | "refused" | "returned" | "seated";
            others?: components["schemas"]["LobbyOwnEntry"][];
            error?: {
                [key: string]: unknown;
            } | null;
        };
        /**
         * LobbyWaiting
         * @description People in the queue who asked for the same terms, for a table of `seats`.
         *
         *     `agreed` counts those with `accept_bots`.
         */
        LobbyWaiting: {
            id: string;
            request: components["schemas"]["LobbyQueueRequest"];
            count: number;
            seats: number;
            agreed: number;
        };
        /**
         * Log
         * @description Its last page ends with the change that made this `version` of the table.
         */
        Log: {
            game_id: string | null;
            frames: components["schemas"]["LogFrame"][];
            next_offset: number | null;
            version: number;
        };
        /**
         * LogFrame
         * @description What a spectator saw, and was told, at one change.
         */
        LogFrame: {
            number: number;
            at: string;
            position: number | null;
            game_view: components["schemas"]["GameView"] | null;
            events: components["schemas"]["Event"][];
        };
        /** Login */
        Login: {
            email: string;
            password: string;
        };
        /** MATCH_FOUND */
        MATCH_FOUND: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "MATCH_FOUND";
            d: components["schemas"]["LobbyMatchFound"];
        };
        /** MESSAGE_ACK */
        MESSAGE_ACK: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "MESSAGE_ACK";
            d: components["schemas"]["ChatMessageRead"];
        };
        /** MESSAGE_CREATE */
        MESSAGE_CREATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "MESSAGE_CREATE";
            d: components["schemas"]["ChatMessage"];
        };
        /** MESSAGE_DELETE */
        MESSAGE_DELETE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "MESSAGE_DELETE";
            d: components["schemas"]["ChatMessageDeleted"];
        };
        /** MESSAGE_DELETE_BULK */
        MESSAGE_DELETE_BULK: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "MESSAGE_DELETE_BULK";
            d: components["schemas"]["ChatMessagesDeleted"];
        };
        /** MailPasswordReset */
        MailPasswordReset: {
            token: string;
            password: string;
        };
        /** MailResetRequest */
        MailResetRequest: {
            email: string;
        };
        /** MailVerification */
        MailVerification: {
            token: string;
        };
        /**
         * MatchesMatchView
         * @description `sheet` is an array with the `points` and the `result` of each finished hand.
         *
         *     `waiting` is there between hands, with the positions that have yet to send `ready`.
         */
        MatchesMatchView: {
            hand: number;
            between: boolean;
            totals: {
                [key: string]: number;
            };
            sheet: components["schemas"]["MatchesSheetRow"][];
            waiting?: number[];
        };
        /**
         * MatchesReady
         * @description Between hands: deal the next one.
         */
        MatchesReady: {
            /** @constant */
            type: "ready";
        };
        /** MatchesSheetRow */
        MatchesSheetRow: {
            points: {
                [key: string]: number;
            };
            result: components["schemas"]["Result"];
        };
        /**
         * MemberEdit
         * @description A null channel disconnects.
         */
        MemberEdit: {
            channel_id?: string | null;
        };
        /** MemberObject */
        MemberObject: {
            guild_id: string;
            user: components["schemas"]["PartialUser"];
            roles: string[];
            joined_at: string;
        };
        /**
         * MembersAcceptance
         * @description The versions that the person was shown.
         */
        MembersAcceptance: {
            terms?: string;
            privacy?: string;
        };
        /** MembersAgreement */
        MembersAgreement: {
            /** @enum {unknown} */
            document: "privacy" | "terms";
            version: string;
            accepted_at: string;
        };
        /**
         * MembersAgreements
         * @description `due` has today's version of each document that the account has yet to accept.
         */
        MembersAgreements: {
            accepted: components["schemas"]["MembersAgreement"][];
            due: {
                [key: string]: string;
            };
        };
        /** MembersDeviceLinkRequest */
        MembersDeviceLinkRequest: {
            current_password?: string;
        };
        /** MembersImport */
        MembersImport: {
            upload_id: string;
            pieces: number;
            dry_run?: boolean;
        };
        /**
         * MembersImportedList
         * @description `source` is the sheet that was read, or the encoding of a CSV.
         */
        MembersImportedList: {
            source: string;
            people: components["schemas"]["MembersListedPerson"][];
        };
        /**
         * MembersImportedMember
         * @description `link_until` is when their link from staff expires, if they have one.
         */
        MembersImportedMember: {
            user: components["schemas"]["PartialUser"];
            signed_in: boolean;
            link_until: string | null;
        };
        /** MembersImportedMembers */
        MembersImportedMembers: {
            members: components["schemas"]["MembersImportedMember"][];
        };
        /** MembersIntroduction */
        MembersIntroduction: {
            about: string;
        };
        /**
         * MembersJoinRequest
         * @description `since` is when it came to this state. Only an admin is given `email`.
         */
        MembersJoinRequest: {
            user: components["schemas"]["PartialUser"];
            email: string | null;
            /** @enum {unknown} */
            state: "admitted" | "refused" | "waiting";
            since: string;
            about: string;
            inviter: components["schemas"]["PartialUser"] | null;
        };
        /**
         * MembersJoinRequests
         * @description `waiting` is the length of the whole queue.
         */
        MembersJoinRequests: {
            requests: components["schemas"]["MembersJoinRequest"][];
            waiting: number;
        };
        /** MembersJoining */
        MembersJoining: {
            guest_id: string;
        };
        /** MembersLinkToken */
        MembersLinkToken: {
            token: string;
        };
        /** MembersListedPerson */
        MembersListedPerson: {
            row: number;
            name: string;
            email: string | null;
            date_of_birth: string | null;
            new: boolean;
        };
        /** MembersNewPasskey */
        MembersNewPasskey: {
            challenge: string;
            credential: components["schemas"]["MembersPasskeyCredential"];
            name: string;
            current_password?: string;
        };
        /**
         * MembersOwnJoinRequest
         * @description An account that never had to ask is `admitted`.
         */
        MembersOwnJoinRequest: {
            /** @enum {unknown} */
            state: "admitted" | "refused" | "waiting";
            about: string;
        };
        /**
         * MembersPasskeyAnswer
         * @description `challenge` is that of the options.
         */
        MembersPasskeyAnswer: {
            challenge: string;
            credential: components["schemas"]["MembersPasskeyCredential"];
        };
        /** MembersPasskeyCredential */
        MembersPasskeyCredential: {
            id: string;
            rawId: string;
            /** @constant */
            type: "public-key";
            response: {
                [key: string]: unknown;
            };
        };
        /**
         * MembersPasskeyOptions
         * @description `options` is the `publicKey` for `navigator.credentials`.
         */
        MembersPasskeyOptions: {
            options: {
                [key: string]: unknown;
            };
        };
        /** MembersPasskeyRequest */
        MembersPasskeyRequest: {
            current_password?: string;
        };
        /**
         * MembersPiece
         * @description `upload_id` is the caller's own name for the file, and `index` counts from 0.
         */
        MembersPiece: {
            upload_id: string;
            index: number;
            data: string;
        };
        /** MembersQueueLength */
        MembersQueueLength: {
            waiting: number;
        };
        /**
         * MembersSignInLink
         * @description `qr` has the QR code's rows, with 1 for dark. It is null without the `members` extra.
         */
        MembersSignInLink: {
            url: string;
            token: string;
            expires_at: string;
            qr: string[] | null;
        };
        /** Move */
        Move: {
            channel_id: string;
            slot: string;
            action: components["schemas"]["GameAction"];
            version?: number | null;
            nonce?: string | number | null;
        };
        /** NOTIFICATION_CREATE */
        NOTIFICATION_CREATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "NOTIFICATION_CREATE";
            d: components["schemas"]["NotificationsNotification"];
        };
        /** NOTIFICATION_DELETE */
        NOTIFICATION_DELETE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "NOTIFICATION_DELETE";
            d: components["schemas"]["NotificationsNotification"];
        };
        /**
         * NewBot
         * @description `level` is one of the game's `bot_levels`.
         */
        NewBot: {
            /** @enum {unknown} */
            level?: "easy" | "hard" | "master" | "normal";
        };
        /** NewChannel */
        NewChannel: {
            name: string;
            /** @enum {unknown} */
            type: 0 | 2;
            room_theme?: string | null;
            user_limit?: number;
        };
        /** NewGuild */
        NewGuild: {
            name: string;
        };
        /**
         * NewInvite
         * @description 0 is no limit. `max_age` is in seconds.
         */
        NewInvite: {
            max_uses?: number;
            max_age?: number;
        };
        /** NewOverwrite */
        NewOverwrite: {
            /** @enum {unknown} */
            type: 0 | 1;
            allow?: string;
            deny?: string;
        };
        /** NewRole */
        NewRole: {
            name?: string;
            permissions?: string;
            position?: number;
        };
        /**
         * NewTable
         * @description Anyone else who asks for a `reserved` position gets 409, with that word as the `reason`.
         */
        NewTable: {
            game: string;
            /** @enum {unknown} */
            speed: "fast" | "normal" | "slow";
            ranked?: boolean;
            options?: {
                [key: string]: unknown;
            } | null;
            players?: number | null;
            casual?: boolean | null;
            minutes?: number | null;
            increment?: number | null;
            draw_offers?: boolean | null;
            takebacks?: boolean | null;
            first?: number | null;
            grace_seconds?: number | null;
            connection_id: string;
            reserved?: {
                [key: string]: string;
            } | null;
        };
        /** NotificationsAnnouncement */
        NotificationsAnnouncement: {
            text: string;
            /** Format: date-time */
            until: string;
        };
        /** NotificationsNotification */
        NotificationsNotification: {
            id: string;
            key: string;
            values: {
                [key: string]: string | number | boolean | null;
            };
            link: string;
            read: boolean;
            created_at: string;
        };
        /**
         * NotificationsNotificationList
         * @description `texts` has the words of each, by its ID.
         */
        NotificationsNotificationList: {
            notifications: components["schemas"]["NotificationsNotification"][];
            texts: {
                [key: string]: string;
            };
        };
        /**
         * NotificationsNotificationOptions
         * @description `switches` has the label of each name that `muted_notifications` can hold.
         */
        NotificationsNotificationOptions: {
            vapid_key: string;
            switches: {
                [key: string]: string;
            };
        };
        /** NotificationsPinnedAnnouncement */
        NotificationsPinnedAnnouncement: {
            announcement: components["schemas"]["NotificationsAnnouncement"] | null;
        };
        /** NotificationsPushAddress */
        NotificationsPushAddress: {
            endpoint: string;
        };
        /** NotificationsPushKeys */
        NotificationsPushKeys: {
            p256dh: string;
            auth: string;
        };
        /** NotificationsPushSubscription */
        NotificationsPushSubscription: {
            endpoint: string;
            keys: components["schemas"]["NotificationsPushKeys"];
            language?: string | null;
        };
        /** NotificationsReadUpTo */
        NotificationsReadUpTo: {
            id: string;
        };
        /**
         * NotificationsTabState
         * @description Say whether a tab is visible. A visible one keeps pushes away for 75 seconds.
         */
        NotificationsTabState: {
            /** @enum {unknown} */
            op: 90;
            d: components["schemas"]["NotificationsTabState2"];
        };
        /** NotificationsTabState2 */
        NotificationsTabState2: {
            tab: string;
            visible: boolean;
        };
        /** OP_ERROR */
        OP_ERROR: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "OP_ERROR";
            d: components["schemas"]["OpError"];
        };
        /** OfferDraw */
        OfferDraw: {
            /** @constant */
            type: "offer_draw";
        };
        /** OfferTakeback */
        OfferTakeback: {
            /** @constant */
            type: "offer_takeback";
        };
        /** OidcArrival */
        OidcArrival: {
            secret: string;
            state: string;
            code: string;
            iss?: string | null;
        };
        /**
         * OidcDeparture
         * @description Keep `secret` in the browser, and send that browser to `url`.
         */
        OidcDeparture: {
            url: string;
            secret: string;
        };
        /** OidcListedProvider */
        OidcListedProvider: {
            id: string;
            name: string;
        };
        /** OidcNewAccount */
        OidcNewAccount: {
            ticket: string;
            account: components["schemas"]["Registration"];
        };
        /** OidcNewIdentity */
        OidcNewIdentity: {
            ticket: string;
            current_password?: string;
        };
        /**
         * OidcProvenIdentity
         * @description `known` says whether an account has it. `name` is one to suggest for a new account.
         */
        OidcProvenIdentity: {
            ticket: string;
            known: boolean;
            label: string;
            name: string;
        };
        /** OidcProviderList */
        OidcProviderList: {
            providers: components["schemas"]["OidcListedProvider"][];
        };
        /** OidcTicket */
        OidcTicket: {
            ticket: string;
        };
        /**
         * Okey101Addition
         * @description Tiles join one end as written, so 3 4 goes at the `start` of 5-6-7. A pair takes nothing.
         */
        Okey101Addition: {
            meld_id: number;
            tiles: string[];
            /** @enum {unknown} */
            at: "end" | "start";
        };
        /**
         * Okey101Lay
         * @description New melds go down first, and then the additions in order.
         */
        Okey101Lay: {
            /** @constant */
            type: "meld";
            open?: string[][];
            add?: components["schemas"]["Okey101Addition"][];
        };
        /** Okey101MeldView */
        Okey101MeldView: {
            id: number;
            owner: number;
            /** @enum {unknown} */
            kind: "group" | "pair" | "run";
            tiles: string[];
        };
        /** Okey101OpeningMinimum */
        Okey101OpeningMinimum: {
            points: number;
            pairs: number;
        };
        /**
         * Okey101Swap
         * @description With the option `swap_joker`: take a laid joker for the tile that it stands for.
         */
        Okey101Swap: {
            /** @constant */
            type: "swap";
            meld_id: number;
            tile: string;
        };
        /** Okey101TakeDiscard */
        Okey101TakeDiscard: {
            /** @constant */
            type: "take_discard";
            open?: string[][];
            add?: components["schemas"]["Okey101Addition"][];
        };
        /**
         * Okey101View
         * @description `opening_minimum` is there with the option `folding`.
         *
         *     Lists of four begin with position 1. `scores` include `penalties`, and are null until the hand
         *     is played out. A run's tiles are ascending.
         */
        Okey101View: {
            indicator: string;
            pile_count: number;
            discards: string[][];
            rack_counts: number[];
            turn: number | null;
            deadline_at: string | null;
            rack: string[] | null;
            /** @enum {unknown} */
            phase: "draw" | "play";
            melds: components["schemas"]["Okey101MeldView"][];
            opened: ("none" | "pairs" | "sets")[];
            penalties: number[];
            scores: number[] | null;
            opening_minimum?: components["schemas"]["Okey101OpeningMinimum"][];
            /** @constant */
            game: "okey101";
            match?: components["schemas"]["MatchesMatchView"];
        };
        /** OkeyFinish */
        OkeyFinish: {
            /** @constant */
            type: "finish";
            tile: string;
            sets: string[][];
        };
        /**
         * OkeyShowIndicator
         * @description In a match, on a player's first turn: show the indicator's twin.
         */
        OkeyShowIndicator: {
            /** @constant */
            type: "show_indicator";
        };
        /**
         * OkeyView
         * @description `finish_sets` is there with the option `show_finish`, and `shown` in a match.
         *
         *     Lists of four begin with position 1. `discards` are oldest first, and `rack` is in the order
         *     received, or null for a spectator. `shown` is the position that showed the indicator's twin.
         */
        OkeyView: {
            indicator: string;
            pile_count: number;
            discards: string[][];
            rack_counts: number[];
            turn: number | null;
            deadline_at: string | null;
            rack: string[] | null;
            /** @enum {unknown} */
            phase: "discard" | "draw";
            finish_sets?: string[][] | null;
            shown?: number | null;
            /** @constant */
            game: "okey";
            match?: components["schemas"]["MatchesMatchView"];
        };
        /**
         * OpError
         * @description A plugin refused one of its ops. `nonce` is that of the op's `d`, if it had one.
         */
        OpError: {
            nonce: string | number | null;
            status: number;
            code: string;
            message: string;
            reason?: string;
            op: number;
        };
        OpTable: {
            1: number | null;
            2: components["schemas"]["Credentials"];
            4: components["schemas"]["VoiceRequest"];
            6: components["schemas"]["Resumption"];
            40: components["schemas"]["Move"];
            64: components["schemas"]["AudioJoinCall2"];
            65: components["schemas"]["AudioLeaveCall2"];
            66: components["schemas"]["AudioCallSignal"];
            90: components["schemas"]["NotificationsTabState2"];
        };
        /** OverwriteObject */
        OverwriteObject: {
            id: string;
            /** @enum {unknown} */
            type: 0 | 1;
            allow: string;
            deny: string;
        };
        /** OwnTable */
        OwnTable: {
            guild_id: string;
            channel_id: string;
            slot: string;
        };
        /**
         * OwnUser
         * @description An account as its owner and an admin see it.
         */
        OwnUser: {
            id: string;
            username: string;
            discriminator: string;
            global_name: string | null;
            avatar: string | null;
            avatar_color: number | null;
            flags: number;
            email: string | null;
            verified: boolean;
            account_limited: boolean;
            date_of_birth: string | null;
            engine?: boolean;
        };
        /**
         * PartialUser
         * @description What anyone may know of an account. Only an engine account has `engine`.
         */
        PartialUser: {
            id: string;
            username: string;
            discriminator: string;
            global_name: string | null;
            avatar: string | null;
            avatar_color: number | null;
            flags: number;
            engine?: boolean;
        };
        /** PlacedSummary */
        PlacedSummary: {
            slot: string;
            game: string;
            /** @enum {unknown} */
            speed: "fast" | "normal" | "slow";
            /** @enum {unknown} */
            status: "ended" | "lobby" | "playing";
            players: components["schemas"]["PlayerObject"][];
            spectator_count: number;
            version: number;
            result: components["schemas"]["Result"] | null;
            ranked?: boolean;
            held?: boolean;
            paused?: boolean;
            draw_offer?: number | null;
            takeback_offer?: number | null;
            host?: string | null;
            sides?: number[][];
            labels?: {
                [key: string]: string;
            };
            options?: {
                [key: string]: unknown;
            } | null;
            player_count?: number | null;
            casual?: boolean | null;
            minutes?: number | null;
            increment?: number | null;
            draw_offers?: boolean | null;
            reserved?: {
                [key: string]: string;
            } | null;
            takebacks?: boolean | null;
            first?: number | null;
            grace_seconds?: number | null;
            guild_id: string;
            channel_id: string;
        };
        /** PlayedGame */
        PlayedGame: {
            id: string;
            game: string;
            ranked: boolean;
            started_at: string;
            ended_at: string;
            position: number;
            place: number | null;
        };
        /**
         * PlayerObject
         * @description `automatic` means that a bot stands in for this person. Only a `bot` has a `level`.
         *
         *     `removed` means that they were put out of the room, at a table that was opened with terms.
         */
        PlayerObject: {
            position: number;
            user_id: string;
            connected: boolean;
            timeouts: number;
            bot?: boolean;
            automatic?: boolean;
            out?: boolean;
            level?: ("easy" | "hard" | "master" | "normal") | null;
            removed?: boolean;
        };
        /**
         * Presence
         * @description Accepted and ignored.
         */
        Presence: {
            /** @enum {unknown} */
            op: 3;
        };
        /** QUEUE_UPDATE */
        QUEUE_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "QUEUE_UPDATE";
            d: components["schemas"]["LobbyQueueUpdate"];
        };
        /** READY */
        READY: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "READY";
            d: components["schemas"]["Ready"];
        };
        /** RESUMED */
        RESUMED: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "RESUMED";
            d: {
                [key: string]: unknown;
            };
        };
        /** RankingBadge */
        RankingBadge: {
            id: string;
            icon: string;
            description?: string;
        };
        /** RankingBadgeChoice */
        RankingBadgeChoice: {
            /** @constant */
            type: "badge";
            badge_id: string;
        };
        /** RankingBadgeReward */
        RankingBadgeReward: {
            /** @constant */
            type: "badge";
            badge: components["schemas"]["RankingBadge"];
        };
        /** RankingCosmetic */
        RankingCosmetic: {
            id: string;
            /** @constant */
            type?: "avatar_decoration";
            name: string;
            description?: string;
            asset: string;
        };
        /** RankingCosmeticChoice */
        RankingCosmeticChoice: {
            /** @constant */
            type: "cosmetic";
            item_id: string;
        };
        /** RankingCosmeticReward */
        RankingCosmeticReward: {
            /** @constant */
            type: "cosmetic";
            item: components["schemas"]["RankingCosmetic"];
        };
        /** RankingGuildLeaderboard */
        RankingGuildLeaderboard: {
            week: number;
            starts_at: string;
            ends_at: string;
            total: number;
            entries: components["schemas"]["RankingGuildLeaderboardEntry"][];
            me: components["schemas"]["RankingGuildStanding"] | null;
        };
        /** RankingGuildLeaderboardEntry */
        RankingGuildLeaderboardEntry: {
            rank: number;
            user_id: string;
            user: components["schemas"]["PartialUser"] | null;
            points: number;
            games: number;
            wins: number;
        };
        /** RankingGuildStanding */
        RankingGuildStanding: {
            points: number;
            games: number;
            rank: number | null;
        };
        /** RankingLeaderboard */
        RankingLeaderboard: {
            game: string;
            season: number;
            total: number;
            entries: components["schemas"]["RankingLeaderboardEntry"][];
        };
        /** RankingLeaderboardEntry */
        RankingLeaderboardEntry: {
            rank: number;
            user_id: string;
            user: components["schemas"]["PartialUser"] | null;
            /** @enum {unknown} */
            league: "bronze" | "diamond" | "gold" | "legend" | "master" | "silver";
            progress: number | null;
            rr: number | null;
        };
        /**
         * RankingLeagueMovement
         * @description What one game did for the caller, and for those `others` in it who show on leaderboards.
         */
        RankingLeagueMovement: {
            game: string;
            unrated: ("bot" | "canceled" | "repeated_pairing" | "too_early") | null;
            before: components["schemas"]["RankingLeagueStanding"];
            after: components["schemas"]["RankingLeagueStanding"];
            others: components["schemas"]["RankingPlayerMovement"][];
        };
        /**
         * RankingLeagueStanding
         * @description `league`, `progress` and `rr` are null until no placement games are left.
         */
        RankingLeagueStanding: {
            league: ("bronze" | "diamond" | "gold" | "legend" | "master" | "silver") | null;
            placement_left: number;
            progress: number | null;
            rr: number | null;
        };
        /** RankingOffsite */
        RankingOffsite: {
            /** @constant */
            type: "offsite";
            description: string;
        };
        /** RankingOwnRatings */
        RankingOwnRatings: {
            listed: boolean;
            ratings: components["schemas"]["RankingRatingSummary"][];
        };
        /**
         * RankingPlayerMovement
         * @description What one game did for one player. If it was `unrated`, `after` equals `before`.
         */
        RankingPlayerMovement: {
            user_id: string;
            unrated: ("bot" | "canceled" | "repeated_pairing" | "too_early") | null;
            before: components["schemas"]["RankingLeagueStanding"];
            after: components["schemas"]["RankingLeagueStanding"];
        };
        /** RankingPremiumDays */
        RankingPremiumDays: {
            /** @constant */
            type: "premium_days";
            days: number;
        };
        /** RankingRatingSummary */
        RankingRatingSummary: {
            game: string;
            league: ("bronze" | "diamond" | "gold" | "legend" | "master" | "silver") | null;
            placement_left: number;
            progress: number | null;
            rr: number | null;
            rank: number | null;
            season: number;
            season_games: number;
            qualified: boolean;
            games: number;
            wins: number;
            losses: number;
            draws: number;
        };
        /** RankingShowcase */
        RankingShowcase: {
            title: string | null;
            chance_rewards_enabled: boolean;
            rank1: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticReward"] | components["schemas"]["RankingBadgeReward"])[];
            rank2: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticReward"] | components["schemas"]["RankingBadgeReward"])[];
            rank3: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticReward"] | components["schemas"]["RankingBadgeReward"])[];
            top10: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticReward"] | components["schemas"]["RankingBadgeReward"])[];
            top100: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticReward"] | components["schemas"]["RankingBadgeReward"])[];
        };
        /**
         * RankingShowcasePlan
         * @description The showcase with its items named by ID.
         */
        RankingShowcasePlan: {
            title?: string | null;
            chance_rewards_enabled?: boolean;
            rank1?: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticChoice"] | components["schemas"]["RankingBadgeChoice"])[];
            rank2?: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticChoice"] | components["schemas"]["RankingBadgeChoice"])[];
            rank3?: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticChoice"] | components["schemas"]["RankingBadgeChoice"])[];
            top10?: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticChoice"] | components["schemas"]["RankingBadgeChoice"])[];
            top100?: (components["schemas"]["RankingPremiumDays"] | components["schemas"]["RankingOffsite"] | components["schemas"]["RankingCosmeticChoice"] | components["schemas"]["RankingBadgeChoice"])[];
        };
        /**
         * Ready
         * @description `table_game` names the account's open table, if it has one.
         */
        Ready: {
            session_id: string;
            version: number;
            user: components["schemas"]["OwnUser"];
            user_settings: {
                [key: string]: unknown;
            };
            guilds: components["schemas"]["GuildState"][];
            table_game: components["schemas"]["OwnTable"] | null;
        };
        /**
         * Reconnect
         * @description The server is about to stop. Connect again.
         */
        Reconnect: {
            /** @enum {unknown} */
            op: 7;
            d: null;
        };
        /**
         * Registration
         * @description An email is unique whatever its case. Composed and decomposed Unicode make one password.
         */
        Registration: {
            username: string;
            email?: string | null;
            password?: string | null;
            global_name?: string | null;
            date_of_birth?: string | null;
            invite_code?: string | null;
            settings?: {
                [key: string]: unknown;
            };
            engine?: boolean;
        };
        /**
         * ReplaysFinishedGames
         * @description `visible` has the IDs of those whose replays the caller may open.
         */
        ReplaysFinishedGames: {
            replays: components["schemas"]["ReplaysReplay"][];
            visible: string[];
        };
        /**
         * ReplaysReplay
         * @description A finished game, with the terms that its table was opened with.
         */
        ReplaysReplay: {
            id: string;
            game: string;
            speed: string;
            ranked: boolean;
            guild_id: string;
            channel_id: string;
            slot: string;
            started_at: string;
            ended_at: string;
            result: components["schemas"]["Result"];
            players: components["schemas"]["ReplaysReplayPlayer"][];
            exportable: boolean;
            sides?: number[][];
            options?: {
                [key: string]: unknown;
            } | null;
            player_count?: number | null;
            casual?: boolean | null;
            minutes?: number | null;
            increment?: number | null;
            draw_offers?: boolean | null;
            reserved?: {
                [key: string]: string;
            } | null;
            takebacks?: boolean | null;
            first?: number | null;
            grace_seconds?: number | null;
        };
        /**
         * ReplaysReplayFrame
         * @description What a spectator saw, after `position` moved or ran out of time.
         */
        ReplaysReplayFrame: {
            at: string;
            position: number | null;
            game_view: components["schemas"]["GameView"];
            number: number;
            events: components["schemas"]["Event"][];
        };
        /** ReplaysReplayList */
        ReplaysReplayList: {
            replays: components["schemas"]["ReplaysReplay"][];
        };
        /** ReplaysReplayPage */
        ReplaysReplayPage: {
            replay: components["schemas"]["ReplaysReplay"];
            frames: components["schemas"]["ReplaysReplayFrame"][];
            next_offset: number | null;
        };
        /**
         * ReplaysReplayPlayer
         * @description `user` is null for a bot and for a deleted account.
         *
         *     A player who was `replaced` left the game to a bot, and lost however it ended.
         */
        ReplaysReplayPlayer: {
            position: number;
            user_id: string;
            bot: boolean;
            user: components["schemas"]["PartialUser"] | null;
            replaced?: boolean;
        };
        /** Resign */
        Resign: {
            /** @constant */
            type: "resign";
        };
        /**
         * Result
         * @description How a game ended. Games make wins and draws; venues make the other two kinds.
         *
         *     In a forfeit, `loser` caused it. `losers` is their side, in a game of partners. `cause`
         *     says more than `reason`, whose values are fixed: `staff` ended the table, or its loser was
         *     `removed` from the room. A table that was opened with no terms has none.
         */
        Result: {
            /** @enum {unknown} */
            kind: "canceled" | "draw" | "forfeit" | "win";
            winners?: number[] | null;
            loser?: number | null;
            reason: string;
            finish?: string | null;
            places?: {
                [key: string]: number;
            } | null;
            losers?: number[] | null;
            scores?: {
                [key: string]: number;
            } | null;
            cause?: string | null;
        };
        /**
         * Resume
         * @description Take up a dropped session. Answered by what was missed and RESUMED, or by op 9.
         */
        Resume: {
            /** @enum {unknown} */
            op: 6;
            d: components["schemas"]["Resumption"];
        };
        /** Resumption */
        Resumption: {
            token: string;
            session_id: string;
            seq: number;
        };
        /**
         * Review
         * @description While it runs, `moves` has the first of the `total`. `engine` is false for the game's bot.
         */
        Review: {
            /** @enum {unknown} */
            status: "done" | "failed" | "running" | "unasked";
            engine: boolean;
            scale: components["schemas"]["ValueScale"];
            total: number;
            moves: components["schemas"]["ReviewedMove"][];
        };
        /** ReviewBetterMove */
        ReviewBetterMove: {
            action: components["schemas"]["GameAction"];
            event: components["schemas"]["Event"] | null;
        };
        /**
         * ReviewedMove
         * @description `frame` is the `number` of the replay's frame that shows the move made, and `event` the
         *     first that the game tells of it.
         *
         *     `value` is the mover's lead after it, and `loss` how much more the best move would have left.
         *     A move with a `mark` has a `better` one. There was no `choice` if it was forced, or if the game
         *     was decided. `luck` is what chance gave each position since the move before.
         */
        ReviewedMove: {
            frame: number;
            position: number;
            value: number;
            loss: number;
            choice: boolean;
            event?: components["schemas"]["Event"] | null;
            mark?: ("blunder" | "mistake") | null;
            better?: components["schemas"]["ReviewBetterMove"] | null;
            luck?: {
                [key: string]: number;
            };
        };
        /** RoleEdit */
        RoleEdit: {
            name?: string;
            permissions?: string;
            position?: number;
        };
        /** RoleObject */
        RoleObject: {
            id: string;
            name: string;
            permissions: string;
            position: number;
        };
        RouteTable: {
            "DELETE /admin/announcement": {
                answer: null;
            };
            "PUT /admin/announcement": {
                answer: null;
                body: components["schemas"]["NotificationsAnnouncement"];
            };
            "GET /admin/audit": {
                answer: components["schemas"]["AdminAuditPage"];
            };
            "GET /admin/badges": {
                answer: components["schemas"]["RankingBadge"][];
            };
            "POST /admin/badges": {
                answer: components["schemas"]["RankingBadge"];
                body: components["schemas"]["RankingBadge"];
            };
            "DELETE /admin/badges/{badge_id}": {
                answer: null;
            };
            "GET /admin/cosmetics": {
                answer: components["schemas"]["RankingCosmetic"][];
            };
            "POST /admin/cosmetics": {
                answer: components["schemas"]["RankingCosmetic"];
                body: components["schemas"]["RankingCosmetic"];
            };
            "DELETE /admin/cosmetics/{item_id}": {
                answer: null;
            };
            "GET /admin/guilds": {
                answer: components["schemas"]["AdminFoundGuilds"];
            };
            "GET /admin/guilds/{guild_id}": {
                answer: components["schemas"]["AdminGuildDetails"];
            };
            "DELETE /admin/guilds/{guild_id}/invites/{code}": {
                answer: null;
            };
            "PUT /admin/guilds/{guild_id}/owner": {
                answer: null;
                body: components["schemas"]["AdminNewOwner"];
            };
            "GET /admin/health": {
                answer: components["schemas"]["AdminSiteHealth"];
            };
            "GET /admin/instance/config": {
                answer: components["schemas"]["InstanceConfig"];
            };
            "PATCH /admin/instance/config": {
                answer: components["schemas"]["InstanceConfig"];
                body: components["schemas"]["InstanceEdit"];
            };
            "GET /admin/join-requests": {
                answer: components["schemas"]["MembersJoinRequests"];
            };
            "POST /admin/join-requests/{user_id}/admit": {
                answer: components["schemas"]["MembersJoinRequest"];
            };
            "POST /admin/join-requests/{user_id}/refuse": {
                answer: components["schemas"]["MembersJoinRequest"];
            };
            "GET /admin/limit-config": {
                answer: components["schemas"]["LimitDocument"];
            };
            "PUT /admin/limit-config": {
                answer: components["schemas"]["LimitDocument"];
                body: components["schemas"]["LimitDocument"];
            };
            "GET /admin/members": {
                answer: components["schemas"]["MembersImportedMembers"];
            };
            "GET /admin/members/export": {
                answer: null;
            };
            "POST /admin/members/import": {
                answer: components["schemas"]["MembersImportedList"];
                body: components["schemas"]["MembersImport"];
            };
            "PUT /admin/members/upload": {
                answer: null;
                body: components["schemas"]["MembersPiece"];
            };
            "GET /admin/open-tables": {
                answer: components["schemas"]["AdminOpenTables"];
            };
            "GET /admin/overview": {
                answer: components["schemas"]["AdminSiteOverview"];
            };
            "GET /admin/reports": {
                answer: components["schemas"]["AdminReportPage"];
            };
            "POST /admin/reports/{report_id}/resolve": {
                answer: null;
                body: components["schemas"]["AdminResolution"];
            };
            "GET /admin/sanctions": {
                answer: components["schemas"]["AdminSanctionedUsers"];
            };
            "GET /admin/staff": {
                answer: components["schemas"]["AdminStaffList"];
            };
            "GET /admin/table-game-replays": {
                answer: components["schemas"]["ReplaysFinishedGames"];
            };
            "GET /admin/table-games/rewards": {
                answer: components["schemas"]["RankingShowcasePlan"];
            };
            "PUT /admin/table-games/rewards": {
                answer: components["schemas"]["RankingShowcasePlan"];
                body: components["schemas"]["RankingShowcasePlan"];
            };
            "GET /admin/tables": {
                answer: components["schemas"]["AdminTableList"];
            };
            "DELETE /admin/tables/{channel_id}/{slot}": {
                answer: null;
            };
            "GET /admin/users": {
                answer: components["schemas"]["AdminFoundUsers"];
            };
            "DELETE /admin/users/{user_id}": {
                answer: null;
            };
            "GET /admin/users/{user_id}": {
                answer: components["schemas"]["OwnUser"];
            };
            "PATCH /admin/users/{user_id}": {
                answer: components["schemas"]["OwnUser"];
                body: components["schemas"]["AdminUserChange"];
            };
            "GET /admin/users/{user_id}/agreements": {
                answer: components["schemas"]["MembersAgreements"];
            };
            "GET /admin/users/{user_id}/export": {
                answer: components["schemas"]["AccountExport"];
            };
            "GET /admin/users/{user_id}/fair-play": {
                answer: components["schemas"]["FairplaySigns"];
            };
            "POST /admin/users/{user_id}/join": {
                answer: components["schemas"]["PartialUser"];
                body: components["schemas"]["MembersJoining"];
            };
            "DELETE /admin/users/{user_id}/mute": {
                answer: null;
            };
            "PUT /admin/users/{user_id}/mute": {
                answer: null;
                body: components["schemas"]["AdminNewSanction"];
            };
            "POST /admin/users/{user_id}/reset-link": {
                answer: components["schemas"]["AdminResetLink"];
            };
            "DELETE /admin/users/{user_id}/role": {
                answer: null;
            };
            "PUT /admin/users/{user_id}/role": {
                answer: null;
                body: components["schemas"]["AdminAppointment"];
            };
            "POST /admin/users/{user_id}/sign-in-link": {
                answer: components["schemas"]["MembersSignInLink"];
            };
            "GET /admin/users/{user_id}/standing": {
                answer: components["schemas"]["AdminAccountStanding"];
            };
            "DELETE /admin/users/{user_id}/suspension": {
                answer: null;
            };
            "PUT /admin/users/{user_id}/suspension": {
                answer: null;
                body: components["schemas"]["AdminNewSuspension"];
            };
            "GET /announcement": {
                answer: components["schemas"]["NotificationsPinnedAnnouncement"];
            };
            "GET /asyncapi.json": {
                answer: {
                    [key: string]: unknown;
                };
            };
            "POST /auth/forgot": {
                answer: null;
                body: components["schemas"]["MailResetRequest"];
            };
            "POST /auth/link": {
                answer: components["schemas"]["SignedIn"];
                body: components["schemas"]["MembersLinkToken"];
            };
            "POST /auth/link/owner": {
                answer: components["schemas"]["PartialUser"];
                body: components["schemas"]["MembersLinkToken"];
            };
            "POST /auth/login": {
                answer: components["schemas"]["SignedIn"];
                body: components["schemas"]["Login"];
            };
            "POST /auth/logout": {
                answer: null;
            };
            "POST /auth/oidc/login": {
                answer: components["schemas"]["SignedIn"];
                body: components["schemas"]["OidcTicket"];
            };
            "GET /auth/oidc/providers": {
                answer: components["schemas"]["OidcProviderList"];
            };
            "POST /auth/oidc/providers/{provider}/begin": {
                answer: components["schemas"]["OidcDeparture"];
            };
            "POST /auth/oidc/providers/{provider}/finish": {
                answer: components["schemas"]["OidcProvenIdentity"];
                body: components["schemas"]["OidcArrival"];
            };
            "POST /auth/oidc/register": {
                answer: components["schemas"]["SignedIn"];
                body: components["schemas"]["OidcNewAccount"];
            };
            "POST /auth/passkey": {
                answer: components["schemas"]["SignedIn"];
                body: components["schemas"]["MembersPasskeyAnswer"];
            };
            "POST /auth/passkey/options": {
                answer: components["schemas"]["MembersPasskeyOptions"];
            };
            "POST /auth/register": {
                answer: components["schemas"]["SignedIn"];
                body: components["schemas"]["Registration"];
            };
            "POST /auth/reset": {
                answer: null;
                body: components["schemas"]["MailPasswordReset"];
            };
            "POST /auth/reset-link": {
                answer: components["schemas"]["AdminPasswordSet"];
                body: components["schemas"]["AdminNewPassword"];
            };
            "POST /auth/verify": {
                answer: null;
                body: components["schemas"]["MailVerification"];
            };
            "POST /auth/verify/resend": {
                answer: null;
            };
            "POST /challenges": {
                answer: components["schemas"]["FriendsChair"];
                body: components["schemas"]["FriendsNewChallenge"];
            };
            "DELETE /challenges/{challenge_id}": {
                answer: null;
            };
            "DELETE /channels/{channel_id}": {
                answer: null;
            };
            "GET /channels/{channel_id}": {
                answer: components["schemas"]["ChannelObject"];
            };
            "PATCH /channels/{channel_id}": {
                answer: components["schemas"]["ChannelObject"];
                body: components["schemas"]["ChannelEdit"];
            };
            "GET /channels/{channel_id}/calls": {
                answer: components["schemas"]["AudioCallMembers"][];
            };
            "GET /channels/{channel_id}/chat-permissions": {
                answer: components["schemas"]["ChatPermissions"];
            };
            "POST /channels/{channel_id}/invites": {
                answer: components["schemas"]["InviteObject"];
                body: components["schemas"]["NewInvite"];
            };
            "GET /channels/{channel_id}/messages": {
                answer: components["schemas"]["ChatMessage"][];
            };
            "POST /channels/{channel_id}/messages": {
                answer: components["schemas"]["ChatMessage"];
                body: components["schemas"]["ChatNewMessage"];
            };
            "DELETE /channels/{channel_id}/messages/{message_id}": {
                answer: null;
            };
            "POST /channels/{channel_id}/messages/{message_id}/ack": {
                answer: null;
            };
            "DELETE /channels/{channel_id}/permissions/{target_id}": {
                answer: null;
            };
            "PUT /channels/{channel_id}/permissions/{target_id}": {
                answer: null;
                body: components["schemas"]["NewOverwrite"];
            };
            "GET /channels/{channel_id}/table-games": {
                answer: components["schemas"]["TableList"];
            };
            "GET /channels/{channel_id}/table-games/{slot}": {
                answer: components["schemas"]["TableView"];
            };
            "POST /channels/{channel_id}/table-games/{slot}": {
                answer: components["schemas"]["TableView"];
                body: components["schemas"]["NewTable"];
            };
            "GET /channels/{channel_id}/table-games/{slot}/actions": {
                answer: components["schemas"]["LegalActions"];
            };
            "POST /channels/{channel_id}/table-games/{slot}/actions": {
                answer: components["schemas"]["TableView"];
                body: components["schemas"]["Act"];
            };
            "DELETE /channels/{channel_id}/table-games/{slot}/bots/{position}": {
                answer: null;
            };
            "PUT /channels/{channel_id}/table-games/{slot}/bots/{position}": {
                answer: components["schemas"]["TableView"];
                body: components["schemas"]["NewBot"];
            };
            "GET /channels/{channel_id}/table-games/{slot}/log": {
                answer: components["schemas"]["Log"];
            };
            "DELETE /channels/{channel_id}/table-games/{slot}/players/@me": {
                answer: null;
            };
            "PUT /channels/{channel_id}/table-games/{slot}/players/@me": {
                answer: components["schemas"]["TableView"];
                body: components["schemas"]["Seating"];
            };
            "DELETE /channels/{channel_id}/table-games/{slot}/players/{position}": {
                answer: null;
            };
            "DELETE /channels/{channel_id}/table-games/{slot}/reservations/{position}": {
                answer: null;
            };
            "DELETE /channels/{channel_id}/table-games/{slot}/spectators/@me": {
                answer: null;
            };
            "PUT /channels/{channel_id}/table-games/{slot}/spectators/@me": {
                answer: components["schemas"]["Watch"];
                body: components["schemas"]["Watching"];
            };
            "GET /channels/{channel_id}/unread-messages": {
                answer: components["schemas"]["ChatMessage"][];
            };
            "PUT /channels/{channel_id}/voice-seat": {
                answer: components["schemas"]["Seat"];
                body: components["schemas"]["SeatChoice"];
            };
            "GET /experiments": {
                answer: components["schemas"]["Experiments"];
            };
            "GET /gateway/bot": {
                answer: components["schemas"]["GatewayInfo"];
            };
            "POST /guilds": {
                answer: components["schemas"]["GuildObject"];
                body: components["schemas"]["NewGuild"];
            };
            "GET /guilds/{guild_id}": {
                answer: components["schemas"]["GuildObject"];
            };
            "PATCH /guilds/{guild_id}": {
                answer: components["schemas"]["GuildObject"];
                body: components["schemas"]["GuildEdit"];
            };
            "GET /guilds/{guild_id}/bans": {
                answer: components["schemas"]["BanObject"][];
            };
            "DELETE /guilds/{guild_id}/bans/{user_id}": {
                answer: null;
            };
            "PUT /guilds/{guild_id}/bans/{user_id}": {
                answer: null;
            };
            "GET /guilds/{guild_id}/channels": {
                answer: components["schemas"]["ChannelObject"][];
            };
            "POST /guilds/{guild_id}/channels": {
                answer: components["schemas"]["ChannelObject"];
                body: components["schemas"]["NewChannel"];
            };
            "POST /guilds/{guild_id}/delete": {
                answer: null;
            };
            "GET /guilds/{guild_id}/invites": {
                answer: components["schemas"]["InviteObject"][];
            };
            "GET /guilds/{guild_id}/members": {
                answer: components["schemas"]["MemberObject"][];
            };
            "DELETE /guilds/{guild_id}/members/{user_id}": {
                answer: null;
            };
            "PATCH /guilds/{guild_id}/members/{user_id}": {
                answer: components["schemas"]["MemberObject"];
                body: components["schemas"]["MemberEdit"];
            };
            "DELETE /guilds/{guild_id}/members/{user_id}/roles/{role_id}": {
                answer: null;
            };
            "PUT /guilds/{guild_id}/members/{user_id}/roles/{role_id}": {
                answer: null;
            };
            "GET /guilds/{guild_id}/mutes": {
                answer: components["schemas"]["ChatMute"][];
            };
            "DELETE /guilds/{guild_id}/mutes/{user_id}": {
                answer: null;
            };
            "PUT /guilds/{guild_id}/mutes/{user_id}": {
                answer: components["schemas"]["ChatMute"];
                body: components["schemas"]["ChatNewChatMute"];
            };
            "GET /guilds/{guild_id}/roles": {
                answer: components["schemas"]["RoleObject"][];
            };
            "POST /guilds/{guild_id}/roles": {
                answer: components["schemas"]["RoleObject"];
                body: components["schemas"]["NewRole"];
            };
            "DELETE /guilds/{guild_id}/roles/{role_id}": {
                answer: null;
            };
            "PATCH /guilds/{guild_id}/roles/{role_id}": {
                answer: components["schemas"]["RoleObject"];
                body: components["schemas"]["RoleEdit"];
            };
            "GET /guilds/{guild_id}/table-games/leaderboard": {
                answer: components["schemas"]["RankingGuildLeaderboard"];
            };
            "DELETE /invites/{code}": {
                answer: null;
            };
            "GET /invites/{code}": {
                answer: components["schemas"]["InviteObject"];
            };
            "POST /invites/{code}": {
                answer: components["schemas"]["InviteObject"];
            };
            "GET /lobby": {
                answer: components["schemas"]["LobbyHallList"];
            };
            "PUT /lobby/halls/{channel_id}/members/@me": {
                answer: null;
            };
            "GET /lobby/overview": {
                answer: components["schemas"]["LobbyOverview"];
            };
            "DELETE /lobby/queue": {
                answer: null;
            };
            "GET /lobby/queue": {
                answer: components["schemas"]["LobbyQueueStatus"];
            };
            "PUT /lobby/queue": {
                answer: null;
                body: components["schemas"]["LobbyQueueRequest"];
            };
            "DELETE /lobby/queue/{wait_id}": {
                answer: null;
            };
            "GET /notifications/options": {
                answer: components["schemas"]["NotificationsNotificationOptions"];
            };
            "GET /openapi.json": {
                answer: {
                    [key: string]: unknown;
                };
            };
            "POST /reports": {
                answer: components["schemas"]["AdminSentReport"];
                body: components["schemas"]["AdminNewReport"];
            };
            "GET /reports/games": {
                answer: components["schemas"]["AdminReportableGames"];
            };
            "GET /room-themes": {
                answer: components["schemas"]["ThemeList"];
            };
            "GET /table-games/games": {
                answer: components["schemas"]["GameList"];
            };
            "GET /table-games/leaderboards/{game}": {
                answer: components["schemas"]["RankingLeaderboard"];
            };
            "GET /table-games/replays/{replay_id}": {
                answer: components["schemas"]["ReplaysReplayPage"];
            };
            "GET /table-games/replays/{replay_id}/export": {
                answer: null;
            };
            "GET /table-games/replays/{replay_id}/review": {
                answer: components["schemas"]["Review"];
            };
            "POST /table-games/replays/{replay_id}/review": {
                answer: components["schemas"]["Review"];
            };
            "GET /table-games/rewards": {
                answer: components["schemas"]["RankingShowcase"];
            };
            "GET /table-games/rolls": {
                answer: components["schemas"]["FairplaySiteRolls"];
            };
            "GET /time": {
                answer: components["schemas"]["ServerTime"];
            };
            "GET /tournaments": {
                answer: components["schemas"]["TournamentsTournamentList"];
            };
            "POST /tournaments": {
                answer: components["schemas"]["TournamentsTournamentObject"];
                body: components["schemas"]["TournamentsNewTournament"];
            };
            "DELETE /tournaments/{tournament_id}": {
                answer: null;
            };
            "GET /tournaments/{tournament_id}": {
                answer: components["schemas"]["TournamentsTournamentObject"];
            };
            "PATCH /tournaments/{tournament_id}": {
                answer: components["schemas"]["TournamentsTournamentObject"];
                body: components["schemas"]["TournamentsChanges"];
            };
            "DELETE /tournaments/{tournament_id}/entrants/@me": {
                answer: null;
            };
            "PUT /tournaments/{tournament_id}/entrants/@me": {
                answer: null;
                body: components["schemas"]["TournamentsNewEntry"];
            };
            "DELETE /tournaments/{tournament_id}/entrants/{user_id}": {
                answer: null;
            };
            "PUT /tournaments/{tournament_id}/entrants/{user_id}": {
                answer: null;
                body: components["schemas"]["TournamentsNewEntry"];
            };
            "PUT /tournaments/{tournament_id}/entrants/{user_id}/substitute": {
                answer: components["schemas"]["TournamentsTournamentObject"];
                body: components["schemas"]["TournamentsSubstitute"];
            };
            "GET /tournaments/{tournament_id}/games": {
                answer: null;
            };
            "DELETE /tournaments/{tournament_id}/pairings/{pairing_id}/ready": {
                answer: null;
            };
            "PUT /tournaments/{tournament_id}/pairings/{pairing_id}/ready": {
                answer: null;
            };
            "POST /tournaments/{tournament_id}/pairings/{pairing_id}/replay": {
                answer: components["schemas"]["TournamentsTournamentObject"];
            };
            "PUT /tournaments/{tournament_id}/pairings/{pairing_id}/result": {
                answer: components["schemas"]["TournamentsTournamentObject"];
                body: components["schemas"]["TournamentsResultByHand"];
            };
            "GET /tournaments/{tournament_id}/public": {
                answer: components["schemas"]["TournamentsTournamentObject"];
            };
            "GET /tournaments/{tournament_id}/public/pairings/{pairing_id}": {
                answer: components["schemas"]["TournamentsLiveTable"];
            };
            "GET /tournaments/{tournament_id}/report.trf": {
                answer: null;
            };
            "PUT /tournaments/{tournament_id}/spectators/@me": {
                answer: null;
            };
            "GET /tournaments/{tournament_id}/standings.csv": {
                answer: null;
            };
            "POST /tournaments/{tournament_id}/start": {
                answer: components["schemas"]["TournamentsTournamentObject"];
            };
            "GET /users/@me": {
                answer: components["schemas"]["OwnUser"];
            };
            "PATCH /users/@me": {
                answer: components["schemas"]["OwnUser"];
                body: components["schemas"]["UserChange"];
            };
            "GET /users/@me/agreements": {
                answer: components["schemas"]["MembersAgreements"];
            };
            "POST /users/@me/agreements": {
                answer: components["schemas"]["MembersAgreements"];
                body: components["schemas"]["MembersAcceptance"];
            };
            "GET /users/@me/blocks": {
                answer: components["schemas"]["ChatBlockedAccounts"];
            };
            "DELETE /users/@me/blocks/{user_id}": {
                answer: null;
            };
            "PUT /users/@me/blocks/{user_id}": {
                answer: null;
            };
            "POST /users/@me/delete": {
                answer: null;
                body: components["schemas"]["Confirmation"];
            };
            "GET /users/@me/devices": {
                answer: components["schemas"]["DeviceList"];
            };
            "DELETE /users/@me/devices/{device_id}": {
                answer: null;
            };
            "GET /users/@me/export": {
                answer: components["schemas"]["AccountExport"];
            };
            "GET /users/@me/friends": {
                answer: components["schemas"]["FriendsFriendList"];
            };
            "DELETE /users/@me/friends/{user_id}": {
                answer: null;
            };
            "PUT /users/@me/friends/{user_id}": {
                answer: null;
            };
            "GET /users/@me/guilds": {
                answer: components["schemas"]["GuildObject"][];
            };
            "DELETE /users/@me/guilds/{guild_id}": {
                answer: null;
            };
            "POST /users/@me/identities": {
                answer: null;
                body: components["schemas"]["OidcNewIdentity"];
            };
            "GET /users/@me/join-request": {
                answer: components["schemas"]["MembersOwnJoinRequest"];
            };
            "PUT /users/@me/join-request": {
                answer: components["schemas"]["MembersOwnJoinRequest"];
                body: components["schemas"]["MembersIntroduction"];
            };
            "GET /users/@me/notifications": {
                answer: components["schemas"]["NotificationsNotificationList"];
            };
            "POST /users/@me/notifications/read": {
                answer: null;
                body: components["schemas"]["NotificationsReadUpTo"];
            };
            "POST /users/@me/passkeys": {
                answer: null;
                body: components["schemas"]["MembersNewPasskey"];
            };
            "POST /users/@me/passkeys/options": {
                answer: components["schemas"]["MembersPasskeyOptions"];
                body: components["schemas"]["MembersPasskeyRequest"];
            };
            "DELETE /users/@me/push-subscriptions": {
                answer: null;
                body: components["schemas"]["NotificationsPushAddress"];
            };
            "PUT /users/@me/push-subscriptions": {
                answer: null;
                body: components["schemas"]["NotificationsPushSubscription"];
            };
            "GET /users/@me/recent-players": {
                answer: components["schemas"]["FriendsRecentPlayers"];
            };
            "GET /users/@me/settings": {
                answer: {
                    [key: string]: unknown;
                };
            };
            "PATCH /users/@me/settings": {
                answer: {
                    [key: string]: unknown;
                };
                body: {
                    [key: string]: unknown;
                };
            };
            "POST /users/@me/sign-in-link": {
                answer: components["schemas"]["MembersSignInLink"];
                body: components["schemas"]["MembersDeviceLinkRequest"];
            };
            "GET /users/@me/table-game-ratings": {
                answer: components["schemas"]["RankingOwnRatings"];
            };
            "GET /users/@me/table-game-ratings/games/{game_id}": {
                answer: components["schemas"]["RankingLeagueMovement"];
            };
            "GET /users/@me/table-game-replays": {
                answer: components["schemas"]["ReplaysReplayList"];
            };
            "GET /users/@me/table-game-replays/export": {
                answer: null;
            };
            "GET /users/@me/table-game-rolls": {
                answer: components["schemas"]["FairplayOwnRolls"];
            };
            "GET /users/@me/tournament-rights": {
                answer: components["schemas"]["TournamentsRights"];
            };
            "GET /users/@me/ways-in": {
                answer: components["schemas"]["WayList"];
            };
            "DELETE /users/@me/ways-in/{way_id}": {
                answer: null;
                body: components["schemas"]["WayRemoval"];
            };
            "GET /users/{user_id}/profile": {
                answer: {
                    [key: string]: unknown;
                };
            };
            "GET /users/{user_id}/record": {
                answer: components["schemas"]["FriendsProfile"];
            };
        };
        /** STANDING_UPDATE */
        STANDING_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "STANDING_UPDATE";
            d: components["schemas"]["AdminOwnStanding"];
        };
        /** Seat */
        Seat: {
            seat: string | null;
        };
        /**
         * SeatChoice
         * @description A null seat stands up.
         */
        SeatChoice: {
            connection_id: string;
            seat: string | null;
        };
        /** Seating */
        Seating: {
            /** @description From 1 to 4, unless an enabled game has more. */
            position: number;
            connection_id: string;
        };
        /** ServerTime */
        ServerTime: {
            server_time: number;
        };
        /** SessionStartLimit */
        SessionStartLimit: {
            total: number;
            remaining: number;
            reset_after: number;
            max_concurrency: number;
        };
        /** SignedIn */
        SignedIn: {
            token: string;
            user_id: string;
            user: components["schemas"]["OwnUser"];
        };
        /**
         * Summary
         * @description What everyone may know of a table, with the terms that it was opened with.
         *
         *     `version` is one higher after each change, and spectators are no change. A new table's is 0, or
         *     one above the ended table that it replaces. `draw_offer` and `takeback_offer` are the position
         *     whose offer stands. Only a table that is casual or has `reserved` has a `host`.
         */
        Summary: {
            slot: string;
            game: string;
            /** @enum {unknown} */
            speed: "fast" | "normal" | "slow";
            /** @enum {unknown} */
            status: "ended" | "lobby" | "playing";
            players: components["schemas"]["PlayerObject"][];
            spectator_count: number;
            version: number;
            result: components["schemas"]["Result"] | null;
            ranked?: boolean;
            held?: boolean;
            paused?: boolean;
            draw_offer?: number | null;
            takeback_offer?: number | null;
            host?: string | null;
            sides?: number[][];
            labels?: {
                [key: string]: string;
            };
            options?: {
                [key: string]: unknown;
            } | null;
            player_count?: number | null;
            casual?: boolean | null;
            minutes?: number | null;
            increment?: number | null;
            draw_offers?: boolean | null;
            reserved?: {
                [key: string]: string;
            } | null;
            takebacks?: boolean | null;
            first?: number | null;
            grace_seconds?: number | null;
        };
        /**
         * SummaryUpdate
         * @description For everyone connected to the channel. A null summary means that the table has gone.
         *
         *     It is sent when a table opens, or changes its status, its pause, its reservations, or who plays
         *     and is present. An ordinary move sends none.
         */
        SummaryUpdate: {
            guild_id: string;
            channel_id: string;
            slot: string;
            summary: components["schemas"]["Summary"] | null;
        };
        /** TABLE_GAME_ERROR */
        TABLE_GAME_ERROR: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "TABLE_GAME_ERROR";
            d: components["schemas"]["TableError"];
        };
        /** TABLE_GAME_SUMMARY */
        TABLE_GAME_SUMMARY: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "TABLE_GAME_SUMMARY";
            d: components["schemas"]["SummaryUpdate"];
        };
        /** TABLE_GAME_UPDATE */
        TABLE_GAME_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "TABLE_GAME_UPDATE";
            d: components["schemas"]["TableUpdate"];
        };
        /** TOURNAMENT_CALL */
        TOURNAMENT_CALL: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "TOURNAMENT_CALL";
            d: components["schemas"]["TournamentsTableCall"];
        };
        /** TOURNAMENT_UPDATE */
        TOURNAMENT_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "TOURNAMENT_UPDATE";
            d: components["schemas"]["TournamentsUpdate"];
        };
        /**
         * TableAction
         * @description Act at a table. Answered by TABLE_GAME_UPDATE or TABLE_GAME_ERROR with the same nonce.
         */
        TableAction: {
            /** @enum {unknown} */
            op: 40;
            d: components["schemas"]["Move"];
        };
        /**
         * TableError
         * @description The status and body with which the actions route would have refused.
         */
        TableError: {
            nonce: string | number | null;
            status: number;
            code: string;
            message: string;
            reason?: string;
        };
        /** TableList */
        TableList: {
            tables: components["schemas"]["Summary"][];
        };
        /**
         * TableRequest
         * @description What a client sends to say which table it wants. A route's body can extend it.
         */
        TableRequest: {
            game: string;
            /** @enum {unknown} */
            speed: "fast" | "normal" | "slow";
            ranked?: boolean;
            options?: {
                [key: string]: unknown;
            } | null;
            players?: number | null;
            casual?: boolean | null;
            minutes?: number | null;
            increment?: number | null;
            draw_offers?: boolean | null;
            takebacks?: boolean | null;
            first?: number | null;
            grace_seconds?: number | null;
        };
        /**
         * TableUpdate
         * @description For players, subscribed spectators, and whoever just left the lobby, in version order.
         */
        TableUpdate: {
            channel_id: string;
            guild_id: string;
            slot: string;
            view: components["schemas"]["TableView"];
            nonce?: string | number;
        };
        /**
         * TableView
         * @description `game_view` and `game_id` are null in a lobby. `events` are those of the latest change.
         */
        TableView: {
            summary: components["schemas"]["Summary"];
            game_view: components["schemas"]["GameView"] | null;
            viewer_position: number | null;
            spectating: boolean;
            game_id: string | null;
            events: components["schemas"]["Event"][];
        };
        /** TavlaCounts */
        TavlaCounts: {
            white: number;
            black: number;
        };
        /** TavlaMove */
        TavlaMove: {
            /** @constant */
            type: "tavla_move";
            moves: components["schemas"]["TavlaStep"][];
        };
        /** TavlaPlayedStep */
        TavlaPlayedStep: {
            from: number | "bar";
            to: number | "off";
            hit: boolean;
        };
        /**
         * TavlaResignGame
         * @description Give up one game of a match.
         */
        TavlaResignGame: {
            /** @constant */
            type: "resign_game";
        };
        /** TavlaStep */
        TavlaStep: {
            from: number | "bar";
            to: number | "off";
        };
        /**
         * TavlaView
         * @description `points` has 24 counts from point 1, with black's negative. `white` is a position.
         *
         *     `opening` has white's and black's opening dice during the first turn. `legal_moves` is for the
         *     player on turn, with one string such as `bar/22 13/7` for each board that the turn can leave.
         */
        TavlaView: {
            /** @constant */
            game: "tavla";
            white: number;
            points: number[];
            bar: components["schemas"]["TavlaCounts"];
            off: components["schemas"]["TavlaCounts"];
            turn: number | null;
            dice: [
                number,
                number
            ] | null;
            opening: [
                number,
                number
            ] | null;
            deadline_at: string | null;
            last_moves: components["schemas"]["TavlaPlayedStep"][];
            legal_moves: string[] | null;
            match?: components["schemas"]["MatchesMatchView"];
        };
        /** ThemeList */
        ThemeList: {
            default: string;
            themes: {
                [key: string]: components["schemas"]["Layout"];
            };
        };
        /** Tick */
        Tick: {
            /** @constant */
            type: "tick";
        };
        /** TilesDiscard */
        TilesDiscard: {
            /** @constant */
            type: "discard";
            tile: string;
        };
        /** TilesDraw */
        TilesDraw: {
            /** @constant */
            type: "draw";
            /** @enum {unknown} */
            from: "discard" | "pile";
        };
        ToCallbreakWs: components["schemas"]["CallbreakHello"] | components["schemas"]["CallbreakPing"] | components["schemas"]["CallbreakQuick"] | components["schemas"]["CallbreakCreate"] | components["schemas"]["CallbreakJoin"] | components["schemas"]["CallbreakFounders"] | components["schemas"]["CallbreakBid"] | components["schemas"]["CallbreakPlay"] | components["schemas"]["CallbreakReady"] | components["schemas"]["CallbreakSitOut"] | components["schemas"]["CallbreakSitIn"] | components["schemas"]["CallbreakStart"] | components["schemas"]["CallbreakAgain"] | components["schemas"]["CallbreakLeave"] | components["schemas"]["CallbreakRejoin"];
        /** TournamentsChanges */
        TournamentsChanges: {
            name?: string;
            /** @enum {unknown} */
            format?: "arena" | "knockout" | "rotation" | "round_robin" | "swiss";
            table?: components["schemas"]["TableRequest"];
            starts_at?: string | null;
            rounds?: number | null;
            minutes?: number | null;
            best_of?: number | null;
            call_seconds?: number;
            break_seconds?: number;
            round_days?: number | null;
            max_entrants?: number | null;
            repeat?: ("monthly" | "weekly") | null;
            public?: boolean;
        };
        /** TournamentsEntryObject */
        TournamentsEntryObject: {
            user_id: string;
            partner_id: string | null;
        };
        /**
         * TournamentsHeading
         * @description `next_at` is the end of a break, of an arena or of a league's round.
         *
         *     `names` has those of the accounts that are mentioned, unless they were deleted or are withheld.
         */
        TournamentsHeading: {
            id: string;
            name: string;
            /** @enum {unknown} */
            format: "arena" | "knockout" | "rotation" | "round_robin" | "swiss";
            /** @enum {unknown} */
            status: "canceled" | "finished" | "open" | "running";
            cancel_reason: ("organiser" | "too_few") | null;
            table: components["schemas"]["TableRequest"];
            organiser_id: string | null;
            guild_id: string | null;
            starts_at: string | null;
            next_at: string | null;
            ended_at: string | null;
            round: number;
            rounds: number | null;
            minutes: number | null;
            best_of: number | null;
            call_seconds: number;
            break_seconds: number;
            round_days: number | null;
            max_entrants: number | null;
            repeat: ("monthly" | "weekly") | null;
            public: boolean;
            sides: number;
            partners: boolean;
            entered: number;
            winners: string[];
            names: {
                [key: string]: string;
            };
        };
        /**
         * TournamentsLiveTable
         * @description What a spectator sees. `user_ids` are by position, as the public link numbers them.
         */
        TournamentsLiveTable: {
            view: unknown;
            user_ids: {
                [key: string]: string;
            };
            sides: number[][];
            result: components["schemas"]["Result"] | null;
        };
        /** TournamentsNewEntry */
        TournamentsNewEntry: {
            partner_id?: string | null;
        };
        /** TournamentsNewTournament */
        TournamentsNewTournament: {
            name: string;
            /** @enum {unknown} */
            format: "arena" | "knockout" | "rotation" | "round_robin" | "swiss";
            table: components["schemas"]["TableRequest"];
            starts_at?: string | null;
            rounds?: number | null;
            minutes?: number | null;
            best_of?: number | null;
            call_seconds?: number;
            break_seconds?: number;
            round_days?: number | null;
            max_entrants?: number | null;
            repeat?: ("monthly" | "weekly") | null;
            public?: boolean;
            guild_id?: string | null;
        };
        /**
         * TournamentsPairingObject
         * @description A `stuck` one waits for the organiser. `reason` is theirs, for a result set `by_hand`.
         */
        TournamentsPairingObject: {
            id: string;
            round: number;
            board: number;
            user_ids: string[];
            sides: components["schemas"]["TournamentsSideObject"][];
            /** @enum {unknown} */
            status: "finished" | "playing" | "waiting";
            game_id: string | null;
            channel_id?: string | null;
            slot?: string | null;
            stuck?: boolean;
            by_hand?: boolean;
            reason?: string | null;
        };
        /** TournamentsResultByHand */
        TournamentsResultByHand: {
            places: {
                [key: string]: number;
            };
            reason: string;
        };
        /**
         * TournamentsRights
         * @description Where the caller may make a tournament: for the whole `site`, and for these guilds.
         */
        TournamentsRights: {
            site: boolean;
            guild_ids: string[];
        };
        /**
         * TournamentsSideObject
         * @description One entrant of a pairing. `place` is that of its latest game.
         */
        TournamentsSideObject: {
            seed: number;
            points?: number | null;
            place?: number | null;
            absent?: boolean;
            goes_on?: boolean;
            ready?: boolean;
        };
        /** TournamentsStandingObject */
        TournamentsStandingObject: {
            rank: number;
            seed: number;
            user_ids: string[];
            points: number;
            tiebreaks: number[];
            withdrawn: boolean;
        };
        /** TournamentsSubstitute */
        TournamentsSubstitute: {
            reserve_id: string;
        };
        /** TournamentsTableCall */
        TournamentsTableCall: {
            tournament_id: string;
            round: number;
            guild_id: string;
            channel_id: string;
            slot: string;
            position: number;
        };
        /**
         * TournamentsTournamentList
         * @description `next` is the `before` of the next page.
         */
        TournamentsTournamentList: {
            tournaments: components["schemas"]["TournamentsHeading"][];
            next: string | null;
        };
        /**
         * TournamentsTournamentObject
         * @description `entries` has everyone before the start, and after it the reserves.
         */
        TournamentsTournamentObject: {
            id: string;
            name: string;
            /** @enum {unknown} */
            format: "arena" | "knockout" | "rotation" | "round_robin" | "swiss";
            /** @enum {unknown} */
            status: "canceled" | "finished" | "open" | "running";
            cancel_reason: ("organiser" | "too_few") | null;
            table: components["schemas"]["TableRequest"];
            organiser_id: string | null;
            guild_id: string | null;
            starts_at: string | null;
            next_at: string | null;
            ended_at: string | null;
            round: number;
            rounds: number | null;
            minutes: number | null;
            best_of: number | null;
            call_seconds: number;
            break_seconds: number;
            round_days: number | null;
            max_entrants: number | null;
            repeat: ("monthly" | "weekly") | null;
            public: boolean;
            sides: number;
            partners: boolean;
            entered: number;
            winners: string[];
            names: {
                [key: string]: string;
            };
            entries: components["schemas"]["TournamentsEntryObject"][];
            standings: components["schemas"]["TournamentsStandingObject"][];
            pairings: components["schemas"]["TournamentsPairingObject"][];
        };
        /**
         * TournamentsUpdate
         * @description `next_at` is when the next round is called, if that is known and near.
         */
        TournamentsUpdate: {
            tournament_id: string;
            name: string;
            /** @enum {unknown} */
            status: "canceled" | "finished" | "open" | "running";
            round: number;
            next_at: string | null;
            cancel_reason: ("organiser" | "too_few") | null;
        };
        /** USER_UPDATE */
        USER_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "USER_UPDATE";
            d: components["schemas"]["OwnUser"];
        };
        /** UserChange */
        UserChange: {
            username?: string;
            global_name?: string | null;
            email?: string;
            password?: string;
            /** Format: date */
            date_of_birth?: string;
            current_password?: string;
        };
        /** VOICE_SERVER_UPDATE */
        VOICE_SERVER_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "VOICE_SERVER_UPDATE";
            d: components["schemas"]["VoiceServer"];
        };
        /** VOICE_STATE_ERROR */
        VOICE_STATE_ERROR: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "VOICE_STATE_ERROR";
            d: components["schemas"]["VoiceError"];
        };
        /** VOICE_STATE_UPDATE */
        VOICE_STATE_UPDATE: {
            /** @enum {unknown} */
            op: 0;
            s: number;
            /** @constant */
            t: "VOICE_STATE_UPDATE";
            d: components["schemas"]["VoiceState"];
        };
        /**
         * ValueScale
         * @description What a game's values mean. Each number is larger than the one before it.
         *
         *     A move that loses at most `slight` is as good as the best. One that loses `mistake` or `blunder`
         *     is marked as that. A lead of `decisive` has won, so no value counts for more.
         */
        ValueScale: {
            slight: number;
            mistake: number;
            blunder: number;
            decisive: number;
        };
        /** VoiceError */
        VoiceError: {
            code: string;
            message: string;
        };
        /**
         * VoiceRequest
         * @description A null channel leaves: one connection if it is named, or else all of this socket's.
         *
         *     A channel alone opens a connection. With a `connection_id` it updates or moves that one, which
         *     then belongs to this socket. A player can return to their table past the `user_limit`.
         */
        VoiceRequest: {
            guild_id?: string | null;
            channel_id?: string | null;
            connection_id?: string | null;
            self_mute?: boolean;
            self_deaf?: boolean;
        };
        /** VoiceRoom */
        VoiceRoom: {
            rooms_enabled: boolean;
            games_enabled: boolean;
            games_rollout_percent: number;
            default_room_theme: string;
        };
        /** VoiceRoomEdit */
        VoiceRoomEdit: {
            rooms_enabled?: boolean;
            games_enabled?: boolean;
            games_rollout_percent?: number;
            default_room_theme?: string;
        };
        /**
         * VoiceServer
         * @description The server carries no audio, so there is no token and no endpoint.
         */
        VoiceServer: {
            guild_id: string;
            channel_id: string;
            connection_id: string;
            token: null;
            endpoint: null;
        };
        /**
         * VoiceState
         * @description A null channel means that the connection has left.
         */
        VoiceState: {
            guild_id: string;
            channel_id: string | null;
            user_id: string;
            connection_id: string;
            member: components["schemas"]["MemberObject"] | null;
            self_mute: boolean;
            self_deaf: boolean;
            seat: string | null;
        };
        /**
         * VoiceUpdate
         * @description Join, move within or leave voice.
         */
        VoiceUpdate: {
            /** @enum {unknown} */
            op: 4;
            d: components["schemas"]["VoiceRequest"];
        };
        /** Watch */
        Watch: {
            subscribed: boolean;
            view: components["schemas"]["TableView"];
        };
        /** Watching */
        Watching: {
            connection_id: string;
        };
        /**
         * WayList
         * @description An account is `at_risk` if it has no way in that works, and something to lose.
         */
        WayList: {
            ways: components["schemas"]["ListedWay"][];
            has_password: boolean;
            at_risk: boolean;
        };
        /** WayRemoval */
        WayRemoval: {
            current_password?: string;
            even_if_last?: boolean;
        };
        /**
         * WebKeptTokens
         * @description `store` is the ID of the store that serves now. `tokens` has each one's, oldest first.
         */
        WebKeptTokens: {
            store: string;
            tokens: {
                [key: string]: string;
            };
        };
        /** WebNewPrivateRoom */
        WebNewPrivateRoom: {
            name: string;
        };
        /** WebPrivateRoom */
        WebPrivateRoom: {
            guild_id: string;
            channel_id: string;
        };
        /**
         * WebSite
         * @description `now` is the server's time, in milliseconds since 1970, and `store` its store's ID.
         *
         *     `closed_lobbies` are the games whose `page_config` turns their own lobby off.
         */
        WebSite: {
            now: number;
            store: string;
            enabled: string[];
            plugins: components["schemas"]["WebSitePlugin"][];
            games: components["schemas"]["WebSiteGame"][];
            name: string;
            tagline: string;
            logo: string;
            registration: string;
            closed_lobbies: string[];
        };
        /**
         * WebSiteGame
         * @description `files` are its board's, the module first. With none it gets the generic board.
         */
        WebSiteGame: {
            kind: string;
            positions: number[];
            players: number[];
            rankable: boolean;
            files: string[];
        };
        /**
         * WebSitePlugin
         * @description A plugin that adds to the page. Its entry module is the first of `files`.
         */
        WebSitePlugin: {
            name: string;
            files: string[];
            config: {
                [key: string]: unknown;
            };
        };
        /**
         * WebTokenChanges
         * @description For each token, the store that knows it, "" if that is unknown, or null to forget it.
         */
        WebTokenChanges: {
            tokens?: {
                [key: string]: string | null;
            };
        };
        /** WellKnown */
        WellKnown: {
            api_code_version: number;
            endpoints: components["schemas"]["Endpoints"];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type AccountJoined = components['schemas']['ACCOUNT_JOINED'];
export type AcceptDraw = components['schemas']['AcceptDraw'];
export type AcceptTakeback = components['schemas']['AcceptTakeback'];
export type AccountExport = components['schemas']['AccountExport'];
export type Act = components['schemas']['Act'];
export type AdminAccountStanding = components['schemas']['AdminAccountStanding'];
export type AdminAppointment = components['schemas']['AdminAppointment'];
export type AdminAuditEntry = components['schemas']['AdminAuditEntry'];
export type AdminAuditPage = components['schemas']['AdminAuditPage'];
export type AdminDay = components['schemas']['AdminDay'];
export type AdminFoundGuild = components['schemas']['AdminFoundGuild'];
export type AdminFoundGuilds = components['schemas']['AdminFoundGuilds'];
export type AdminFoundUser = components['schemas']['AdminFoundUser'];
export type AdminFoundUsers = components['schemas']['AdminFoundUsers'];
export type AdminGuildDetails = components['schemas']['AdminGuildDetails'];
export type AdminHealthCheck = components['schemas']['AdminHealthCheck'];
export type AdminNewOwner = components['schemas']['AdminNewOwner'];
export type AdminNewPassword = components['schemas']['AdminNewPassword'];
export type AdminNewReport = components['schemas']['AdminNewReport'];
export type AdminNewSanction = components['schemas']['AdminNewSanction'];
export type AdminNewSuspension = components['schemas']['AdminNewSuspension'];
export type AdminOpenInvite = components['schemas']['AdminOpenInvite'];
export type AdminOpenTable = components['schemas']['AdminOpenTable'];
export type AdminOpenTables = components['schemas']['AdminOpenTables'];
export type AdminOwnStanding = components['schemas']['AdminOwnStanding'];
export type AdminPasswordSet = components['schemas']['AdminPasswordSet'];
export type AdminPluginFaults = components['schemas']['AdminPluginFaults'];
export type AdminReport = components['schemas']['AdminReport'];
export type AdminReportPage = components['schemas']['AdminReportPage'];
export type AdminReportableGames = components['schemas']['AdminReportableGames'];
export type AdminReportedGame = components['schemas']['AdminReportedGame'];
export type AdminReportedMessage = components['schemas']['AdminReportedMessage'];
export type AdminResetLink = components['schemas']['AdminResetLink'];
export type AdminResolution = components['schemas']['AdminResolution'];
export type AdminSanction = components['schemas']['AdminSanction'];
export type AdminSanctionedUsers = components['schemas']['AdminSanctionedUsers'];
export type AdminSentReport = components['schemas']['AdminSentReport'];
export type AdminSiteHealth = components['schemas']['AdminSiteHealth'];
export type AdminSiteOverview = components['schemas']['AdminSiteOverview'];
export type AdminStaffList = components['schemas']['AdminStaffList'];
export type AdminStaffMember = components['schemas']['AdminStaffMember'];
export type AdminTableCount = components['schemas']['AdminTableCount'];
export type AdminTableList = components['schemas']['AdminTableList'];
export type AdminUserChange = components['schemas']['AdminUserChange'];
export type Assignment = components['schemas']['Assignment'];
export type Assignments = components['schemas']['Assignments'];
export type AudioCallMembers = components['schemas']['AudioCallMembers'];
export type AudioCallPeer = components['schemas']['AudioCallPeer'];
export type AudioCallSignal = components['schemas']['AudioCallSignal'];
export type AudioCallUpdate = components['schemas']['AudioCallUpdate'];
export type AudioIceServer = components['schemas']['AudioIceServer'];
export type AudioJoinCall = components['schemas']['AudioJoinCall'];
export type AudioJoinCall2 = components['schemas']['AudioJoinCall2'];
export type AudioLeaveCall = components['schemas']['AudioLeaveCall'];
export type AudioLeaveCall2 = components['schemas']['AudioLeaveCall2'];
export type AudioSendSignal = components['schemas']['AudioSendSignal'];
export type BanObject = components['schemas']['BanObject'];
export type CallMembersUpdate = components['schemas']['CALL_MEMBERS_UPDATE'];
export type CallSignal = components['schemas']['CALL_SIGNAL'];
export type CallUpdate = components['schemas']['CALL_UPDATE'];
export type ChallengeCreate = components['schemas']['CHALLENGE_CREATE'];
export type ChallengeDelete = components['schemas']['CHALLENGE_DELETE'];
export type ChannelCreate = components['schemas']['CHANNEL_CREATE'];
export type ChannelDelete = components['schemas']['CHANNEL_DELETE'];
export type ChannelHeadCounts = components['schemas']['CHANNEL_HEAD_COUNTS'];
export type ChannelUpdate = components['schemas']['CHANNEL_UPDATE'];
export type ChannelVoiceStates = components['schemas']['ChannelVoiceStates'];
export type ChatBlocksUpdate = components['schemas']['CHAT_BLOCKS_UPDATE'];
export type ChatMuteUpdate = components['schemas']['CHAT_MUTE_UPDATE'];
export type CallbreakAgain = components['schemas']['CallbreakAgain'];
export type CallbreakBeReady = components['schemas']['CallbreakBeReady'];
export type CallbreakBid = components['schemas']['CallbreakBid'];
export type CallbreakCreate = components['schemas']['CallbreakCreate'];
export type CallbreakError = components['schemas']['CallbreakError'];
export type CallbreakFounders = components['schemas']['CallbreakFounders'];
export type CallbreakHello = components['schemas']['CallbreakHello'];
export type CallbreakJoin = components['schemas']['CallbreakJoin'];
export type CallbreakLastGame = components['schemas']['CallbreakLastGame'];
export type CallbreakLeave = components['schemas']['CallbreakLeave'];
export type CallbreakLobbies = components['schemas']['CallbreakLobbies'];
export type CallbreakMakeBid = components['schemas']['CallbreakMakeBid'];
export type CallbreakOffer = components['schemas']['CallbreakOffer'];
export type CallbreakPing = components['schemas']['CallbreakPing'];
export type CallbreakPlay = components['schemas']['CallbreakPlay'];
export type CallbreakPlayCard = components['schemas']['CallbreakPlayCard'];
export type CallbreakPlayerView = components['schemas']['CallbreakPlayerView'];
export type CallbreakPong = components['schemas']['CallbreakPong'];
export type CallbreakProgress = components['schemas']['CallbreakProgress'];
export type CallbreakQuick = components['schemas']['CallbreakQuick'];
export type CallbreakReady = components['schemas']['CallbreakReady'];
export type CallbreakRejoin = components['schemas']['CallbreakRejoin'];
export type CallbreakRejoinOffer = components['schemas']['CallbreakRejoinOffer'];
export type CallbreakRoom = components['schemas']['CallbreakRoom'];
export type CallbreakRoomInfo = components['schemas']['CallbreakRoomInfo'];
export type CallbreakSeat = components['schemas']['CallbreakSeat'];
export type CallbreakSitIn = components['schemas']['CallbreakSitIn'];
export type CallbreakSitOut = components['schemas']['CallbreakSitOut'];
export type CallbreakStart = components['schemas']['CallbreakStart'];
export type CallbreakState = components['schemas']['CallbreakState'];
export type CallbreakView = components['schemas']['CallbreakView'];
export type CallbreakWatch = components['schemas']['CallbreakWatch'];
export type CallbreakWelcome = components['schemas']['CallbreakWelcome'];
export type CardsCard = components['schemas']['CardsCard'];
export type CardsPlay = components['schemas']['CardsPlay'];
export type CardsTrick = components['schemas']['CardsTrick'];
export type ChannelEdit = components['schemas']['ChannelEdit'];
export type ChannelObject = components['schemas']['ChannelObject'];
export type ChatBlockedAccounts = components['schemas']['ChatBlockedAccounts'];
export type ChatMessage = components['schemas']['ChatMessage'];
export type ChatMessageDeleted = components['schemas']['ChatMessageDeleted'];
export type ChatMessageRead = components['schemas']['ChatMessageRead'];
export type ChatMessagesDeleted = components['schemas']['ChatMessagesDeleted'];
export type ChatMute = components['schemas']['ChatMute'];
export type ChatNewChatMute = components['schemas']['ChatNewChatMute'];
export type ChatNewMessage = components['schemas']['ChatNewMessage'];
export type ChatPermissions = components['schemas']['ChatPermissions'];
export type ChessClocks = components['schemas']['ChessClocks'];
export type ChessMove = components['schemas']['ChessMove'];
export type ChessView = components['schemas']['ChessView'];
export type Confirmation = components['schemas']['Confirmation'];
export type Credentials = components['schemas']['Credentials'];
export type DamaNormalView = components['schemas']['DamaNormalView'];
export type DamaView = components['schemas']['DamaView'];
export type DeclineDraw = components['schemas']['DeclineDraw'];
export type DeclineTakeback = components['schemas']['DeclineTakeback'];
export type Device = components['schemas']['Device'];
export type DeviceList = components['schemas']['DeviceList'];
export type DispatchTable = components['schemas']['DispatchTable'];
export type DraughtsDamaClocks = components['schemas']['DraughtsDamaClocks'];
export type DraughtsDamaMove = components['schemas']['DraughtsDamaMove'];
export type Endpoints = components['schemas']['Endpoints'];
export type Error = components['schemas']['Error'];
export type Event = components['schemas']['Event'];
export type Experiments = components['schemas']['Experiments'];
export type FriendUpdate = components['schemas']['FRIEND_UPDATE'];
export type FairplayAgreement = components['schemas']['FairplayAgreement'];
export type FairplayCompanion = components['schemas']['FairplayCompanion'];
export type FairplayEndings = components['schemas']['FairplayEndings'];
export type FairplayOwnRolls = components['schemas']['FairplayOwnRolls'];
export type FairplayRolls = components['schemas']['FairplayRolls'];
export type FairplaySigns = components['schemas']['FairplaySigns'];
export type FairplaySiteRolls = components['schemas']['FairplaySiteRolls'];
export type FairplayTally = components['schemas']['FairplayTally'];
export type Fault = components['schemas']['Fault'];
export type FriendsChair = components['schemas']['FriendsChair'];
export type FriendsClosedChallenge = components['schemas']['FriendsClosedChallenge'];
export type FriendsEntry = components['schemas']['FriendsEntry'];
export type FriendsFriendList = components['schemas']['FriendsFriendList'];
export type FriendsFriendTable = components['schemas']['FriendsFriendTable'];
export type FriendsInvitation = components['schemas']['FriendsInvitation'];
export type FriendsNewChallenge = components['schemas']['FriendsNewChallenge'];
export type FriendsPartner = components['schemas']['FriendsPartner'];
export type FriendsProfile = components['schemas']['FriendsProfile'];
export type FriendsRecentGame = components['schemas']['FriendsRecentGame'];
export type FriendsRecentPlayers = components['schemas']['FriendsRecentPlayers'];
export type FriendsScore = components['schemas']['FriendsScore'];
export type FromCallbreakWs = components['schemas']['FromCallbreakWs'];
export type GuildCreate = components['schemas']['GUILD_CREATE'];
export type GuildDelete = components['schemas']['GuildDelete'];
export type GuildMemberAdd = components['schemas']['GUILD_MEMBER_ADD'];
export type GuildMemberRemove = components['schemas']['GUILD_MEMBER_REMOVE'];
export type GuildMemberUpdate = components['schemas']['GUILD_MEMBER_UPDATE'];
export type GuildUpdate = components['schemas']['GuildUpdate'];
export type GameAction = components['schemas']['GameAction'];
export type GameList = components['schemas']['GameList'];
export type GameObject = components['schemas']['GameObject'];
export type GameView = components['schemas']['GameView'];
export type GatewayInfo = components['schemas']['GatewayInfo'];
export type Greeting = components['schemas']['Greeting'];
export type GuildEdit = components['schemas']['GuildEdit'];
export type GuildObject = components['schemas']['GuildObject'];
export type GuildState = components['schemas']['GuildState'];
export type HeadCounts = components['schemas']['HeadCounts'];
export type Health = components['schemas']['Health'];
export type Heartbeat = components['schemas']['Heartbeat'];
export type HeartbeatAck = components['schemas']['HeartbeatAck'];
export type HeartbeatRequest = components['schemas']['HeartbeatRequest'];
export type Hello = components['schemas']['Hello'];
export type Identify = components['schemas']['Identify'];
export type InstanceConfig = components['schemas']['InstanceConfig'];
export type InstanceEdit = components['schemas']['InstanceEdit'];
export type InvalidSession = components['schemas']['InvalidSession'];
export type InviteObject = components['schemas']['InviteObject'];
export type InvitedChannel = components['schemas']['InvitedChannel'];
export type JoinRequestsUpdate = components['schemas']['JOIN_REQUESTS_UPDATE'];
export type JoinedGuild = components['schemas']['JoinedGuild'];
export type Layout = components['schemas']['Layout'];
export type LegalActions = components['schemas']['LegalActions'];
export type LimitConfig = components['schemas']['LimitConfig'];
export type LimitDocument = components['schemas']['LimitDocument'];
export type LimitRule = components['schemas']['LimitRule'];
export type LimitValues = components['schemas']['LimitValues'];
export type ListedWay = components['schemas']['ListedWay'];
export type LobbyEntryStatus = components['schemas']['LobbyEntryStatus'];
export type LobbyHall = components['schemas']['LobbyHall'];
export type LobbyHallList = components['schemas']['LobbyHallList'];
export type LobbyMatchFound = components['schemas']['LobbyMatchFound'];
export type LobbyOverview = components['schemas']['LobbyOverview'];
export type LobbyOwnEntry = components['schemas']['LobbyOwnEntry'];
export type LobbyPartnerInvitation = components['schemas']['LobbyPartnerInvitation'];
export type LobbyQueueRequest = components['schemas']['LobbyQueueRequest'];
export type LobbyQueueStatus = components['schemas']['LobbyQueueStatus'];
export type LobbyQueueUpdate = components['schemas']['LobbyQueueUpdate'];
export type LobbyWaiting = components['schemas']['LobbyWaiting'];
export type Log = components['schemas']['Log'];
export type LogFrame = components['schemas']['LogFrame'];
export type Login = components['schemas']['Login'];
export type MatchFound = components['schemas']['MATCH_FOUND'];
export type MessageAck = components['schemas']['MESSAGE_ACK'];
export type MessageCreate = components['schemas']['MESSAGE_CREATE'];
export type MessageDelete = components['schemas']['MESSAGE_DELETE'];
export type MessageDeleteBulk = components['schemas']['MESSAGE_DELETE_BULK'];
export type MailPasswordReset = components['schemas']['MailPasswordReset'];
export type MailResetRequest = components['schemas']['MailResetRequest'];
export type MailVerification = components['schemas']['MailVerification'];
export type MatchesMatchView = components['schemas']['MatchesMatchView'];
export type MatchesReady = components['schemas']['MatchesReady'];
export type MatchesSheetRow = components['schemas']['MatchesSheetRow'];
export type MemberEdit = components['schemas']['MemberEdit'];
export type MemberObject = components['schemas']['MemberObject'];
export type MembersAcceptance = components['schemas']['MembersAcceptance'];
export type MembersAgreement = components['schemas']['MembersAgreement'];
export type MembersAgreements = components['schemas']['MembersAgreements'];
export type MembersDeviceLinkRequest = components['schemas']['MembersDeviceLinkRequest'];
export type MembersImport = components['schemas']['MembersImport'];
export type MembersImportedList = components['schemas']['MembersImportedList'];
export type MembersImportedMember = components['schemas']['MembersImportedMember'];
export type MembersImportedMembers = components['schemas']['MembersImportedMembers'];
export type MembersIntroduction = components['schemas']['MembersIntroduction'];
export type MembersJoinRequest = components['schemas']['MembersJoinRequest'];
export type MembersJoinRequests = components['schemas']['MembersJoinRequests'];
export type MembersJoining = components['schemas']['MembersJoining'];
export type MembersLinkToken = components['schemas']['MembersLinkToken'];
export type MembersListedPerson = components['schemas']['MembersListedPerson'];
export type MembersNewPasskey = components['schemas']['MembersNewPasskey'];
export type MembersOwnJoinRequest = components['schemas']['MembersOwnJoinRequest'];
export type MembersPasskeyAnswer = components['schemas']['MembersPasskeyAnswer'];
export type MembersPasskeyCredential = components['schemas']['MembersPasskeyCredential'];
export type MembersPasskeyOptions = components['schemas']['MembersPasskeyOptions'];
export type MembersPasskeyRequest = components['schemas']['MembersPasskeyRequest'];
export type MembersPiece = components['schemas']['MembersPiece'];
export type MembersQueueLength = components['schemas']['MembersQueueLength'];
export type MembersSignInLink = components['schemas']['MembersSignInLink'];
export type Move = components['schemas']['Move'];
export type NotificationCreate = components['schemas']['NOTIFICATION_CREATE'];
export type NotificationDelete = components['schemas']['NOTIFICATION_DELETE'];
export type NewBot = components['schemas']['NewBot'];
export type NewChannel = components['schemas']['NewChannel'];
export type NewGuild = components['schemas']['NewGuild'];
export type NewInvite = components['schemas']['NewInvite'];
export type NewOverwrite = components['schemas']['NewOverwrite'];
export type NewRole = components['schemas']['NewRole'];
export type NewTable = components['schemas']['NewTable'];
export type NotificationsAnnouncement = components['schemas']['NotificationsAnnouncement'];
export type NotificationsNotification = components['schemas']['NotificationsNotification'];
export type NotificationsNotificationList = components['schemas']['NotificationsNotificationList'];
export type NotificationsNotificationOptions = components['schemas']['NotificationsNotificationOptions'];
export type NotificationsPinnedAnnouncement = components['schemas']['NotificationsPinnedAnnouncement'];
export type NotificationsPushAddress = components['schemas']['NotificationsPushAddress'];
export type NotificationsPushKeys = components['schemas']['NotificationsPushKeys'];
export type NotificationsPushSubscription = components['schemas']['NotificationsPushSubscription'];
export type NotificationsReadUpTo = components['schemas']['NotificationsReadUpTo'];
export type NotificationsTabState = components['schemas']['NotificationsTabState'];
export type NotificationsTabState2 = components['schemas']['NotificationsTabState2'];
export type OpError = components['schemas']['OpError'];
export type OfferDraw = components['schemas']['OfferDraw'];
export type OfferTakeback = components['schemas']['OfferTakeback'];
export type OidcArrival = components['schemas']['OidcArrival'];
export type OidcDeparture = components['schemas']['OidcDeparture'];
export type OidcListedProvider = components['schemas']['OidcListedProvider'];
export type OidcNewAccount = components['schemas']['OidcNewAccount'];
export type OidcNewIdentity = components['schemas']['OidcNewIdentity'];
export type OidcProvenIdentity = components['schemas']['OidcProvenIdentity'];
export type OidcProviderList = components['schemas']['OidcProviderList'];
export type OidcTicket = components['schemas']['OidcTicket'];
export type Okey101Addition = components['schemas']['Okey101Addition'];
export type Okey101Lay = components['schemas']['Okey101Lay'];
export type Okey101MeldView = components['schemas']['Okey101MeldView'];
export type Okey101OpeningMinimum = components['schemas']['Okey101OpeningMinimum'];
export type Okey101Swap = components['schemas']['Okey101Swap'];
export type Okey101TakeDiscard = components['schemas']['Okey101TakeDiscard'];
export type Okey101View = components['schemas']['Okey101View'];
export type OkeyFinish = components['schemas']['OkeyFinish'];
export type OkeyShowIndicator = components['schemas']['OkeyShowIndicator'];
export type OkeyView = components['schemas']['OkeyView'];
export type OpTable = components['schemas']['OpTable'];
export type OverwriteObject = components['schemas']['OverwriteObject'];
export type OwnTable = components['schemas']['OwnTable'];
export type OwnUser = components['schemas']['OwnUser'];
export type PartialUser = components['schemas']['PartialUser'];
export type PlacedSummary = components['schemas']['PlacedSummary'];
export type PlayedGame = components['schemas']['PlayedGame'];
export type PlayerObject = components['schemas']['PlayerObject'];
export type Presence = components['schemas']['Presence'];
export type QueueUpdate = components['schemas']['QUEUE_UPDATE'];
export type Ready = components['schemas']['Ready'];
export type Resumed = components['schemas']['RESUMED'];
export type RankingBadge = components['schemas']['RankingBadge'];
export type RankingBadgeChoice = components['schemas']['RankingBadgeChoice'];
export type RankingBadgeReward = components['schemas']['RankingBadgeReward'];
export type RankingCosmetic = components['schemas']['RankingCosmetic'];
export type RankingCosmeticChoice = components['schemas']['RankingCosmeticChoice'];
export type RankingCosmeticReward = components['schemas']['RankingCosmeticReward'];
export type RankingGuildLeaderboard = components['schemas']['RankingGuildLeaderboard'];
export type RankingGuildLeaderboardEntry = components['schemas']['RankingGuildLeaderboardEntry'];
export type RankingGuildStanding = components['schemas']['RankingGuildStanding'];
export type RankingLeaderboard = components['schemas']['RankingLeaderboard'];
export type RankingLeaderboardEntry = components['schemas']['RankingLeaderboardEntry'];
export type RankingLeagueMovement = components['schemas']['RankingLeagueMovement'];
export type RankingLeagueStanding = components['schemas']['RankingLeagueStanding'];
export type RankingOffsite = components['schemas']['RankingOffsite'];
export type RankingOwnRatings = components['schemas']['RankingOwnRatings'];
export type RankingPlayerMovement = components['schemas']['RankingPlayerMovement'];
export type RankingPremiumDays = components['schemas']['RankingPremiumDays'];
export type RankingRatingSummary = components['schemas']['RankingRatingSummary'];
export type RankingShowcase = components['schemas']['RankingShowcase'];
export type RankingShowcasePlan = components['schemas']['RankingShowcasePlan'];
export type Reconnect = components['schemas']['Reconnect'];
export type Registration = components['schemas']['Registration'];
export type ReplaysFinishedGames = components['schemas']['ReplaysFinishedGames'];
export type ReplaysReplay = components['schemas']['ReplaysReplay'];
export type ReplaysReplayFrame = components['schemas']['ReplaysReplayFrame'];
export type ReplaysReplayList = components['schemas']['ReplaysReplayList'];
export type ReplaysReplayPage = components['schemas']['ReplaysReplayPage'];
export type ReplaysReplayPlayer = components['schemas']['ReplaysReplayPlayer'];
export type Resign = components['schemas']['Resign'];
export type Result = components['schemas']['Result'];
export type Resume = components['schemas']['Resume'];
export type Resumption = components['schemas']['Resumption'];
export type Review = components['schemas']['Review'];
export type ReviewBetterMove = components['schemas']['ReviewBetterMove'];
export type ReviewedMove = components['schemas']['ReviewedMove'];
export type RoleEdit = components['schemas']['RoleEdit'];
export type RoleObject = components['schemas']['RoleObject'];
export type RouteTable = components['schemas']['RouteTable'];
export type StandingUpdate = components['schemas']['STANDING_UPDATE'];
export type Seat = components['schemas']['Seat'];
export type SeatChoice = components['schemas']['SeatChoice'];
export type Seating = components['schemas']['Seating'];
export type ServerTime = components['schemas']['ServerTime'];
export type SessionStartLimit = components['schemas']['SessionStartLimit'];
export type SignedIn = components['schemas']['SignedIn'];
export type Summary = components['schemas']['Summary'];
export type SummaryUpdate = components['schemas']['SummaryUpdate'];
export type TableGameError = components['schemas']['TABLE_GAME_ERROR'];
export type TableGameSummary = components['schemas']['TABLE_GAME_SUMMARY'];
export type TableGameUpdate = components['schemas']['TABLE_GAME_UPDATE'];
export type TournamentCall = components['schemas']['TOURNAMENT_CALL'];
export type TournamentUpdate = components['schemas']['TOURNAMENT_UPDATE'];
export type TableAction = components['schemas']['TableAction'];
export type TableError = components['schemas']['TableError'];
export type TableList = components['schemas']['TableList'];
export type TableRequest = components['schemas']['TableRequest'];
export type TableUpdate = components['schemas']['TableUpdate'];
export type TableView = components['schemas']['TableView'];
export type TavlaCounts = components['schemas']['TavlaCounts'];
export type TavlaMove = components['schemas']['TavlaMove'];
export type TavlaPlayedStep = components['schemas']['TavlaPlayedStep'];
export type TavlaResignGame = components['schemas']['TavlaResignGame'];
export type TavlaStep = components['schemas']['TavlaStep'];
export type TavlaView = components['schemas']['TavlaView'];
export type ThemeList = components['schemas']['ThemeList'];
export type Tick = components['schemas']['Tick'];
export type TilesDiscard = components['schemas']['TilesDiscard'];
export type TilesDraw = components['schemas']['TilesDraw'];
export type ToCallbreakWs = components['schemas']['ToCallbreakWs'];
export type TournamentsChanges = components['schemas']['TournamentsChanges'];
export type TournamentsEntryObject = components['schemas']['TournamentsEntryObject'];
export type TournamentsHeading = components['schemas']['TournamentsHeading'];
export type TournamentsLiveTable = components['schemas']['TournamentsLiveTable'];
export type TournamentsNewEntry = components['schemas']['TournamentsNewEntry'];
export type TournamentsNewTournament = components['schemas']['TournamentsNewTournament'];
export type TournamentsPairingObject = components['schemas']['TournamentsPairingObject'];
export type TournamentsResultByHand = components['schemas']['TournamentsResultByHand'];
export type TournamentsRights = components['schemas']['TournamentsRights'];
export type TournamentsSideObject = components['schemas']['TournamentsSideObject'];
export type TournamentsStandingObject = components['schemas']['TournamentsStandingObject'];
export type TournamentsSubstitute = components['schemas']['TournamentsSubstitute'];
export type TournamentsTableCall = components['schemas']['TournamentsTableCall'];
export type TournamentsTournamentList = components['schemas']['TournamentsTournamentList'];
export type TournamentsTournamentObject = components['schemas']['TournamentsTournamentObject'];
export type TournamentsUpdate = components['schemas']['TournamentsUpdate'];
export type UserUpdate = components['schemas']['USER_UPDATE'];
export type UserChange = components['schemas']['UserChange'];
export type VoiceServerUpdate = components['schemas']['VOICE_SERVER_UPDATE'];
export type VoiceStateError = components['schemas']['VOICE_STATE_ERROR'];
export type VoiceStateUpdate = components['schemas']['VOICE_STATE_UPDATE'];
export type ValueScale = components['schemas']['ValueScale'];
export type VoiceError = components['schemas']['VoiceError'];
export type VoiceRequest = components['schemas']['VoiceRequest'];
export type VoiceRoom = components['schemas']['VoiceRoom'];
export type VoiceRoomEdit = components['schemas']['VoiceRoomEdit'];
export type VoiceServer = components['schemas']['VoiceServer'];
export type VoiceState = components['schemas']['VoiceState'];
export type VoiceUpdate = components['schemas']['VoiceUpdate'];
export type Watch = components['schemas']['Watch'];
export type Watching = components['schemas']['Watching'];
export type WayList = components['schemas']['WayList'];
export type WayRemoval = components['schemas']['WayRemoval'];
export type WebKeptTokens = components['schemas']['WebKeptTokens'];
export type WebNewPrivateRoom = components['schemas']['WebNewPrivateRoom'];
export type WebPrivateRoom = components['schemas']['WebPrivateRoom'];
export type WebSite = components['schemas']['WebSite'];
export type WebSiteGame = components['schemas']['WebSiteGame'];
export type WebSitePlugin = components['schemas']['WebSitePlugin'];
export type WebTokenChanges = components['schemas']['WebTokenChanges'];
export type WellKnown = components['schemas']['WellKnown'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
