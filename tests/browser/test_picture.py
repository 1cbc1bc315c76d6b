import numpy as np
import pytest
from scipy.integrate import solve_ivp
from support import pendulum, record, state_of

from sphinx_pendulum._systems.double_pendulum.model import equations
from sphinx_pendulum._systems.double_pendulum.options import Setup

TIMES = np.sort(np.random.default_rng(0).uniform(0, 8, 500))
MOTION, PORTRAIT = (f"all('.pendulum-panel > svg')[{number}]" for number in (0, 1))
POSE = "[...all('.pendulum-pivot, .pendulum-bob').map(centre), tip(all('.pendulum-trail')[0])]"


def true_motion(figure):
    setup = Setup(**record(figure)["setup"])
    rates = equations(setup)
    tight = {"rtol": 1e-12, "atol": 1e-12}
    states = solve_ivp(
        lambda t, y: rates(t, *y), (0, 8), state_of(setup), "DOP853", TIMES, **tight
    ).y
    return setup, states


@pytest.mark.parametrize(
    "options",
    [
        {"preset": "chaotic"},
        {"preset": "chaotic", "plots": "none"},
        {"preset": "heavy-bottom", "trail": "3 s", "speed": 2},
        {"preset": "gentle-swing", "loop": "no"},
        {"omega1": 900, "l1": 1.2, "l2": 0.4, "m2": 0.2, "duration": 9},
    ],
    ids=str,
)
def test_bob_and_trail_follow_the_true_motion(chromium, options):
    figure = pendulum(**options)
    setup, states = true_motion(figure)
    # The fading of a trail moves nothing, and is most of what a seek costs.
    chromium.show(figure).js("all('.pendulum-opacity > animate').forEach(fade => fade.remove())")
    times = TIMES / options.get("speed", 1)
    pivot, upper, lower, tip = chromium.at_times(times, POSE, only=MOTION).T
    scale = np.abs(upper - pivot).mean() / setup.l1
    true = -1j * (setup.l1 * np.exp(1j * states[0]) + setup.l2 * np.exp(1j * states[1]))
    assert np.abs(lower - pivot - scale * true).max() < 0.5
    assert np.abs(lower - upper) == pytest.approx(scale * setup.l2, abs=0.05)
    assert np.abs(tip - pivot - scale * true).max() < 1
    box = chromium.js("return all('[role=img]')[0].getBoundingClientRect().toJSON()")
    assert box["left"] + 5 < lower.real.min() < lower.real.max() < box["right"] - 5
    assert box["top"] + 5 < -lower.imag.max() < -lower.imag.min() < box["bottom"] - 5


def test_the_area_of_a_bob_shows_its_mass(chromium):
    chromium.show(pendulum("heavy-bottom", duration=1))
    upper, lower = chromium.js("return all('.pendulum-bob').map(bob => bob.r.baseVal.value)")
    assert (lower / upper) ** 2 == pytest.approx(5, rel=0.01)


def test_the_portrait_keeps_step_and_matches_its_ticks(chromium):
    figure = pendulum("chaotic", omega1=600, duration=8.5)
    _, states = true_motion(figure)
    chromium.show(figure)
    tips = chromium.at_times(TIMES, f"tip({PORTRAIT}.lastElementChild)", only=PORTRAIT)
    ticks = chromium.js("""
        return all('text', all('[role=img]')[1]).map(text => {
          const at = new DOMPoint(text.x.baseVal[0].value, text.y.baseVal[0].value - 5);
          const on = at.matrixTransform(text.getScreenCTM());
          return [text.getAttribute('text-anchor'), text.textContent.replace('−', '-'), on.x, -on.y]
        })""")
    across = np.array([(float(v), x) for a, v, x, _ in ticks[:-2] if a == "middle"])
    up = np.array([(float(v), y) for a, v, _, y in ticks[:-2] if a == "end"])
    angle = (np.degrees(states[0]) + 180) % 360 - 180
    x = np.polyval(np.polyfit(*across.T, 1), angle)
    y = np.polyval(np.polyfit(*up.T, 1), np.degrees(states[2]))
    assert np.abs(states[0]).max() > 2 * np.pi
    assert np.abs(tips - (x + 1j * y))[np.abs(angle) < 179].max() < 1


def test_a_fading_trail_holds_only_the_recent_past(chromium):
    chromium.show(pendulum(omega1=60, omega2=60, g=0, trail="3 s"))
    lengths = chromium.js("""
        seek(15);
        const parts = all('.pendulum-trail path').filter(path => {
          const style = getComputedStyle(path);
          return parseFloat(style.strokeDasharray) > parseFloat(style.strokeDashoffset)
        });
        return parts.map(p => [+getComputedStyle(p.parentNode).opacity, p.getTotalLength()])""")
    opacity, length = np.array(lengths).T
    assert (np.diff(opacity) >= 0).all()
    assert opacity[-1] == 1
    assert 2.5 < 15 * length[opacity > 0].sum() / length.sum() < 3.3


def test_panels_stand_side_by_side_and_stack_on_a_phone(chromium, project):
    project.write("index.rst", ".. double-pendulum:: chaotic\n   :language: de\n")
    project.build()
    boxes = "return all('[role=img]').map(svg => svg.getBoundingClientRect().toJSON())"
    motion, plot = chromium.show(project.folder / "html/index.html").js(boxes)
    assert motion["right"] <= plot["left"]
    motion, plot = chromium.emulate(width=360).js(boxes)
    assert motion["bottom"] <= plot["top"]
    assert plot["right"] <= 360
    sizes = (
        "all('svg text').map(t => parseFloat(getComputedStyle(t).fontSize) * t.getScreenCTM().a)"
    )
    assert chromium.js(f"return Math.min(...{sizes})") >= 12
