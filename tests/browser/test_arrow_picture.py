"""Arrows and their symbols, as a browser draws them at random instants."""

import numpy as np
import pytest

from sphinx_pendulum import render

READ = """
const panel = all('.pendulum-panel')[0];
const origin = node => { const m = node.getScreenCTM(); return [m.e, m.f] };
const shows = node => {
  for (; node != panel; node = node.parentNode) {
    const style = getComputedStyle(node);
    if (style.opacity == 0 || style.display == 'none') return false;
  }
  return true;
};
const outline = path => {
  path.measured ??= path.getTotalLength();
  path.points ??= Array.from({length: 81}, (_, i) => path.getPointAtLength(path.measured * i / 80));
  const m = path.getScreenCTM();
  return path.points.map(p => [m.a * p.x + m.c * p.y + m.e, m.b * p.x + m.d * p.y + m.f]);
};
const box = node => {
  const {left, top, right, bottom} = node.getBoundingClientRect();
  return [left, top, right, bottom];
};
const head = arrow => all('path', arrow)[1];
const solids = all('path, circle', panel).filter(node =>
  !node.closest('.pendulum-trail, .pendulum-progress, [stroke-dasharray]'));
return arguments[0].map(time => {
  seek(time);
  return {
    frame: box(panel),
    arrows: all('.pendulum-arrow', panel).map(arrow => [origin(arrow), origin(head(arrow))]),
    heads: all('.pendulum-arrow', panel).map(arrow => box(head(arrow))),
    labels: all('.pendulum-label text', panel).filter(shows).map(text =>
      [text.textContent.replace(/\\s/g, ''), box(text), text.getScreenCTM().a]),
    ink: solids.filter(shows).flatMap(outline),
  };
});
"""
SPRING_PENDULUM = """
anchor top at=(0, 0)
mass a at=(0.6, -0.8) m=2
mass b at=(1.5, -1.2)
spring top a k=90
rod a b
"""
ORBIT = """
x'' = -x
y'' = -y
start x = 1, y' = 0.6
anchor sun at=(0, 0)
mass p at=(x, y)
spring sun p
arrow p vector=(x', y') label="v"
arrow p vector=(-x, -y) unit=N label="F"
"""
# Each figure has the symbols of its arrows, in the order in which they are painted.
FIGURES = {
    "pendulum": (
        "pendulum",
        {"theta": 50, "show": "forces velocity angles"},
        "",
        ["mgcosθ", "mgsinθ", "mg", "T", "v"],
    ),
    "double-pendulum": (
        "double-pendulum",
        {"theta1": 45, "theta2": 20, "m1": 2, "show": "forces"},
        "",
        ["T1", "T2", "m1g", "T2", "m2g"],
    ),
    "spring-mass": (
        "spring-mass",
        {"preset": "resonance", "show": "forces velocity"},
        "",
        ["Fs", "Fd", "F", "v"],
    ),
    "mechanism": (
        "mechanism",
        {"show": "forces"},
        SPRING_PENDULUM,
        ["m1g", "Fs", "T", "m2g", "T"],
    ),
    "dynamics": ("dynamics", {}, ORBIT, ["v", "F"]),
}
TIMES = np.random.default_rng(26).uniform(0, 6, 40)


def read(chromium, system, options, body="", width=None):
    figure = render(system, options | {"duration": 6, "plots": "none"}, body)
    return chromium.emulate(width).show(figure).js(READ, TIMES.tolist())


def vectors(instant):
    """Returns each arrow from tail to tip, as x + iy in pixels with y up."""
    tails, tips = (np.array(instant["arrows"]) @ [1, -1j]).T
    return tips - tails


def inked(box, zoom):
    """Returns the part of a text's box that letters fill. A browser adds room for any accent."""
    left, top, right, bottom = box
    middle = (top + bottom) / 2
    return left + zoom, middle - 5 * zoom, right - zoom, middle + 5 * zoom


def distances(points, box):
    x, y = np.transpose(points)
    left, top, right, bottom = box
    return np.hypot(x - np.clip(x, left, right), y - np.clip(y, top, bottom))


def meet(first, second):
    return all(first[i] < second[i + 2] and second[i] < first[i + 2] for i in (0, 1))


@pytest.mark.parametrize("width", [None, 360])
@pytest.mark.parametrize("name", FIGURES)
def test_each_symbol_is_at_its_tip_and_clear_of_everything(chromium, name, width):
    *figure, symbols = FIGURES[name]
    is_named = []
    for time, instant in zip(TIMES, read(chromium, *figure, width), strict=True):
        labels = [(text, inked(box, zoom), zoom) for text, box, zoom in instant["labels"]]
        zoom = labels[0][2]
        tips = [tip for _, tip in instant["arrows"]]
        lengths = np.abs(vectors(instant))
        for symbol, tip, length in zip(symbols, tips, lengths, strict=True):
            gaps = [distances([tip], box)[0] for text, box, _ in labels if text == symbol]
            if length > 12 * zoom:
                assert len(gaps) < symbols.count(symbol) or min(gaps) < 24 * zoom, (symbol, time)
                is_named.append(min(gaps, default=np.inf) < 24 * zoom)

        left, top, right, bottom = instant["frame"]
        for number, (text, box, _) in enumerate(labels):
            assert left <= box[0] < box[2] <= right
            assert top <= box[1] < box[3] <= bottom
            assert not any(meet(box, other) for _, other, _ in labels[:number]), (text, time)
            if text in symbols:
                assert distances(instant["ink"], box).min() > 0, (text, time)
    # Where there is no clear place at all, a symbol hides for a moment.
    assert np.mean(is_named) > 0.95


def test_a_pendulums_arrows_are_in_the_ratio_of_its_forces(chromium):
    instants = read(chromium, "pendulum", {"theta": 50, "show": "forces"})
    along, across, weight, tension = np.transpose([vectors(instant) for instant in instants])
    size = np.abs(weight).mean()
    cosine = (tension / np.abs(tension)).imag
    assert weight == pytest.approx(-1j * size, abs=0.5)
    assert np.abs(tension) == pytest.approx(size * (3 * cosine - 2 * np.cos(np.radians(50))), abs=2)
    assert along == pytest.approx(-size * cosine * tension / np.abs(tension), abs=2)
    assert along + across == pytest.approx(weight, abs=2.5)
    left, top, right, bottom = instants[0]["frame"]
    assert 0.2 < np.abs(tension).max() / max(right - left, bottom - top) < 0.33


def test_a_head_is_never_longer_than_its_arrow(chromium):
    instants = read(chromium, "spring-mass", {"damping": 2, "show": "forces"})
    lengths = np.abs([vectors(instant) for instant in instants]).ravel()
    left, _, right, _ = np.reshape([instant["heads"] for instant in instants], (-1, 4)).T
    assert (lengths < 3).sum() > 10
    assert np.all(right - left <= lengths + 1)
    assert np.all((right - left)[lengths > 20] > 10)
