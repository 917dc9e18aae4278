"""Playing on the card kit's table."""

LEGAL = '.hand [aria-disabled="false"]'
# A click on a finished trick ends its pause. It is sent as the trick appears, so it cannot be late.
SKIP_PAUSE = """(board) => new MutationObserver(() => board.querySelector(".trick.taken")?.click())
  .observe(board, { childList: true, subtree: true })"""


def skip_pauses(player):
    player.board.evaluate(SKIP_PAUSE)


def play_card(player):
    with player.moving():
        player.board.locator(LEGAL).first.click()
