"""The role works out a formula of a figure's values."""

import pytest

FIGURES = """
:orphan:

.. spring-mass::
   :name: fig.(a
   :duration: 1

.. spring-mass::
   :name: fig:row
   :count: 2
   :k: %s
   :coupling: 12
   :vary: m = 1; 250 g
   :duration: 1

.. pendulum::
   :name: swing
   :theta: 60
   :duration: 1

.. dynamics::
   :name: own
   :duration: 1

   let M = 3 kg, m = 2 kg
   start x = 5 cm, x' = 10 cm/s
   x'' = -x
"""


def printed(project, target):
    """Returns what the role prints for a target, or the warnings if there are any."""
    project.write("index.rst", f":pendulum:`{target}`")
    if not (project.source / "figures.rst").exists():
        project.write("figures.rst", FIGURES % 25)
    warnings = project.build()
    return warnings or project.page().select_one(".body p").text.replace("\xa0", " ")


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("fig:row.(sqrt(k / m)) [rad/s]", "5 rad/s"),
        ("FIG:ROW.2.(sqrt(k / m))", "10"),
        ("fig:row.(pi / (modes_2 - modes_1)) [ms] 5 digits", "1570.8 ms"),
        ("swing.(theta / 2) [°]", "30°"),
        ("swing.(0.5\nsmall_angle_period) 6 digits", "1.00303"),
        ("swing.(cos(theta)) [%]", "50 %"),
        ("own.(M x' / (m x)) [1/s]", "3 1/s"),
        ("own.(M g) [N]", "29.4 N"),
        ("fig.(a.k", "25 N/m"),
    ],
)
def test_a_formula_counts_in_si_and_prints_in_its_unit(shared_project, target, expected):
    assert printed(shared_project, target) == expected


def test_a_formula_follows_a_figure_on_another_page(project):
    assert printed(project, "fig:row.(2 k)") == "50"
    project.write("figures.rst", FIGURES % 30)
    assert project.build() == ""
    assert project.page().select_one(".body p").text == "60"


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("swing.(2 thetta)", '"theta"'),
        ("swing.(theta')", 'no value "theta\'"'),
        ("swing.(reliable_until)", "Values: duration"),
        ("swing.(1 / omega)", "no finite value"),
        ("swing.(l) cm", "Write NAME.(FORMULA)"),
        ("swing.(l) 0 digits", "Write NAME.(FORMULA)"),
        ("swing.2.(l)", "no run 2"),
        ("swung.(0.5 l)", 'mean "swing"'),
    ],
)
def test_mistakes_in_a_formula_are_located(shared_project, target, expected):
    warnings = printed(shared_project, target)
    assert "index.rst:1" in warnings
    assert expected in warnings
