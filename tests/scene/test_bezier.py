"""The cubics that are fitted to a path, and their lengths."""

import numpy as np
import pytest

from sphinx_pendulum._scene.arc_lengths import coarse_lengths, exact_lengths
from sphinx_pendulum._scene.bezier import fit_path

TIMES = np.linspace(0, 10, 4001)


def test_curves_follow_a_circle_and_know_their_length():
    fitted = fit_path(TIMES, 100 * np.exp(1j * TIMES), np.array([0, 4000]), 0.4)
    assert np.abs(fitted.starts) == pytest.approx(100, abs=0.1)
    assert np.abs(fitted.at(np.linspace(0, len(fitted.cubics), 999))) == pytest.approx(100, abs=0.4)
    lengths = exact_lengths(fitted).up_to(fitted.places)
    assert lengths == pytest.approx(100 * TIMES, abs=1)
    assert 0 < lengths[-1] - coarse_lengths(fitted, zoom=1).lengths[-1] < 1
    assert len(fitted.cubics) < 10
