"""Finds the installed plugins, and their components by name."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.metadata import entry_points
from inspect import signature
from pkgutil import resolve_name
from typing import Any, NamedTuple, get_args

import pluggy

from dialog_topic.core.errors import DialogTopicError, PluginError, suggest
from dialog_topic.plugin import hookspecs
from dialog_topic.plugin.hookspecs import GROUP, Component, Kind

log = logging.getLogger("dialog_topic")


class Offer(NamedTuple):
    """A component, and the entry point's distribution if it came through one."""

    component: Component
    distribution: Any = None


class Registry:
    """Components by kind and name. `failures` says why each broken plugin was skipped."""

    def __init__(self) -> None:
        self.offers: dict[tuple[Kind, str], Offer] = {}
        self.failures: dict[str, str] = {}

    def register(self, plugin: object, distribution: Any = None) -> None:
        """Take all of a plugin's components, or raise and take none."""
        manager = pluggy.PluginManager(GROUP)  # one each, since an error in one hook loses the others' results
        manager.add_hookspecs(hookspecs)
        manager.register(plugin)
        manager.check_pending()
        results: list[Iterable[Component]] = manager.hook.dialog_topic_components()
        components = [component for result in results for component in result]
        if not components:
            raise PluginError("it offers nothing; mark `dialog_topic_components` with @dialog_topic.hookimpl")
        offers = dict(self.offers)
        for kind, name, target in components:
            if kind not in get_args(Kind):
                raise PluginError(f'"{kind}" is no kind of component; {suggest(kind, get_args(Kind))}')
            if (kind, name) in offers:
                raise PluginError(f'the {kind} name "{name}" is taken; choose another')
            offers[kind, name] = Offer(Component(kind, name, target), distribution)
        self.offers = offers

    def names(self, kind: Kind) -> list[str]:
        return [name for offered, name in self.offers if offered == kind]

    def get(self, kind: Kind, name: str) -> Any:
        """The class of a component. Its name may end in `:option`."""
        name = name.partition(":")[0]
        if (kind, name) not in self.offers:
            others = f", or {suggest(name, self.names(kind))}" if self.names(kind) else ""
            raise PluginError(f'no {kind} named "{name}" is installed; install the plugin that offers it{others}')
        target = self.offers[kind, name].component.target
        with blaming(kind, name, "cannot be loaded"):
            return resolve_name(target) if isinstance(target, str) else target

    def make(self, kind: Kind, name: str, *arguments: Any) -> Any:
        """An instance of a component."""
        return _call(kind, name, self.get(kind, name), arguments)

    def fit(self, kind: Kind, name: str, *arguments: Any) -> Any:
        """A fitted instance of a component that learns."""
        return _call(kind, name, self.get(kind, name).fit, arguments)


@contextmanager
def blaming(kind: Kind, name: str, what: str = "failed") -> Iterator[None]:
    """Reports a component's own exception as that."""
    try:
        yield
    except DialogTopicError, MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f'the {kind} "{name}" {what}: it raised {type(error).__name__}: {error}') from error


def _call(kind: Kind, named: str, function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    name, _, option = named.partition(":")
    with blaming(kind, name):
        if not option:
            return function(*arguments)
        try:
            signature(function).bind(*arguments, option=option)
        except TypeError:
            raise PluginError(f'the {kind} "{name}" takes no option; leave out ":{option}"') from None
        return function(*arguments, option=option)


def installed() -> Registry:
    """Load the installed plugins. The built-in one goes first, so that no other can take its names."""
    found = Registry()
    for entry in sorted(entry_points(group=GROUP), key=lambda e: (e.module != "dialog_topic.builtin", e.name)):
        try:
            found.register(entry.load(), entry.dist)
        except (Exception, SystemExit) as error:
            reason = str(error) if isinstance(error, PluginError) else f"{type(error).__name__}: {error}"
            found.failures[entry.name] = (
                f"{reason} (in {entry.dist.name} {entry.dist.version})" if entry.dist else reason
            )
    return found


@cache
def registry() -> Registry:
    """The process's components, loaded once, with a warning for each plugin that is broken."""
    found = installed()
    for name, reason in found.failures.items():
        log.warning('skipped the plugin "%s": %s', name, reason)
    return found
