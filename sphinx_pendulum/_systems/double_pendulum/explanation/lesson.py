"""The full explanation of the double pendulum."""

from __future__ import annotations

from sphinx_pendulum._systems.accounts import how_integrated, titled
from sphinx_pendulum._systems.double_pendulum.options import Setup
from sphinx_pendulum._systems.system import Case, Lesson
from sphinx_pendulum._text.catalog import Voice
from sphinx_pendulum._text.prose import Block, Diagrams, Equation, Paragraph

UPPER = ("(m₁ + m₂) L₁ α₁", "+ m₂ L₂ α₂ cos Δ", "+ m₂ L₂ ω₂² sin Δ", "+ (m₁ + m₂) g sin θ₁")
LOWER = ("m₂ L₂ α₂", "+ m₂ L₁ α₁ cos Δ", "− m₂ L₁ ω₁² sin Δ", "+ m₂ g sin θ₂")
FRICTION = ("= c (ω₂ − 2 ω₁) / L₁", "= c (ω₁ − ω₂) / L₂")
KINETIC = ("K = ½ (m₁ + m₂) L₁² ω₁²", "+ ½ m₂ L₂² ω₂²", "+ m₂ L₁ L₂ ω₁ ω₂ cos Δ")
POTENTIAL = ("U = (m₁ + m₂) g L₁ (1 − cos θ₁)", "+ m₂ g L₂ (1 − cos θ₂)")


def lesson(case: Case[Setup], say: Voice) -> Lesson:
    right = FRICTION if case.setup.damping else ("= 0", "= 0")
    physics: list[Block] = [
        *titled(say, "pendulum.state"),
        Diagrams(),
        *titled(say, "pendulum.coupling", "pendulum.equations"),
        Equation((*UPPER, right[0])),
        Equation((*LOWER, right[1])),
        Paragraph(say("pendulum.energies")),
        Equation(KINETIC),
        Equation(POTENTIAL),
        *titled(say, "pendulum.exact"),
        *how_integrated(case, say),
    ]
    questions = (
        "pendulum.random",
        "question.drift",
        "question.differs",
        "pendulum.damping",
        "pendulum.toy",
    )
    experiments = (f"pendulum.try-{name}" for name in ("nudge", "small", "fan", "euler"))
    return Lesson(physics, titled(say, *questions), titled(say, *experiments))
