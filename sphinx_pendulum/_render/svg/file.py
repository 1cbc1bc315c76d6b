"""A scene as a self-contained SVG file."""

from __future__ import annotations

from sphinx_pendulum._render.content import FigureContent
from sphinx_pendulum._render.markup import to_xml
from sphinx_pendulum._render.palette import fixed_colour
from sphinx_pendulum._render.svg import smil
from sphinx_pendulum._render.svg.elements import Node, canvas, make
from sphinx_pendulum._render.svg.painter import Painter
from sphinx_pendulum._scene.shapes import Scene
from sphinx_pendulum._scene.tracks import Track


def svg_file(scene: Scene, figure: FigureContent) -> str:
    animated: set[str] = set()

    def animate(node: Node, motion: str, track: Track) -> None:
        node.elements.insert(0, smil.animation(motion, track, figure.playback))
        name, value = smil.css_declaration(motion, track.at(1))
        node["style"] = f"--{name[0]}:{value}"
        animated.add(name)

    shapes = Painter(scene, fixed_colour, animate, [figure.language]).draw(scene.shapes)
    # SMIL ignores a wish for reduced motion, so CSS holds each part at the end of the run.
    held = "".join(f"[style^=--{n[0]}]{{{n}:var(--{n[0]})!important}}" for n in sorted(animated))
    styles = [make("style", f"@media (prefers-reduced-motion:reduce){{{held}}}")] if held else []
    paper = make("rect", (None, None), ("100%", "100%"), fill=fixed_colour("paper"))
    width = figure.view.pixel_width or scene.width * scene.zoom
    root = canvas(
        scene,
        [*styles, paper, *shapes],
        xmlns="http://www.w3.org/2000/svg",
        width=round(width),
        height=round(width * scene.height / scene.width),
        class_="pendulum-figure",
        role="img",
    )
    root["xml:lang"] = figure.language
    root.set_desc(title=figure.alt)
    return to_xml(root.get_xml()) + "\n"
