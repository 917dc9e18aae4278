"""A scrape, as Prometheus's own parser reads it."""

from prometheus_client.parser import text_string_to_metric_families

from oyunhane.kernel.testing.people import ADMIN_KEY


class Figures:
    def __init__(self, server):
        self.response = server.request(
            "GET", "/metrics", None, {"Authorization": f"Admin {ADMIN_KEY}"}
        )
        assert self.response.status == 200, self.response
        families = text_string_to_metric_families(self.response.body.decode())
        self.samples = [sample for family in families for sample in family.samples]

    def sum(self, name, **labels):
        return sum(sample.value for sample in self._matching(name, labels))

    def by_node(self, name, **labels):
        return {sample.labels["node"]: sample.value for sample in self._matching(name, labels)}

    def _matching(self, name, labels):
        return [
            sample
            for sample in self.samples
            if sample.name == f"oyunhane_{name}" and labels.items() <= sample.labels.items()
        ]
