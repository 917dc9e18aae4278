"""Running the periodic jobs."""

from functools import partial

from oyunhane.kernel.clock import Clock, Job
from oyunhane.kernel.plugins import Plugins
from oyunhane.kernel.store.node import Node
from oyunhane.kernel.wire.refusals import refusal


class Jobs:
    def __init__(self, plugins: Plugins, node: Node, clock: Clock) -> None:
        self._node = node
        self._plugins = plugins
        self._clock = clock
        self._jobs: list[tuple[Job, str | None]] = []

    def add(self, *jobs: Job, plugin: str | None = None) -> None:
        self._jobs += [(job, plugin) for job in jobs]

    def start(self) -> None:
        for job, plugin in self._jobs:
            self._schedule(job, plugin)

    def _schedule(self, job: Job, plugin: str | None) -> None:
        at = self._clock.now() + round(job.seconds * 1000)
        self._clock.call_at(at, partial(self._run, job, plugin))

    def _run(self, job: Job, plugin: str | None) -> None:
        try:
            if not job.one_node or min(self._node.alive(), default="") == self._node.id:
                job.run()
        except Exception as error:
            if refusal(error).status == 500 and plugin:
                self._plugins.hook.plugin_failed(name=plugin)
        self._schedule(job, plugin)
