"""The contrast of the palette's colours, and of their pale and faint forms."""

import numpy as np
import pytest

from sphinx_pendulum._options.looks import COLOUR_NAMES
from sphinx_pendulum._render.html.stylesheet import stylesheet
from sphinx_pendulum._render.palette import channels, fixed_colour, themed_colour
from sphinx_pendulum._scene.stock_shapes import faint, pale

BODIES = ["bob1", "bob2", "ghost", "axis", *(f"run{n}" for n in range(8)), *COLOUR_NAMES]
ARROWS = ["force", "weight", "tension", "friction", "velocity", "acceleration"]
both_pages = pytest.mark.parametrize("dark", [False, True])


def contrast(first, second, dark):
    both = np.array([channels(first, dark), channels(second, dark)])
    linear = np.where(both < 0.04045, both / 12.92, ((both + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(linear @ [0.2126, 0.7152, 0.0722] + 0.05)
    return lighter / darker


@both_pages
def test_outlines_and_faint_lines_stand_out_from_the_paper(dark):
    for colour in BODIES + ARROWS:
        assert contrast(colour, "paper", dark) >= 3, colour
        assert contrast(faint(colour), "paper", dark) >= 3, colour
    for colour in ARROWS:
        assert contrast(faint(colour), "paper", dark) < 0.7 * contrast(colour, "paper", dark)
    assert contrast("weight-component", "paper", dark) >= 3


@both_pages
def test_symbols_can_be_read_on_the_paper_and_on_every_body(dark):
    for colour in COLOUR_NAMES:
        assert contrast(colour, "paper", dark) >= 4.5, colour
    for body in BODIES:
        for colour in ["text", *ARROWS, *COLOUR_NAMES]:
            assert contrast(colour, pale(body), dark) >= 4.5, (colour, body)


def test_a_typed_colour_is_used_as_it_is():
    assert fixed_colour("#12ab34") == themed_colour("#12ab34") == "#12ab34"
    assert fixed_colour(pale("#000000")) == "#dbdbdb"


def test_the_named_colours_take_little_room_in_the_stylesheet():
    declarations = stylesheet().split(";")
    named = [text for text in declarations if text[3:].partition(":")[0] in COLOUR_NAMES]
    assert len(named) == 2 * len(COLOUR_NAMES)
    assert len(";".join(named)) < 400
