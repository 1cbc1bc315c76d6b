"""What shows under a figure, and what is folded away."""

import pytest
from support import pendulum, prose, soup

from sphinx_pendulum import render


def parts(figure):
    text = soup(figure.html()).select_one(".pendulum-prose")
    (details,) = text.select("details")
    assert not details.has_attr("open")
    folded = details.extract().get_text(" ")
    return [" ".join(part.split()) for part in (text.get_text(" "), folded)]


@pytest.mark.parametrize(
    ("system", "preset", "number"),
    [
        ("spring-mass", "free", "The period is 1.26 s; ω₀ = 5 rad/s."),
        ("spring-mass", "critical", "ζ = 1"),
        ("double-pendulum", "gentle-swing", "2.6"),
        ("double-pendulum", "small-swing", "periods of 2.62 s, 1.09 s"),
        ("double-pendulum", "chaotic", "This motion is chaotic"),
        ("mechanism", "pendulum", "repeats every"),
    ],
)
def test_the_note_and_the_main_numbers_show(system, preset, number):
    shown, folded = parts(render(system, {"preset": preset}))
    assert number in shown
    assert len(shown.split()) <= 50
    assert "drift" not in shown
    assert "Setup:" in folded
    assert "drifts by" in folded


def test_a_run_that_is_not_reliable_to_its_end_says_so_unfolded():
    figure = pendulum("chaotic", duration=40, plots="none")
    until = figure.role_texts[0]["reliable-until"].replace("\xa0", " ")
    assert f"reliable only for the first {until}" in parts(figure)[0]
    assert "reliable" not in parts(pendulum("chaotic", duration=2))[0]
    compared = pendulum(vary="theta1 = 10; 130", duration=40, plots="none")
    assert parts(compared)[0].count("reliable only") == 1


@pytest.mark.parametrize(
    "options", [{"preset": "gentle-swing"}, {"theta1": 0}, {"preset": "chaotic", "still": "1"}]
)
def test_no_lyapunov_exponent_where_it_says_nothing(options):
    assert "λ" not in prose(pendulum(**options))


@pytest.mark.parametrize(("velocity", "has_depth"), [("(1, 0)", False), ("(1, 0, 1)", True)])
def test_depth_is_named_only_where_there_is_some(velocity, has_depth):
    body = f"mass a at=(0, 1) v={velocity}"
    text = prose(render("mechanism", {"plots": "a.y", "duration": 0.2}, body))
    assert "x runs to the right" in text
    assert ("z is the depth" in text) == has_depth
