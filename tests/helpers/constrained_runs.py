"""Runs of ``dynamics`` with all their samples, and what their logs say."""

import numpy as np

from sphinx_pendulum._model.study import no_cache
from sphinx_pendulum._options.source import Source
from sphinx_pendulum._pipeline.simulate import results
from sphinx_pendulum._request.request import read_request
from sphinx_pendulum._request.site import SiteConfig


def run_of(body="", **options):
    typed = tuple((name, str(value)) for name, value in options.items())
    return results(read_request(Source("dynamics", typed, body), SiteConfig()).specs, no_cache)[0]


def events(run):
    return [(each.time, each.name, each.kind) for each in run.run.events if each.kind != "stops"]


def event_times(run, kind):
    return [time for time, _, its_kind in events(run) if its_kind == kind]


def value_at(run, name, time):
    """The value at a time that is a sample, as every event and every hundredth of a second is."""
    return run[name][np.abs(run.times - time).argmin()]
