"""Calling hooks through pluggy, with each answer and each fault traced to its plugin."""

import inspect
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

import pluggy

from oyunhane.kernel.errors import StartError
from oyunhane.kernel.hookspecs import Listeners, Questions, hookspec
from oyunhane.kernel.logs import log

KERNEL = "kernel"

Function = Callable[..., Any]
Answers = list[tuple[str, Any]]
Faults = dict[str, Exception]


class Hooks:
    """`hook` is pluggy's own relay, so order and wrappers are as its documentation says.

    Each implementation is registered inside a thin function that knows the name of its plugin.
    """

    def __init__(self) -> None:
        self.manager = pluggy.PluginManager(hookspec.project_name)
        for specs in (Questions, Listeners):
            self.manager.add_hookspecs(specs)
        self.hook = self.manager.hook
        self.settings: dict[str, Any] = {}
        self._direct: dict[str, list[tuple[Function, Sequence[str]]]] = {}
        self._answers: ContextVar[Answers | None] = ContextVar("answers", default=None)
        self._faults: ContextVar[Faults | None] = ContextVar("faults", default=None)

    def register(self, name: str, plugin: object) -> None:
        """Add the hooks of a module or an object, on behalf of the plugin with this name."""
        functions: dict[str, Function] = {}
        for attribute in dir(plugin):
            if (options := self.manager.parse_hookimpl_opts(plugin, attribute)) is None:
                continue
            function, hook = getattr(plugin, attribute), options.get("specname") or attribute
            is_wrapper = bool(options.get("wrapper") or options.get("hookwrapper"))
            if not hasattr(Listeners, hook):
                adapted = self._answering(name, function, is_wrapper)
            elif is_wrapper:
                adapted = self._listening_wrapper(name, hook, function)
            else:
                adapted = self._listening(name, hook, function)
            functions[attribute] = wraps(function)(adapted)
            setattr(adapted, f"{hookspec.project_name}_impl", options)
        number = len(self.manager.list_name_plugin())
        self.manager.register(_Registered(name, functions), f"{name}#{number}")
        self._direct.clear()

    def call(self, hook: str, **arguments: Any) -> None:
        """Call a hook of every move and drop its answers. pluggy would add 5% to a move."""
        calls = self._direct.get(hook)
        if calls is None:
            calls = self._direct[hook] = self._in_order(hook)
        for function, names in calls:
            function(*map(arguments.__getitem__, names))

    def _in_order(self, hook: str) -> list[tuple[Function, Sequence[str]]]:
        caller = getattr(self.hook, hook)
        found, names = caller.get_hookimpls(), caller.spec.argnames
        if any(each.wrapper or each.hookwrapper for each in found):
            return [(lambda *values: caller(**dict(zip(names, values, strict=True))), names)]
        return [(each.function, each.argnames) for each in reversed(found)]

    def check_registered(self) -> None:
        """Refuse a hook that no specification has, unless it is marked as optional."""
        try:
            self.manager.check_pending()
        except pluggy.PluginValidationError as error:
            raise StartError(str(error)) from None

    def ask(self, hook: str, **arguments: Any) -> Answers:
        """Each answer to a hook, in the order of calling, with the name of its plugin."""
        caller, given = getattr(self.hook, hook), Answers()
        token = self._answers.set(given)
        try:
            answers = caller(**arguments)
        finally:
            self._answers.reset(token)
        # An answer that no plain implementation gave comes from the wrapper that finished last.
        return [_take(given, answer) or (given[-1][0], answer) for answer in answers]

    def listeners(self, hook: str) -> set[str]:
        """The names of the plugins that implement a hook."""
        return {
            each.plugin_name.partition("#")[0] for each in getattr(self.hook, hook).get_hookimpls()
        }

    def tell(self, names: Collection[str], hook: str, **arguments: Any) -> Faults:
        """Report something to these plugins alone. Returns what each that failed has raised."""
        others = [
            each.plugin
            for each in getattr(self.hook, hook).get_hookimpls()
            if each.plugin_name.partition("#")[0] not in names
        ]
        token = self._faults.set(faults := Faults())
        try:
            self.manager.subset_hook_caller(hook, others)(**arguments)
        finally:
            self._faults.reset(token)
        return faults

    def gather(self, hook: str, **arguments: Any) -> Answers:
        """Ask a hook while the server starts, so that a plugin's fault stops it with one line."""
        with starting(KERNEL):
            return self.ask(hook, settings=None, **arguments)

    def _answering(self, name: str, function: Function, is_wrapper: bool) -> Function:
        """Passes the plugin its own `settings`, and notes its name on an answer or a fault."""
        signature = inspect.signature(function)

        def with_settings(*args: Any, **kwargs: Any) -> Any:
            bound = signature.bind(*args, **kwargs)
            bound.arguments["settings"] = self.settings.get(name)
            return function(*bound.args, **bound.kwargs)

        call = with_settings if "settings" in signature.parameters else function

        def note(answer: Any) -> Any:
            if (given := self._answers.get()) is not None:
                given.append((name, answer))
            return answer

        def plain(*args: Any, **kwargs: Any) -> Any:
            try:
                return note(call(*args, **kwargs))
            except Exception as error:
                _blame(name, error)
                raise

        def wrapper(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            try:
                return note((yield from call(*args, **kwargs)))
            except Exception as error:
                _blame(name, error)
                raise

        return wrapper if is_wrapper else plain

    def _listening(self, name: str, hook: str, function: Function) -> Function:
        def listen(*args: Any, **kwargs: Any) -> Any:
            try:
                return function(*args, **kwargs)
            except Exception as error:
                if (faults := self._faults.get()) is not None:
                    faults[name] = error
                self._report(name, hook)
                return None

        return listen

    def _listening_wrapper(self, name: str, hook: str, function: Function) -> Function:
        """A fault on either side of the `yield` leaves the other listeners to run."""

        def resume(running: Generator[Any, Any, Any], value: Any) -> Any:
            try:
                return running.send(value)
            except StopIteration as stopped:
                return stopped.value

        def wrapper(*args: Any, **kwargs: Any) -> Generator[None, Any, Any]:
            running, step = function(*args, **kwargs), self._listening(name, hook, resume)
            step(running, None)
            outcome = yield
            return outcome if (changed := step(running, outcome)) is None else changed

        return wrapper

    def _report(self, name: str, hook: str) -> None:
        log.exception("hook failed plugin=%s hook=%s", name, hook)
        if hook != "plugin_failed":
            self.hook.plugin_failed(name=name)


class _Registered:
    """What pluggy holds in place of a plugin. Its messages show the plugin's name."""

    def __init__(self, name: str, functions: dict[str, Function]) -> None:
        self._name = name
        vars(self).update(functions)

    def __dir__(self) -> list[str]:
        """pluggy inspects every name here, which is slow."""
        return list(vars(self))

    def __repr__(self) -> str:
        return repr(self._name)


@contextmanager
def starting(name: str) -> Iterator[None]:
    """Turn a fault into one line that names its plugin: this one, unless a hook says otherwise."""
    try:
        yield
    except StartError:
        raise
    except Exception as error:
        name = getattr(error, "raised_by_plugin", name)
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise StartError(f"the plugin {name!r} cannot start: {cause}") from error


def _blame(name: str, error: Exception) -> None:
    vars(error).setdefault("raised_by_plugin", name)


def _take(given: Answers, answer: Any) -> tuple[str, Any] | None:
    index = next((index for index, each in enumerate(given) if each[1] is answer), None)
    return None if index is None else given.pop(index)
