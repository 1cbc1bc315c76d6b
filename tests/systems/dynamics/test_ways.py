"""Each way of stating a law is one class, and so is each statement."""

from dataclasses import dataclass
from functools import cached_property
from math import cos

import pytest
from support import dynamics, problems, table

from sphinx_pendulum._body.lines import read_lines
from sphinx_pendulum._body.parameters import Formula
from sphinx_pendulum._formulas.parser import parse
from sphinx_pendulum._formulas.tree import Name, Node
from sphinx_pendulum._options.base_units import SI
from sphinx_pendulum._systems.dynamics import ways
from sphinx_pendulum._systems.dynamics.language.law import Statement
from sphinx_pendulum._systems.dynamics.language.reader import read_law
from sphinx_pendulum._systems.dynamics.language.statements import STATEMENTS
from sphinx_pendulum._systems.dynamics.symbolic.expressions import derivative
from sphinx_pendulum._systems.dynamics.ways.way import Way, explain_definitions


@pytest.mark.parametrize(
    ("body", "way"),
    [
        ("x'' = -x\nmass a at=(x, 0)", ways.ByEquations),
        ("Lagrangian = x'^2\nmass a at=(x, 0)", ways.ByLagrangian),
        ("start x = 1\nmass a at=(x, 0)", ways.ByParts),
        ("x = t\nmass a at=(x, 0)", ways.ByTime),
    ],
)
def test_the_lines_decide_the_way(body, way):
    assert type(ways.way_of(read_law(read_lines(body), SI))) is way


class ByStreamFunction(Way):
    """A flow in the plane: x′ = ∂ψ/∂y and y′ = −∂ψ/∂x."""

    description = "a stream function"

    @staticmethod
    def fits(law):
        return "stream" in law.definitions

    @property
    def law_formulas(self):
        return self.in_law(Name("stream"))

    @cached_property
    def orders(self):
        return dict.fromkeys(self.law.coordinates, 1)

    def gaps(self):
        yield from ()

    def derive(self, derivation):
        stream = derivation.expressions.convert(Name("stream"))
        x, y = derivation.expressions.coordinates(primes=0)
        x_rate, y_rate = derivation.expressions.coordinates(primes=1)
        derivation.solve_residuals([x_rate - derivative(stream, y), y_rate + derivative(stream, x)])
        derivation.add_energy(stream)

    def explain(self, textbook):
        yield from explain_definitions(self.law, [Name("stream")])


def test_one_more_class_is_one_more_way(monkeypatch):
    monkeypatch.setattr(ways, "WAYS", (ByStreamFunction, *ways.WAYS))
    body = "start x = 1, y = 0\nstream = (x^2 + y^2)/2"
    columns = table(dynamics(body, duration=2, explanation="full"))
    assert columns["x"][-1] == pytest.approx(cos(2))
    assert columns["total"] == pytest.approx(0.5)


@dataclass(frozen=True)
class Watch(Statement):
    """``watch: FORMULA`` does nothing, and is a statement only with its colon."""

    word = "watch"
    value: Node

    @classmethod
    def is_meant(cls, line, may_be_name):
        return ":" in line.text

    @classmethod
    def pieces(cls, line):
        return line.text.split(":")[1:]

    @classmethod
    def read(cls, line, scope):
        return cls(line, parse(*cls.pieces(line), scope.names))

    @property
    def formulas(self):
        return [Formula(self.value, self.line)]

    def faults(self, law):
        yield from ()


def test_one_more_class_is_one_more_statement(monkeypatch):
    monkeypatch.setitem(STATEMENTS, "watch", Watch)
    (problem,) = problems("dynamics", {}, "start x = 1\nwatch = 2\nwatch x' = -x\nwatch : x''")
    assert problem.startswith("line 4: this depends on x'', but can use no more than x'.")


def test_a_spring_may_end_on_the_rate_of_a_formula():
    def motion(position):
        parts = f"mass a at=(x, 0)\nanchor b at=({position}, 0)\nspring a b k=4"
        return table(dynamics(f"start x = 3\nf = sin(t)\n{parts}", duration=1))["x"]

    # The natural length is 2, so x″ = −4 (x − cos t − 2).
    assert motion("f'")[-1] == pytest.approx(2 + (4 * cos(1) - cos(2)) / 3)
    assert motion("f'") == pytest.approx(motion("cos(t)"))
