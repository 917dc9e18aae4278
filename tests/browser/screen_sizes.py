"""Whether a game fits the screen, at each size that people play on."""

import os
from pathlib import Path

SIZES = [
    (844, 390),
    (667, 375),
    (932, 430),
    (568, 320),
    (320, 568),
    (375, 667),
    (390, 844),
    (1280, 800),
]
# Lists whatever is off screen, cut off, covered, or too small to read.
FAULTS = """async (mayScale) => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const faults = [];
  const name = (one) => `${one.className} ${one.ariaLabel ?? one.textContent}`;
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  if (!mayScale && document.querySelector(".board").style.scale) faults.push("the board is scaled");
  const felt = document.querySelector(".stage > .felt").getBoundingClientRect();
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const needed = `.status, .table-notice, :is(.table-bar, .table-tools, .table-footer) .button,
    #toast:not(:empty), #notices .button,
    .board :is(button, .plate, count-down, table, .meld, .tag, .trick .playing-card),
    .match-result :is(tr, button)`;
  for (const one of document.querySelectorAll(needed)) {
    if (!one.checkVisibility({ visibilityProperty: true }) || one.closest("[inert]")) continue;
    const box = one.getBoundingClientRect();
    const frame = one.closest(".melds, .aside, .scores")?.getBoundingClientRect();
    const outside = (limit) => box.left < limit.left - 1 || box.top < limit.top - 1
      || box.right > limit.right + 1 || box.bottom > limit.bottom + 1;
    const limits = [screen, one.closest(".board") && felt, frame].filter(Boolean);
    if (limits.some(outside)) faults.push(`cut off: ${name(one)}`);
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (one.matches("button") && !one.contains(top)) faults.push(`covered: ${name(one)}`);
  }
  for (const notice of document.querySelectorAll("#toast:not(:empty), #banner:not(:empty)")) {
    const own = notice.getBoundingClientRect();
    for (const one of document.querySelectorAll(`.board, ${needed}`)) {
      if (notice.contains(one) || !one.checkVisibility({ opacityProperty: true })) continue;
      const box = one.getBoundingClientRect();
      const across = Math.min(own.right, box.right) - Math.max(own.left, box.left);
      const down = Math.min(own.bottom, box.bottom) - Math.max(own.top, box.top);
      if (across > 1 && down > 1) faults.push(`under a notice: ${name(one)}`);
    }
  }
  for (const line of document.querySelectorAll(".status > *, .table-notice > span")) {
    const [box, frame] = [line, line.parentNode].map((one) => one.getBoundingClientRect());
    if (!line.textContent || !line.checkVisibility({ opacityProperty: true })) continue;
    const sticksOut = Math.max(frame.top - box.top, box.bottom - frame.bottom);
    if (sticksOut > 1) faults.push(`clipped: ${name(line)}`);
    if (line.scrollWidth > line.clientWidth + 1) faults.push(`shortened: ${name(line)}`);
  }
  for (const text of document.querySelectorAll(".on-points .commentary")) {
    if (text.scrollHeight > text.clientHeight + 1) faults.push(`clipped: ${name(text)}`);
  }
  for (const number of document.querySelectorAll(":is(.meld, .slot) .tile")) {
    if (parseFloat(getComputedStyle(number).fontSize) < 12) faults.push(`small: ${name(number)}`);
  }
  return faults;
}"""
OUT_OF_VIEW = """async (all) => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  return all.filter((one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height - 3);
    return !one.contains(top);
  }).map((one) => one.value || one.textContent);
}"""


def at_every_size(visitor):
    """Turn and resize the one page, with no reload. Yields each size."""
    own = visitor.page.viewport_size
    for width, height in SIZES:
        visitor.page.set_viewport_size({"width": width, "height": height})
        yield width, height
    visitor.page.set_viewport_size(own)


def assert_fits(visitor, name, *, may_scale=False):
    _check_every_size(visitor, name, lambda: visitor.page.evaluate(FAULTS, may_scale))


def assert_in_view(visitor, name, selector):
    """These elements can be reached with no scrolling."""
    _check_every_size(
        visitor, name, lambda: visitor.page.locator(selector).evaluate_all(OUT_OF_VIEW)
    )


def _check_every_size(visitor, name, find_faults):
    """With SCREENSHOTS set to a folder, this also saves the screen there at each size."""
    found = {}
    for width, height in at_every_size(visitor):
        if faults := find_faults():
            found[width, height] = faults[:4]
        if folder := os.environ.get("SCREENSHOTS"):
            visitor.page.screenshot(path=Path(folder, f"fit-{name}-{width}x{height}.png"))
    assert not found, f"{name}: {found}"
