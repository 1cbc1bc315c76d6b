"""The sentences, values and marks on forces and events are true of their runs."""

import math
import re
from functools import cache
from itertools import pairwise

import pytest
from support import cached_render, prose, record, svg_texts

from sphinx_pendulum._scene.event_marks import EventMark, event_lines, event_words
from sphinx_pendulum._scene.lettering import text_width
from sphinx_pendulum._text.catalog import available_languages

G = 9.81
SIN = math.sin(math.radians(20))
COS = math.cos(math.radians(20))
SLOPE = "incline ramp angle=20° length=3\nblock crate on=ramp along=1 m=2 "
BOUNCING = "start y = 1 m\nconstraint N: y >= 0 bounce=0.5\nmass ball at=(0, y)"


@cache
def figure(system, body="", **options):
    return cached_render(system, {"plots": "none", "hide": "scale"} | options, body)


def text(*arguments, **options):
    return re.sub(r"\s+", " ", prose(figure(*arguments, **options)))


def values(*arguments, **options):
    return record(figure(*arguments, **options))["values"]


def test_a_block_that_stays_has_the_friction_needed_against_the_limit():
    body = SLOPE + "mu=0.5"
    found = values("mechanism", body)
    assert found["friction-needed"] == pytest.approx(2 * G * SIN, rel=1e-9)
    assert found["friction-limit"] == pytest.approx(G * COS, rel=1e-9)
    assert "does not slide on the incline" in text("mechanism", body)
    assert "a friction of 6.71 N, and the limit is 9.22 N" in text("mechanism", body)


def test_a_block_that_slips_at_once_has_the_friction_that_would_hold_it():
    body = SLOPE + "static=0.3 kinetic=0.2"
    found = values("mechanism", body)
    assert found["acceleration"] == pytest.approx(G * (SIN - 0.2 * COS), rel=1e-9)
    assert found["friction-needed"] == pytest.approx(2 * G * SIN, rel=1e-9)
    assert found["friction-limit"] == pytest.approx(0.6 * G * COS, rel=1e-9)
    assert found["normal-force"] == pytest.approx(2 * G * COS, rel=1e-9)
    distance = found["acceleration"] * found["stop-time"] ** 2 / 2
    assert found["lost-to-friction"] == pytest.approx(0.4 * G * COS * distance, rel=1e-8)
    assert "Throughout, the acceleration is constant at 1.51 m/s²" in text("mechanism", body)
    assert "reaches the end of its surface, and the run ends" in text("mechanism", body)


def test_an_acceleration_is_constant_only_until_the_block_turns_back():
    said = text("mechanism", SLOPE + "mu=0.2 speed=3")
    up = G * (SIN + 0.2 * COS)
    assert f"Until {3 / up:.4g} s, the acceleration is constant at {up:.3g} m/s²" in said
    assert f"From {3 / up:.4g} s on, the acceleration is constant at 1.51 m/s²" in said
    (event,) = record(figure("mechanism", SLOPE + "mu=0.2 speed=3"))["events"]
    assert event == {"t": pytest.approx(3 / up), "name": "crate.friction", "kind": "reverses"}


def test_atwoods_machine_and_a_parameter_that_keeps_its_name():
    body = "pulley top\nblock a below=top m=2\nblock b below=top m=3\nrope a top b"
    found = values("mechanism", body + "\nlet acceleration = 7")
    assert found["tension"] == pytest.approx(2.4 * G, rel=1e-9)
    assert found["acceleration"] == 7


def test_a_force_that_changes_has_its_range_between_the_samples():
    said = text("mechanism", preset="loop", show="none")
    assert "ranges from 1.96 N to 60.8 N" in said
    assert "constant" not in said


def test_a_shared_load_is_given_no_numbers():
    body = "block a on=floor along=0 size=0.4 mu=0.5\nblock b on=floor along=0.4 size=0.4 mu=0.5"
    said = text("mechanism", body + "\npush a force=(6, 0)", duration=1)
    assert "does not decide how the load is shared" in said
    assert "limit" not in said


def test_a_lost_contact_has_its_time_its_place_and_its_event():
    found = record(figure("dynamics", preset="dome"))
    (event,) = found["events"]
    assert event == {"t": found["values"]["events"][0], "name": "N", "kind": "leaves"}
    height = (2 + 0.3**2 / G) / 3
    assert f"After {event['t']:.4g} s, contact" in text("dynamics", preset="dome")
    assert f"= {height:.3g} m" in text("dynamics", preset="dome")


