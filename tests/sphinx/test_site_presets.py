"""A site can define presets of its own in conf.py."""

import json

import pytest
from support import record

from sphinx_pendulum import render


@pytest.mark.parametrize(
    ("system", "layers"),
    [
        ("spring-mass", [{"preset": "critical", "damping": 1}]),
        ("spring-mass", [{"preset": "damped", "zeta": 2}]),
        ("spring-mass", [{"preset": "critical", "damping": 1}, {"m": 3}]),
        ("double-pendulum", [{"preset": "chaotic", "seed": 3}]),
        ("double-pendulum", [{"preset": "chaotic", "seed": 3}, {"theta2": 5}]),
        ("double-pendulum", [{"preset": "small-swing", "mode": "fast"}]),
        ("mechanism", [{"preset": "triple-pendulum", "body": "floor y=-4\nmass z at=(1,-1)"}]),
    ],
)
def test_a_preset_built_on_another_is_the_directive_with_its_options(project, system, layers):
    own = {f"own{n}": {"preset": f"own{n - 1}"} | layer for n, layer in enumerate(layers)}
    project.configure(pendulum_presets={system: own})
    options = "   :duration: 0.2\n   :name: f\n   :download: json\n"
    project.write("index.rst", f".. {system}:: own{len(layers) - 1}\n{options}")
    assert project.build() == ""
    built = json.loads((project.folder / "html/_downloads/pendulum/f.json").read_text("utf-8"))
    typed = {name: value for layer in layers for name, value in layer.items()}
    body = typed.pop("body", "")
    assert built["setup"] == record(render(system, typed | {"duration": 0.2}, body))["setup"]


def test_a_preset_that_contradicts_itself_is_named(project):
    project.configure(pendulum_presets={"spring-mass": {"odd": {"zeta": 1, "damping": 2}}})
    project.write("index.rst", "Text.")
    assert "['odd']: damping and zeta set the same thing" in project.build()


def test_a_sites_own_preset_keeps_a_name_that_was_built_in_later(project):
    project.configure(pendulum_presets={"mechanism": {"gas": {"body": "mass a at=(0, 0)"}}})
    project.write("index.rst", ".. mechanism:: gas\n   :duration: 0.1")
    assert project.build() == ""
    assert len(project.page().select(".pendulum-bob")) == 1
    assert "Collisions" not in project.page().text
