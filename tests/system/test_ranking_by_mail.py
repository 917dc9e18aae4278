"""From a new account to the guild board, through real gunicorn and a real mail server."""

from contextlib import closing

from tests.plugins.mail.smtp_server import SmtpServer, verify
from tests.plugins.ranking.harness import ADULT, names, play_and_resign, ratings, summary
from tests.support.live import run, until


def test_two_accounts_verify_by_mail_leave_placement_and_reach_the_guild_board(make_live):
    with closing(SmtpServer()) as smtp:
        plugins = {"ranking": {"min_account_age_days": 0}, "mail": smtp.settings}
        live = make_live({"plugins": {"enabled": ["chess", "ranking"], **plugins}})
        room = live.room()

        def newcomer(name):
            login = {"email": f"{name}@example.com", "password": "a long password"}
            person = room.enter(name, date_of_birth=ADULT, **login)
            assert room.table().open(person, ranked=True).refusal[2] == "email_unverified"
            until(lambda: smtp.mails)
            verify(live, smtp.take().token).ok()
            return person

        ayse, burak = people = newcomer("ayse"), newcomer("burak")

    for loser in (burak, burak, ayse, burak, burak):
        play_and_resign(room.play("chess", people, ranked=True), loser)
    live.restart()

    until(lambda: (summary(ayse) or {}).get("league"))
    own = summary(ayse)
    assert (own["placement_left"], own["wins"], own["losses"]) == (0, 4, 1)
    assert summary(burak)["league"] == "bronze"

    def standings():
        board = ayse.get(f"/guilds/{room.guild}/table-games/leaderboard").ok()
        return board, ratings(ayse), ratings(burak)

    before = board, *_ = standings()
    assert names(board) == ["ayse", "burak"]
    assert [entry["points"] for entry in board["entries"]] == [12, 3]

    rebuilt = run("ranking", "rebuild", "--config", live.config_file)
    assert rebuilt.stdout.endswith("Players corrected: 0\n"), rebuilt.stderr
    assert standings() == before
    assert "ERROR" not in live.log
