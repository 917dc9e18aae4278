"""People who go away, and time that passes on a server with the `skipping` plugin."""

from contextlib import contextmanager

# Less than the silence that the gateway allows.
STEP_SECONDS = 40
# The page checks its socket when the device comes online. This waits for the server's answer.
HEARTBEAT = """() => new Promise((answered) => {
  const { send } = WebSocket.prototype;
  let socket;
  WebSocket.prototype.send = function (data) {
    send.call((socket = this), data);
  };
  dispatchEvent(new Event("online"));
  WebSocket.prototype.send = send;
  if (!socket) return answered();
  socket.addEventListener("message", ({ data }) => JSON.parse(data).op === 11 && answered());
  socket.addEventListener("close", () => answered());
})"""
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def pass_time(server, seconds, *present):
    """The `present` visitors stay connected meanwhile."""
    for start in range(0, seconds, STEP_SECONDS):
        for visitor in present:
            visitor.page.evaluate(HEARTBEAT)
        server.stranger.post(f"/skip/{min(STEP_SECONDS, seconds - start)}").ok(204)


@contextmanager
def away(visitor):
    """As when a phone suspends the browser: the socket drops, and nothing gets through.

    Wait for the screen first. A page that loses one of its files meanwhile reloads when it is back.
    """
    visitor.excuse("ERR_INTERNET_DISCONNECTED")
    visitor.context.set_offline(True)
    visitor.page.evaluate("dispatchEvent(new Event('pagehide'))")
    visitor.sees("Connection lost")
    yield
    visitor.context.set_offline(False)
    visitor.page.locator("#banner", has_text="Connection lost").wait_for(state="detached")
