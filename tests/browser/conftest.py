import functools
import threading
from contextlib import ExitStack
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsers import ENGINES, Page


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Serves the tests' temporary folders on the loopback address."""
    root = tmp_path_factory.getbasetemp()
    handler = functools.partial(QuietHandler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, daemon=True).start()
        yield lambda path: f"http://127.0.0.1:{httpd.server_port}/{path.relative_to(root)}"
        httpd.shutdown()


@pytest.fixture(scope="session")
def drivers():
    """Starts each browser once, when it is first needed."""
    with ExitStack() as stack:
        yield functools.cache(lambda name: stack.enter_context(ENGINES[name]()))


@pytest.fixture
def open_browser(drivers, server, tmp_path):
    pages = []

    def start(name):
        pages.append(Page(drivers(name), server, tmp_path))
        return pages[-1]

    yield start
    for page in pages:
        page.leave()


@pytest.fixture
def chromium(open_browser):
    return open_browser("chromium")


@pytest.fixture(params=ENGINES)
def browser(request, open_browser):
    return open_browser(request.param)


@pytest.fixture(params=[*ENGINES, "firefox with timelines"])
def any_browser(request, open_browser):
    """Each engine, and Firefox once more with the scroll-driven animations of version 159."""
    page = open_browser(request.param.split()[0])
    if request.param.startswith("firefox"):
        page.prefer("layout.css.scroll-driven-animations.enabled", request.param != "firefox")
    return page
