"""The record that defines a directive, and the signatures of the functions that it holds.

A system states its options, its physics, its drawing and its words. Everything else, from reading
the options to writing the formats, is shared. The manual's page on architecture has a small system.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from sphinx_pendulum._arrays import Array
from sphinx_pendulum._drawing.drawing import Drawing
from sphinx_pendulum._model.angular_momentum import AngularMomentum
from sphinx_pendulum._model.bodies import Bodies
from sphinx_pendulum._model.model import Model
from sphinx_pendulum._model.result import Result
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._model.study import Cache, Study
from sphinx_pendulum._model.summary import Lesson, Remark, Summary
from sphinx_pendulum._model.variables import Variables
from sphinx_pendulum._options.fields import Option, Values, declared, fill
from sphinx_pendulum._options.frames import CENTER_OF_MASS, CENTRE_OF_MASS
from sphinx_pendulum._options.kinds import Several
from sphinx_pendulum._options.plots import Plots
from sphinx_pendulum._options.shared import READING_AIDS, Timing, View
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._text.catalog import Translators

if TYPE_CHECKING:
    from sphinx_pendulum._model.driving import Driving
    from sphinx_pendulum._model.forces import FreeBody
    from sphinx_pendulum._model.potential import Potential, Relation
    from sphinx_pendulum._scene.plots import Plot

Typed = Mapping[str, str]
"""Options as an author would type them."""

_NO_ANGULAR_MOMENTUM = ("angular-momentum", "nothing in this system turns about a point.")


class MakeModel(Protocol):
    """Returns the law of motion and the variables of a setup, for a run of that duration."""

    def __call__(self, setup: Any, duration: float) -> Model: ...


class Draw(Protocol):
    """Returns the marks that show a run. ``peers`` are all runs, for sizes that they must share."""

    def __call__(self, result: Result[Any], peers: Sequence[Result[Any]]) -> Drawing: ...


class MakeSetup(Protocol):
    """Returns the setup for the preset's and author's ``values``. ``given`` names the author's."""

    def __call__(self, values: Values, given: Collection[str], source: Source) -> Any: ...


class RandomStart(Protocol):
    """Returns random options for a figure with no preset, always the same for one ``place``."""

    def __call__(self, values: Values, place: str) -> Typed: ...


class ReadParameters(Protocol):
    """Returns the options that the directive's body declares, by their names."""

    def __call__(self, values: Values, source: Source) -> Mapping[str, Option]: ...


class FindAngularMomentum(Protocol):
    """Returns the angular momentum at some ``states`` of a run, which have those variables."""

    def __call__(self, spec: RunSpec, variables: Variables, states: Array) -> AngularMomentum: ...


class Survey(Protocol):
    """Plans a study of many setups. Returns a key of all that it depends on, and what computes it.

    Runs that give the same key share the study, as the choices of a picker may.
    """

    def __call__(self, spec: RunSpec) -> tuple[Hashable, Callable[[], Study]]: ...


class NamedPlot(Protocol):
    """A plot that an author asks for by a word."""

    def plot(self, result: Result[Any], say: Translators) -> Plot:
        """Returns the plot of one run."""

    def note(self, result: Result[Any], is_alone: bool) -> Remark:
        """Returns how to read the plot. ``is_alone`` is false where several runs share it."""


