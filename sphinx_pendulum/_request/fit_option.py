"""Reads the option ``fit``, which names the numbers to adjust to the measurements."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from sphinx_pendulum._errors import SetupError, allowed_words, quoted
from sphinx_pendulum._model.measurements import Calibration, FitRequest
from sphinx_pendulum._model.run_spec import RunSpec
from sphinx_pendulum._options.fields import Values, known_name
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._spelling import keyword


def read_fit(spec: RunSpec, values: Values, given: Collection[str], source: Source) -> FitRequest:
    """Returns what is to be fitted in one run.

    ``values``, ``given`` and ``source`` are those from which the run's own setup was made.
    """
    known = spec.number_options
    varied = {known_name(variation.option, known) for variation in spec.view.vary or ()}
    names: list[str] = []
    calibrations: list[Calibration] = []
    for typed in spec.view.fit or ():
        name = known_name(typed, known)
        if name not in known:
            calibration = _read_calibration(typed, spec)
            if calibration is None:
                raise SetupError(
                    f"fit: {quoted(name)} cannot be fitted.{allowed_words(name, known)} For a"
                    " measured variable x, there are also x.zero and x.scale."
                )
            calibrations.append(calibration)
            continue
        if name in varied:
            raise SetupError(f"fit: {name} is also varied. Keep one of the two.")
        for other in known[name].replaces:
            if other in names:
                raise SetupError(
                    f"fit: {other} and {name} set the same thing. Keep one of the two."
                )
        names.append(name)
    return FitRequest(
        names=tuple(dict.fromkeys(names)),
        calibrations=tuple(dict.fromkeys(calibrations)),
        values=values,
        given=frozenset({*given, *names}),
        source=replace(source, data_file=None),
    )


def _read_calibration(typed: str, spec: RunSpec) -> Calibration | None:
    """Returns what a name such as ``x.zero`` stands for, or None for any other name."""
    typed_variable, _, ending = typed.rpartition(".")
    if not typed_variable or keyword(ending) not in ("zero", "scale"):
        return None
    variables = spec.known_variables
    try:
        name = variables.find(typed_variable).name
    except SetupError as error:
        problems = (
            replace(problem, text=f"in {quoted(typed)}, {problem.text}").about("fit")
            for problem in error.records
        )
        raise SetupError(*problems) from None
    if name == "t":
        raise SetupError(
            f"fit: {quoted(typed)} cannot be fitted, since the times count as exact. Choose the"
            " first row with window, and the unit as in :columns: t [ms] = 1."
        )
    return Calibration(name, "zero" if keyword(ending) == "zero" else "scale")
