"""The log, the rules pages and the notices that come from a game's events."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.absence import pass_time
from tests.browser.arranged_games import TURN_SECONDS
from tests.browser.cells import click
from tests.browser.conftest import GAMES
from tests.browser.generic_board import mark
from tests.browser.moves import Seats
from tests.browser.test_tavla import points

# What is left in a text when a word, or a value for one of its blanks, is missing.
UNFINISHED = re.compile(r"[{}]|undefined|null|NaN|\[object|\bt\d+\b")
WORD = re.compile(r"\b[^\W\d]{2,}\b")


def lines(visitor):
    return visitor.page.locator(".game-log li").filter(visible=True)


def test_a_move_list_grows_survives_a_reload_and_leads_through_the_replay(arrange, meet):
    white, black = meet("chess", arrange())
    readings = []
    expect(white.page.locator(".game-log")).to_be_visible()
    for player, move in zip([white, black] * 2, ["f2 f3", "e7 e5", "g2 g4", "d8 h4"], strict=True):
        with player.moving():
            click(player, move)
        if move == "e7 e5":
            expect(lines(white)).to_have_count(2)
            white.page.on("request", lambda request: readings.append(request.url))
            black.page.reload()
    for player in (white, black):
        expect(lines(player)).to_have_text(["1. f3", "e5", "2. g4", "Qh4#"])
    assert [url for url in readings if "/log" in url] == []

    white.follow("Replays")
    white.page.locator(".link-card").click()
    white.click("e5")
    white.sees("2 / 4")
    white.page.keyboard.press("ArrowRight")
    expect(white.page.locator(".game-log [aria-current]")).to_have_text("2. g4")
    white.photograph("move-list")


def test_a_game_with_no_events_still_lists_who_moved(full_site, play):
    guest = play("plain", full_site, phone=True)
    guest.click("Moves")
    guest.click("Close")
    mark(guest)
    guest.click("Moves")
    expect(lines(guest)).to_have_text(["Ayşe moved", "Bot moved"])


@pytest.mark.parametrize("kind", GAMES)
def test_each_game_has_a_log_and_an_illustrated_rules_page_in_both_languages(site, play, kind):
    player = play(kind, site(*GAMES))
    Seats(player).play_until(lambda table: table["summary"]["version"] > 16)
    texts = []
    for rules, close, switch in [("Rules", "Close", "TR: Türkçe"), ("Kurallar", "Kapat", None)]:
        expect(lines(player).nth(8)).to_be_attached()
        player.click(rules)
        page = player.page.locator(".rules-page")
        expect(page.locator("figure .felt > *").first).to_be_visible()
        heights = [figure.bounding_box()["height"] for figure in page.locator("figure").all()]
        assert max(heights) < 300
        texts.append([*lines(player).all_inner_texts(), *page.locator("p").all_inner_texts()])
        player.photograph(f"rules-{kind}-{rules}")
        player.click(close)
        if switch:
            player.click(switch)
    english, turkish = texts
    assert [text for text in english + turkish if UNFINISHED.search(text)] == []
    assert [text for text in set(english) & set(turkish) if len(WORD.findall(text)) > 2] == []


def test_a_timeout_says_what_was_played_and_warns_before_the_forfeit(arrange, meet):
    server = arrange(points=points({13: 1}, {1: 15}), off={"white": 14, "black": 0}, dice=[1, 2])
    white, black = meet("tavla", server, phone=True)
    pass_time(server, TURN_SECONDS + 1, white, black)
    warning = "Miss one more turn and you forfeit."
    played = re.compile(rf"Time ran out. Played for you: 13/1[12] 1[12]/10. {warning}")
    expect(white.notice).to_have_text(played)
    expect(black.plate(1)).to_contain_text("missed a turn")

    Seats(black).move()
    white.page.reload()
    expect(white.notice).to_have_text(warning)
    pass_time(server, TURN_SECONDS + 1, white, black)
    expect(white.status).to_have_text("You forfeitedTwo turns in a row ran out")


def dice_shown(player):
    return player.board.locator(".rolls .die").evaluate_all("all => all.map(die => die.ariaLabel)")


def test_tavla_keeps_a_bots_roll_and_one_with_no_play_in_view(arrange, play, meet):
    player = play("tavla", arrange(points=points({24: 15}, {1: 15}), dice=[2, 1]), phone=True)
    Seats(player).move()
    expect(player.board).to_contain_text("Black played")
    [played] = [event for event in player.table()["events"] if event["key"] == "move"]
    assert dice_shown(player) == [f"Die {value}" for value in played["values"]["dice"]]

    closed = points({6: 14}, {**dict.fromkeys(range(19, 25), 2), 2: 3})
    server = arrange(points=closed, bar={"white": 1, "black": 0}, turn="black", dice=[2, 1])
    white, black = meet("tavla", server, phone=True)
    click(black, "23 21 23 22")
    black.click("Confirm")
    expect(white.board).to_contain_text("Your last roll had no move")
    first, second = next(e for e in white.table()["events"] if e["key"] == "no_play")["values"][
        "dice"
    ]
    stuck = [f"Die {value}, cannot be played" for value in (first, second)]
    assert (dice_shown(white)[:4], dice_shown(black)[:2]) == (["Die 2", "Die 1", *stuck], stuck)
    white.photograph("tavla-rolls")
    white.click("Moves")
    white.sees(f"Ayşe rolled {first}-{second}, and had no move")
    white.sees("Bora 2/4 2/3")