@dataclass(frozen=True, kw_only=True, eq=False)
class System:
    """One directive. Only the first five fields are required."""

    name: str
    """The name of the directive, such as ``double-pendulum``."""
    setup: type
    """The class of a physical setup: a frozen dataclass with fields declared by ``option()``."""
    presets: Mapping[str, Typed]
    """The options of each ready-made example, by its name."""
    model: MakeModel
    """The function that gives the physics of a setup."""
    draw: Draw
    """The function that gives the picture of a run."""

    topic: str = ""
    """The prefix of the system's messages in the catalogs."""
    defaults: Typed = field(default_factory=dict)
    """The system's own defaults for options that every directive has, such as ``plots``."""
    plots: Mapping[str, Callable[[], NamedPlot]] = field(default_factory=dict)
    """The function that makes each plot that the option ``plots`` can name, by its word."""
    usual_plots: Callable[[Any], str] | None = None
    """The function that gives the default plots as an author would type them, from the setup."""
    usual_duration: Callable[[Any], float] | None = None
    """The function that gives the default duration, if that depends on the setup."""
    surveys: Mapping[str, Survey] = field(default_factory=dict)
    """The studies of many setups, by the plot that needs each, or ``lesson`` if a lesson does."""
    driving: Callable[[], Driving] | None = None
    """The function that tells how the system is driven, if it can be."""
    shows: tuple[str, ...] = ()
    """The words that the option ``show`` takes, besides those of every directive."""
    view: type[View] = View
    """The class of the options that change only the picture. A subclass may add some."""
    shortcuts: Mapping[str, Option] = field(default_factory=dict)
    """The options that are no fields of the setup, but from which ``make_setup`` finds some."""
    parameters: ReadParameters | None = None
    """The function that finds a body's parameters. A setup has their values as ``parameters``."""
    make_setup: MakeSetup | None = None
    """The function that makes a setup. Without it, each field gets the value of its option."""
    derive: Callable[[Any, Cache], Any] | None = None
    """The function that returns a setup with its equations, if the code does not state them."""
    bodies: Callable[[Result[Any]], Bodies] | None = None
    """The function that lists a run's bodies, so that each has one colour in picture and plots."""
    forces: Callable[[Result[Any]], Sequence[FreeBody]] | None = None
    """The function that works out the forces on each part. Read them as ``Result.free_bodies``."""
    potential: Callable[[Result[Any]], Potential] | None = None
    """The function that gives the potential for the plot ``well``, or says why a run has none."""
    relations: Callable[[Result[Any]], Mapping[str, Relation]] | None = None
    """The function that says how variables follow from others, if the body has formulas."""
    angular_momentum: FindAngularMomentum | None = None
    """The function that gives the total angular momentum, unless the motion is along a line."""
    random_start: RandomStart | None = None
    """The function that picks a start, if a figure with no preset should have a random one."""
    texts: Callable[[Any], Iterable[str]] | None = None
    """The function that finds an author's words in a setup, for their site to translate."""
    later_presets: Collection[str] = ()
    """The presets added after a release. A site's own preset of such a name takes precedence."""
    check: Callable[[RunSpec], None] | None = None
    """The function that raises ``SetupError`` for options that do not go together."""
    summary: Callable[[Result[Any]], Summary] | None = None
    """The function that gives the system's own part of the explanation."""
    lesson: Callable[[Result[Any]], Lesson] | None = None
    """The function that gives the lesson of a full explanation."""

    @property
    def takes_body(self) -> bool:
        """Whether the directive's body describes the setup. Otherwise it is the caption."""
        return "body" in self.shortcuts

    @property
    def yielding_plots(self) -> tuple[str, ...]:
        """Those of the plots ``well`` and ``response`` that the system has from the core."""
        offered = {"well": self.potential, "response": self.driving}
        return tuple(name for name in offered if offered[name] and name not in self.plots)

    @cached_property
    def setup_options(self) -> dict[str, Option]:
        """The options that are fields of the setup, by their names."""
        return declared(self.setup)

    @cached_property
    def options(self) -> dict[str, Option]:
        """All options of the directive apart from ``preset``, by their names."""
        options = {
            **self.setup_options,
            **self.shortcuts,
            **declared(Timing),
            **declared(self.view),
        }
        options["plots"] = replace(
            options["plots"], kind=Plots(tuple(self.plots), self.yielding_plots)
        )
        shows = Several((*self.shows, *READING_AIDS), ((CENTER_OF_MASS, CENTRE_OF_MASS),))
        if not self.angular_momentum:
            words = tuple(word for word in shows.words if word != "angular-momentum")
            shows = replace(shows, words=words, refusals=(_NO_ANGULAR_MOMENTUM,))
        options["show"] = replace(options["show"], kind=shows)
        if not self.parameters:
            del options["set"]
        if "bifurcation" not in self.surveys:
            del options["scan"]
        for name, text in self.defaults.items():
            options[name] = replace(options[name], default=text)
        return options

    def setup_from(self, values: Values, given: Collection[str], source: Source) -> Any:
        """Returns the setup for the values of the options. ``given`` names the author's own."""
        if self.make_setup:
            return self.make_setup(values, given, source)
        return fill(self.setup, values)

    def derived(self, setup: Any, cache: Cache) -> Any:
        """Returns the setup with its equations, if the system has to derive any."""
        return self.derive(setup, cache) if self.derive else setup

    def setup_as_json(self, setup: Any) -> Mapping[str, object]:
        """Returns the setup's fields for the JSON, or what its own method ``as_json`` gives."""
        as_json: Mapping[str, object] = (
            setup.as_json() if hasattr(setup, "as_json") else asdict(setup)
        )
        return as_json
