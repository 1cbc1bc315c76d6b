"""Audits every claim that is made of a law, against laws whose truth is known."""

import math

import numpy as np
import pytest
from known_laws import LAWS
from scipy.integrate import solve_ivp
from support import result_of

from sphinx_pendulum._analysis.fixed_points import fixed_points
from sphinx_pendulum._pipeline.findings import summarise

MISSING = {
    "upright": {"modes"},
    "cubic pump": {"fixed 0.000"},
    "faint quintic drag": {"fixed 0.000"},
    "half a saddle": {"fixed 0.000"},
    "V-shaped well": {"fixed 0.000"},
}
"""What is true of a law and is not said, since it is not certain from what was computed."""


def truths(law):
    found = {"period": law.period, "modes": law.modes, "chaotic": law.chaotic, "drive": law.drive}
    found["repeats"] = law.repeats
    found |= {f"cyclic {name}": True for name in law.cyclic}
    found |= {f"fixed {place:.3f}": kind for place, kind in (law.fixed or {}).items()}
    return {name: value for name, value in found.items() if value}


def claims(law, result):
    summary = summarise(result)
    values = {name: one.si for name, one in summary.values.items()}
    said = [*summary.brief, *(one for remark in summary.findings for one in remark.sentences)]
    found = {"period": values.get("period"), "modes": tuple(values.get("modes", ()))}
    found["chaotic"] = any(one.key == "pendulum.verdict-chaotic" for one in said if one)
    found["drive"] = result.model.drive_period
    found["repeats"] = values.get("drive-periods")
    found |= {f"cyclic {name[2:]}": True for name in values if name.startswith("p_")}
    if law.fixed is not None:
        points = fixed_points(result.model, *np.array(law.box, dtype=float))
        found |= {f"fixed {round(point[0], 3) + 0:.3f}": kind for point, kind in points}
    return {name: value for name, value in found.items() if value}


def error_while_reliable(law, result):
    """Returns how far the coordinates stray from SciPy's, each as a share of its range."""
    model = result.model
    kept = result.times <= (result.run.reliable_until or math.inf) * 0.8
    times = result.times[kept]
    sizes = np.where(
        model.law.start, np.minimum(np.abs(model.law.start), model.law.sizes), model.law.sizes
    )
    truth = solve_ivp(
        lambda t, state: model.law.float_rates(t, *state),
        (0, times[-1]),
        model.law.start,
        "DOP853",
        times,
        rtol=3e-14,
        atol=(1e-11 if model.law.control.is_rough else 1e-14) * sizes,
        max_step=law.briefest,
    ).y[: model.law.coordinates or model.law.dimension]
    ranges = np.maximum(np.ptp(truth, axis=1), 1e-3 * model.law.sizes[: len(truth)])
    return (np.abs(truth - result.run.states[: len(truth), kept]).T / ranges).max()


def agree(said, true):
    return said == (true if isinstance(true, str) else pytest.approx(true, rel=2e-4, abs=0))


def audit(law):
    """Returns the claims that are wrong, with their values, and the names of those missing."""
    options = {"body": law.body.replace(" | ", "\n"), "duration": str(law.duration)}
    result = result_of("dynamics", options | {"units": "none", "plots": "t"})
    true = truths(law)
    said = claims(law, result)
    wrong = {
        name: value
        for name, value in said.items()
        if name not in true or not agree(value, true[name])
    }
    missing = {name for name in true if name not in said}
    until = result.run.reliable_until
    until = math.inf if until is None else until
    if law.reliable is not None and until > law.reliable:
        wrong["reliable"] = until
    elif law.reliable is not None and until < 0.99 * law.reliable:
        missing.add("reliable")
    elif (error := error_while_reliable(law, result)) > 0.01:
        wrong["path"] = error
    return wrong, missing


@pytest.mark.parametrize("name", LAWS)
def test_no_claim_is_wrong_and_only_the_known_ones_are_missing(name):
    assert audit(LAWS[name]) == ({}, MISSING.get(name, set()))


def test_few_claims_are_missing():
    true = sum(len(truths(law)) for law in LAWS.values())
    assert len(LAWS) >= 60
    assert sum(map(len, MISSING.values())) <= 0.05 * true
