import gc
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings
from projects import Project

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")
# With so many modules imported, the default spends a twentieth of the time on collecting.
gc.set_threshold(50_000)

KEPT_TOGETHER = {"test_any_options", "test_builders", "test_pelican", "test_rigid_arms"}
"""Files that share a fixture of their own, or whose tests are too long to start late."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps tests that share a browser or a build on one worker, which then makes it once.

    xdist hands out groups first, so the single tests are left to even out the end.
    """
    for item in items:
        if group := group_of(item):
            item.add_marker(pytest.mark.xdist_group(group))


def group_of(item):
    if "open_browser" in item.fixturenames:
        named = (engine for engine in ("firefox", "webkit") if engine in item.name)
        return next(named, "chromium")
    if "shared_project" in item.fixturenames or item.path.stem in KEPT_TOGETHER:
        return item.path.stem
    return None


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="module")
def shared_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project"))
