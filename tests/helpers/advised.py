"""Gives the advice on a figure without integrating it."""

from sphinx_pendulum._advice.formulas import define_advice
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.build import read_alone
from sphinx_pendulum._systems.dynamics.advice import law_advice
from sphinx_pendulum._systems.mechanism.advice import body_advice

OF_BODY = {"dynamics": law_advice, "mechanism": body_advice}


def specs_of(body="", system="dynamics", **options):
    """The runs of a figure. A bar in the body begins a new line."""
    return read_alone(Source(system, tuple(options.items()), body.replace("|", "\n"))).specs


def advice_on(body="", system="dynamics", **options):
    """The messages of all runs, without their places."""
    problems = []
    for spec in specs_of(body, system, **options):
        if system in OF_BODY:
            problems += OF_BODY[system](spec)
        problems += define_advice(spec)
    assert {problem.kind for problem in problems} <= {"advice"}
    return [*dict.fromkeys(problem.message for problem in problems)]
