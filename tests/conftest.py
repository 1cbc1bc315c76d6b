import gc
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from projects import Project

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
# Hypothesis also draws the literals of whichever of our modules are imported, so its examples
# would depend on the order of the tests and on every edit. It has no setting against that.
providers._get_local_constants = lambda: providers._local_constants
# With so many modules imported, the default spends a twentieth of the time on collecting.
gc.set_threshold(50_000)

LONGEST_FILES = {
    "test_released",
    "test_any_options",
    "test_builders",
    "test_course",
    "test_fit",
    "test_cache",
    "test_any_law",
    "test_any_fit",
    "test_words",
    "test_packaging",
    "test_planar_language",
    "test_planar_random",
}
"""These start first, so that no worker is left with one while the others have finished."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps the tests of one browser, or else of one file, on one worker.

    That worker then starts the browser once, or makes the file's builds and figures once.
    """
    items.sort(key=lambda item: item.path.stem not in LONGEST_FILES)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


def group_of(item):
    if "open_browser" in item.fixturenames:
        named = (engine for engine in ("firefox", "webkit") if engine in item.name)
        return next(named, "chromium")
    return item.path.stem


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """Gives ``cached_render`` a new folder, which is the same for all workers."""
    base = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        base = base.parent
    os.environ["PENDULUM_TEST_CACHE"] = str(base / "records")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="module")
def shared_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project"))
