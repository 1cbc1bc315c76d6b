"""The directives work in docutils without Sphinx."""

import io

import pytest
from docutils.core import publish_string
from sphinx.util.docutils import docutils_namespace
from support import soup

from sphinx_pendulum import SetupError, register_docutils

TEXT = """
.. double-pendulum:: chaotic

   A *caption*.

.. double-pendulum::

.. double-pendulum:: nonsense
"""


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("writer", ["html4css1", "html5"])
def test_one_call_serves_plain_docutils(writer):
    messages = io.StringIO()
    settings = {"language_code": "de", "warning_stream": messages}
    with docutils_namespace():
        register_docutils(defaults={"duration": 1})
        page = soup(publish_string(TEXT, writer_name=writer, settings_overrides=settings))
    assert len(page.select(".pendulum-figure .pendulum-player")) == 2
    assert len(page.select("body style")) == 1
    assert page.select_one(".pendulum-figure em").text == "caption"
    assert "Chaotisch" in page.text
    assert "nonsense" in page.select_one(".pendulum-notice").text
    assert ":8: (ERROR/3)" in messages.getvalue()


def test_bad_defaults_are_refused():
    with pytest.raises(SetupError, match="duration"):
        register_docutils(defaults={"duration": -1})
