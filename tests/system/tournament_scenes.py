"""The scenes of the tournaments' routes, for `Scene` to inherit."""

from tests.plugins.tournaments.evening import CHESS, Evening


class TournamentScenes:
    def _entered(self, **body):
        self.evening = evening = Evening(self.room, 2, public=True, **body)
        return {"tournament_id": evening.id, "user_id": next(iter(evening.people))}

    def _started(self, **body):
        values = self._entered(**body)
        self.pairing = pairing = self.evening.start().unfinished()[0]
        places = dict(zip(pairing["user_ids"], (1, 2), strict=True))
        return values | {"pairing_id": pairing["id"], "places": places}

    def _playing(self):
        values = self._started()
        self.evening.sit(*self.evening.people.values())
        return values

    def _finished(self):
        values = self._started(format="round_robin")
        self.evening.play_round()
        return values

    def _in_a_league(self):
        values = self._started(format="round_robin", round_days=7)
        self.caller = self.evening.people[values["user_id"]]
        return values

    def tournaments_make_tournament(self):
        return {"name": "Cuma", "format": "knockout", "table": CHESS, "guild_id": self.room.guild}

    def tournaments_export_tournament_report(self):
        return self._entered(format="swiss")

    def tournaments_substitute_entrant(self):
        values = self._started()
        return values | {"reserve_id": self.evening.enter().id}

    tournaments_get_tournament = tournaments_get_public_tournament = _entered
    tournaments_get_tournament_card = tournaments_export_tournament_standings = _entered
    tournaments_edit_tournament = tournaments_cancel_tournament = _entered
    tournaments_start_tournament = tournaments_watch_tournament = _entered
    tournaments_enter_tournament = tournaments_leave_tournament = _entered
    tournaments_admit_entrant = tournaments_remove_entrant = _entered
    tournaments_set_pairing_result = tournaments_replay_pairing = _started
    tournaments_say_ready = tournaments_say_not_ready = _in_a_league
    tournaments_get_public_table = _playing
    tournaments_export_tournament_games = _finished