def test_bounces_take_one_sentence_and_the_energy_plot_counts_them():
    drawn = figure("dynamics", BOUNCING, duration=2, plots="energy")
    said = text("dynamics", BOUNCING, duration=2, plots="energy")
    fall = math.sqrt(2 / G)
    assert f"From {fall:.4g} s on, the bounces" in said
    assert f"at {3 * fall:.4g} s they end" in said
    assert "9.81 J lost in collisions" in said
    assert "drops in a step" in said
    assert "repeats" not in said
    assert [svg_texts(drawn).count(word) for word in ("bounce", "dissipated")] == [1, 1]


def test_rounding_is_no_work_and_no_impact():
    swing = "anchor o at=(0, 2)\nwheel a at=(1, 2) radius=0.1\nrope o a"
    assert "level line" in text("mechanism", swing, duration=0.5, plots="energy")
    said = text("mechanism", SLOPE + "mu=0.5 speed=2", duration=0.5, plots="energy")
    assert "Friction takes energy" in said
    assert "impact" not in said


def test_events_that_pile_up_end_the_run():
    body = "start y = 1\ny'' = -g\nwhen y < 0: y' = -0.5 y'"
    assert "pile up at 1.355 s" in text("dynamics", body, plots="y", duration=2)
    events = record(figure("dynamics", body, plots="y", duration=2))["events"]
    assert {(event["name"], event["kind"]) for event in events} == {("y < 0", "when")}


def test_a_sum_of_forces_is_called_one():
    body = "start a = 1\nmass b at=(sin(a), -cos(a))\nmass c at=(2 b.x, 2 b.y)"
    assert "sum of all other forces" in text("dynamics", body, show="forces", duration=1)


@pytest.mark.parametrize("language", available_languages())
def test_a_full_explanation_in_each_language(language):
    body = SLOPE + "mu=0.1\npulley top on=ramp\nwheel w below=top m=3\nrope crate top w"
    page = figure("mechanism", body, explanation="full", language=language, duration=0.2).html()
    assert not re.search(r"\{(part|other|what|time|forces?)\}", page)


def test_fifty_events_get_ticks_and_words_that_stand_apart():
    placed = [(300 - 250 * 0.9**n, EventMark(0, f"word {n % 3}")) for n in range(50)]
    (ticks,) = event_lines(placed, top=20, bottom=120, width=300)
    places = [start.real for start, _ in ticks.strokes]
    assert all(end.imag < 30 for _, end in ticks.strokes)
    assert min(b - a for a, b in pairwise(places)) >= 2
    middles = sorted(word.at.real for word in event_words(placed, 20, 0, 300))
    assert all(b - a > text_width("word 0") for a, b in pairwise(middles))


def test_an_amount_that_ends_in_five_rounds_up_whatever_its_noise():
    said = text("mechanism", "block a on=floor m=2 mu=0.25 speed=1", duration=0.2)
    assert "f = 4.91 N" in said


def test_the_text_calls_the_parts_what_the_picture_does():
    body = "block cart on=floor speed=3 mu=0.1\nblock box on=floor along=1"
    said = text("mechanism", body, duration=0.3)
    assert "0.981 m/s² for cart and 0 m/s² for box" in said
    assert "the block cart collides with the block box" in said
    assert "m₁ collides with the block m₂" in text("mechanism", body, duration=0.3, show="forces")


def test_nothing_bounces_without_restitution():
    body = "block a on=floor speed=3 mu=0.1\nblock b on=floor along=1"
    assert "bounce" not in text("mechanism", body, duration=0.3)
    assert "there is a bounce" in text("mechanism", body, duration=0.3, bounce=0.5)


def test_a_wheel_that_spins_to_rest_against_a_wall_does_not_roll():
    body = "wall x=0.4\nwheel a on=floor speed=2 mu=0.3"
    options = {"duration": 0.6, "plots": "a.omega"}
    assert "0.4398 s, the wheel stops sliding on the floor." in text("mechanism", body, **options)
    assert "sticks" in svg_texts(figure("mechanism", body, **options))
