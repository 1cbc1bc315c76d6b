"""What must hold at every sample, for random arrangements of blocks, wheels, pulleys and ropes."""

import itertools
import math
import random

import numpy as np
import pytest
from planar import check_energy, check_newton, run

from sphinx_pendulum._systems.mechanism.planar.poses import poses

SEEDS = [seed for seed in range(31) if seed not in (2, 5, 10, 14, 20, 24, 29)]
"""Those that are left out have so many events that each takes seconds."""


class Arrangement:
    """The lines of a random mechanism: one or two scenes side by side, which may interfere."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = ["floor"]
        self.loose = []
        self.numbers = itertools.count(1)
        scenes = [self.row, self.slope, self.slope, self.tackle, self.track]
        for x, scene in zip((0, 4.5), self.random.sample(scenes, self.pick(1, 1, 2)), strict=False):
            scene(x)
        if self.chance(0.3):
            self.lines += ["wall x=-2.2", "wall x=9"]
        if self.chance(0.4):
            force = f"{self.any(-15, 15)} cos({self.any(0, 4)} t), {self.any(-5, 12)}"
            self.lines.append(f"push {self.pick(*self.loose)} force=({force})")
        if self.chance(0.3):
            self.lines.append(f"anchor post at=(-2, {self.any(0.2, 2)})")
            kind = self.pick("spring post {} k=8", "damper post {} damping=2", "rope post {}")
            if "speed=" in str(self.lines) or " v=" in str(self.lines):
                kind = kind.replace("rope post {}", "string post {} k=30")
            self.lines.append(kind.format(self.loose[0]))
        if self.chance(0.25):
            self.add(self.pick("wheel", "mass"), f"at=({self.any(-1, 3)}, 4.5) v=(0.3, -2)")
        self.options = {"duration": 1.2, "bounce": self.pick(0, 0, 0.4, 1)}

    def any(self, low, high):
        return round(self.random.uniform(low, high), 3)

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, share):
        return self.random.random() < share

    def friction(self):
        mu = self.any(0.05, 0.7)
        return self.pick("", f"mu={mu}", f"mu={mu}", f"static={mu + 0.2:.3f} kinetic={mu}")

    def add(self, kind, keys):
        name = f"{kind[0]}{next(self.numbers)}"
        self.lines.append(f"{kind} {name} {keys} m={self.any(0.3, 5)} {self.friction()}")
        self.loose.append(name)
        return name

    def rider(self, surface, along, has_speed=True):
        kind = self.pick("block", "block", "wheel", "mass")
        size = {"mass": self.pick("", "radius=0.1"), "wheel": "shape=" + self.pick("ball", "hoop")}
        speed = f"speed={self.any(-3, 3)}" if has_speed and self.chance(0.5) else ""
        return self.add(kind, f"on={surface} along={along} {size.get(kind, '')} {speed}")

    def row(self, x):
        if self.chance(0.5):
            lower = self.add("block", f"on=floor along={x - 1} speed={self.any(0, 3)}")
            self.rider(lower, self.any(-0.4, 0.4))
        for index in range(self.pick(1, 2, 4)):
            self.rider("floor", x + 0.5 + index * 0.5)

    def slope(self, x):
        ramp = f"ramp{next(self.numbers)}"
        angle = self.pick(0, self.any(22, 50), self.any(22, 50))
        wedge = f"m={self.any(2, 9)} {self.friction()}" if self.chance(0.35) else ""
        self.lines.append(f"incline {ramp} angle={angle} at=({x}, {0 if angle else 1.5}) {wedge}")
        pulled = self.rider(ramp, self.any(1.3, 2))
        if self.chance(0.4):
            self.rider(ramp, 0.6)
        if self.chance(0.6):
            pulley = f"p{next(self.numbers)}"
            self.lines.append(f"pulley {pulley} on={ramp} m={self.pick(0, 1.5)}")
            weight = self.add(self.pick("block", "mass"), f"below={pulley}")
            self.lines.append(f"rope {pulled} {pulley} {weight}")

    def tackle(self, x):
        self.lines.append(f"pulley top at=({x + 1}, {self.any(2.4, 3)}) m={self.pick(0, 2)}")
        throw = self.pick("", f"v=({self.any(0, 1)}, {self.any(-1, 1)})")
        weight = self.add("block", f"below=top {throw}")
        if self.chance(0.5):
            self.lines.append(f"rope {self.add('block', 'below=top drop=1.6')} top {weight}")
            return
        self.lines += ["anchor hook", f"pulley low hanging=yes m={self.pick(0, 1)}"]
        self.add("block", "below=low")
        self.lines.append(f"rope hook low top {weight}")

    def track(self, x):
        height = self.pick("1 + s^2/2", "1.5 + 0.4 cos(2 s)", "0.8 + exp(-s)/3")
        self.lines.append(f"track rail at=({x + 1} + s, {height}) s=-1.8 to 1.8")
        self.rider("rail", self.any(-1.6, -0.5))
        if self.chance(0.4):
            self.rider("rail", self.any(0.4, 1.5))


def planar(vectors):
    return vectors[0] + 1j * vectors[1]


def dot(first, second):
    return (np.conj(first) * second).real


def check_accelerations(result, placed):
    """The accelerations are those of the drawn motion, and the torques those of its spin."""
    times = result.moving.times
    steps = np.diff(times)
    is_smooth = steps > 1e-6
    for body in result.free_bodies:
        change = np.diff(placed.velocities[body.name][: len(times)])
        acceleration = planar(body.acceleration)[: len(times)]
        expected = steps * (acceleration[1:] + acceleration[:-1]) / 2
        allowed = steps * (np.abs(np.diff(acceleration)) + 0.01 * np.abs(acceleration).max() + 1e-6)
        assert (np.abs(change - expected) <= allowed)[is_smooth].all(), body.name
        inertia = result.setup.layout.bodies[body.name].inertia
        if inertia:
            arms = [planar(force.at - body.centre) for force in body.forces]
            torques = map(dot, np.multiply(1j, arms), (planar(each.vector) for each in body.forces))
            spin_up = result.variables.find(f"{body.name}.omega'").values
            np.testing.assert_allclose(sum(torques), inertia * spin_up, rtol=1e-7, atol=1e-7)


def check_directions(result, placed):
    """Surfaces only push, ropes only pull, and friction keeps within its limit."""
    stretches = {f"{each.name}.tension": each for rope in placed.ropes for each in rope}
    for body in result.free_bodies:
        forces = {force.name: force for force in body.forces}
        for force in body.forces:
            vector = planar(force.vector)
            if force.kind == "normal":
                assert dot(vector, planar(body.centre - force.at)).min() >= -1e-9, force.name
            elif force.name in stretches:
                stretch = stretches[force.name]
                middle = (stretch.start + stretch.end) / 2
                assert dot(vector, middle - planar(force.at)).min() >= 0, force.name
                assert not (stretch.slack * force.magnitudes).any(), force.name
            elif force.kind == "friction":
                normal = forces[force.name.replace("friction", "normal")]
                assert np.abs(dot(vector, planar(normal.vector))).max() < 1e-8
                owner = result.setup.layout.bodies[force.name.split(".")[0].split("-")[0]]
                static = owner.friction[0] if owner.friction else 1e30
                assert (force.magnitudes <= static * normal.magnitudes + 1e-7).all(), force.name
    for loss in ("lost_to_friction", "lost_to_damping"):
        assert np.diff(result[loss]).min() > -1e-8
    assert result["lost_to_collisions"].min() > -1e-8


def check_nothing_overlaps(result, placed):
    """No corner and no circle is in the floor, in a circle or in a polygon."""
    layout = result.setup.layout
    bodies = [body for body in layout.bodies.values() if body.kind != "anchor"]
    bodies = [body for body in bodies if not (body.corners and body.surface in layout.tracks)]
    for body in bodies:
        points = placed.centres[body.name][:, None] + np.array(body.corners or [0])
        assert points.imag.min() - body.radius > -1e-8, body.name
        for other in bodies:
            if other is body or (body.kind == "pulley" and other.name == body.surface):
                continue
            apart = points - placed.centres[other.name][:, None]
            if not other.corners:
                assert np.abs(apart).min() - body.radius - other.radius > -1e-7
                continue
            corners = np.array(other.corners)
            sides = np.roll(corners, -1) - corners
            relative = (apart[..., None] - corners) / sides
            depth = (relative.imag * np.abs(sides)).min(axis=-1)
            distance = (np.abs(relative - relative.real.clip(0, 1)) * np.abs(sides)).min(axis=-1)
            assert depth.max() < 2e-7, (body.name, other.name)
            assert distance.min() - body.radius > -1e-7, (body.name, other.name)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_arrangement_obeys_the_laws_of_mechanics(seed):
    arrangement = Arrangement(seed)
    body = "\n".join(arrangement.lines)
    print(arrangement.options, body, sep="\n")
    result = run(body, **arrangement.options)
    placed = poses(result)
    assert math.isfinite(result["total"].sum())
    check_newton(result)
    check_accelerations(result, placed)
    check_directions(result, placed)
    check_nothing_overlaps(result, placed)
    check_energy(result)
