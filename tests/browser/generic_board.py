"""Playing a scaffolded game on the generic board."""


def mark(visitor, cell=None):
    """Click a cell of the generic board, by default the first free one, and wait for the answer."""
    key = "" if cell is None else f'[data-key="cell {cell}"]'
    with visitor.moving():
        visitor.board.locator(f'{key}[aria-disabled="false"]').first.click()


def cells(visitor):
    return visitor.board.locator(".generic-grid button")
