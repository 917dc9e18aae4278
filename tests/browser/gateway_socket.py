"""Watching and disturbing the page's real gateway socket."""

WATCH = """
window.opsSent = [];
WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    window.gateway = this;
  }
  send(text) {
    opsSent.push(JSON.parse(text).op);
    super.send(text);
  }
};
"""
RECEIVE = """(frame) => {
  const before = opsSent.length;
  gateway.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(frame) }));
  return opsSent.slice(before);
}"""
BEAT = """() => new Promise((resolve) => {
  gateway.addEventListener("message", ({ data }) => JSON.parse(data).op === 11 && resolve());
  gateway.send(JSON.stringify({ op: 1, d: null }));
})"""


class GatewaySocket:
    """Make it before the visitor opens the page."""

    def __init__(self, visitor):
        self.page = visitor.page
        self.page.add_init_script(WATCH)

    @property
    def ops_sent(self):
        return self.page.evaluate("opsSent")

    def answer_to(self, frame):
        """The ops that the page sends at once on getting this frame."""
        return self.page.evaluate(RECEIVE, frame)

    def catch_up(self):
        """It reads a socket in order, so it answers a heartbeat after all that was sent before."""
        self.page.evaluate(BEAT)

    def drop(self):
        """Any code but 1000 and 1001 is a drop to the server."""
        with self.page.expect_websocket():
            self.page.evaluate("gateway.close(4999)")
