"""What a system gives the core. The manual's page on architecture has a whole small one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol

from sphinx_pendulum._drawing.marks import Drawing
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result, RunSpec
from sphinx_pendulum._model.summary import Lesson, Remark, Summary
from sphinx_pendulum._numerics.run import Run
from sphinx_pendulum._options.fields import Option, Values, declared, fill
from sphinx_pendulum._options.kinds import Several
from sphinx_pendulum._options.plots import Plots
from sphinx_pendulum._options.shared import Timing, View
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._scene.plots import Plot
from sphinx_pendulum._text.catalog import Translators

Typed = Mapping[str, str]
"""Options as an author would type them."""


class MakeModel(Protocol):
    def __call__(self, setup: Any, duration: float) -> Model: ...


class Draw(Protocol):
    def __call__(self, result: Result[Any], peers: Sequence[Result[Any]]) -> Drawing:
        """``peers`` are all runs of the figure, for a picture that depends on their size."""


class MakeSetup(Protocol):
    def __call__(self, values: Values, given: Collection[str], source: Source) -> Any:
        """``values`` are the preset's and the author's; ``given`` names the author's."""


class RandomStart(Protocol):
    def __call__(self, values: Values, place: str) -> Typed:
        """Options picked at random for a figure with no preset, always the same for a ``place``."""


class ReadParameters(Protocol):
    def __call__(self, values: Values, source: Source) -> Mapping[str, Option]: ...


class UsualPlots(Protocol):
    def __call__(self, setup: Any) -> str:
        """As an author would type them."""


class Texts(Protocol):
    def __call__(self, setup: Any) -> Iterable[str]:
        """The author's own words in it, for their site to translate."""


class Check(Protocol):
    def __call__(self, spec: RunSpec) -> None:
        """Raises ``SetupError`` for options that do not go together."""


class Summarise(Protocol):
    def __call__(self, result: Result[Any]) -> Summary: ...


class Teach(Protocol):
    def __call__(self, result: Result[Any]) -> Lesson: ...


class Survey(Protocol):
    def __call__(self, spec: RunSpec) -> tuple[Hashable, Callable[[], Run]]:
        """All that a batch over many setups depends on, and what computes it.

        Runs that give the same key share the batch, as the choices of a picker may.
        """


class NamedPlot(Protocol):
    """A plot that an author asks for by a word."""

    def plot(self, result: Result[Any], say: Translators) -> Plot: ...

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """How to read it. ``is_alone`` is false where several runs share the plot."""


@dataclass(frozen=True, kw_only=True, eq=False)
class System:
    """One directive. Only the first five fields are required."""

    name: str
    setup: type
    """A frozen dataclass whose fields are declared with ``option()``."""
    presets: Mapping[str, Typed]
    model: MakeModel
    draw: Draw

    topic: str = ""
    """The prefix of its messages in the catalogs."""
    defaults: Typed = field(default_factory=dict)
    """Its own defaults for the options of every directive, such as ``plots``."""
    plots: Mapping[str, NamedPlot] = field(default_factory=dict)
    usual_plots: UsualPlots | None = None
    """For a default that depends on the setup."""
    surveys: Mapping[str, Survey] = field(default_factory=dict)
    """By the plot that needs them."""
    shows: tuple[str, ...] = ()
    """The words of the option ``show``."""
    view: type[View] = View
    """With any further options that change only the picture."""
    shortcuts: Mapping[str, Option] = field(default_factory=dict)
    """Options that stand for numbers of the setup. With ``body`` among them, the directive's
    body describes the setup; otherwise it is the caption."""
    parameters: ReadParameters | None = None
    """The options that a body declares. The setup gives their values as ``parameters``."""
    make_setup: MakeSetup | None = None
    """Default: each field gets the value of its option."""
    random_start: RandomStart | None = None
    texts: Texts | None = None
    later_presets: Collection[str] = ()
    """Presets added after a release. A site's own preset of such a name takes precedence."""
    check: Check | None = None
    summary: Summarise | None = None
    lesson: Teach | None = None

    @property
    def takes_body(self) -> bool:
        return "body" in self.shortcuts

    @cached_property
    def setup_options(self) -> dict[str, Option]:
        return declared(self.setup)

    @cached_property
    def options(self) -> dict[str, Option]:
        found = {**self.setup_options, **self.shortcuts, **declared(Timing), **declared(self.view)}
        found["plots"] = replace(found["plots"], kind=Plots(tuple(self.plots)))
        found["show"] = replace(found["show"], kind=Several(self.shows))
        if not self.parameters:
            del found["set"]
        if "bifurcation" not in self.surveys:
            del found["scan"]
        return found | {n: replace(found[n], default=text) for n, text in self.defaults.items()}

    def setup_from(self, values: Values, given: Collection[str], source: Source) -> Any:
        return (
            self.make_setup(values, given, source) if self.make_setup else fill(self.setup, values)
        )

    def setup_as_json(self, setup: Any) -> Mapping[str, object]:
        """Its fields, unless the setup has a method ``as_json``."""
        as_json: Mapping[str, object] = (
            setup.as_json() if hasattr(setup, "as_json") else asdict(setup)
        )
        return as_json
