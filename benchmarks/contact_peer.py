"""Four problems of contact and friction in the game engine pymunk, with a step of 1 ms."""

import math

import pymunk

STEP = 1e-3
G = 9.81


def thrown_block(slope, speed, mu):
    """Returns how far the block goes. Gravity is tilted instead of the ground."""
    space = _space_with_ground(mu)
    space.gravity = (-G * math.sin(slope), -G * math.cos(slope))
    block = _add_ball(space, (0, 0.1), (speed, 0), inertia=math.inf)
    _run(space, 2)
    return block.position.x


def bowling_ball(speed, mu):
    """Returns the speed of the ball once it rolls."""
    space = _space_with_ground(mu)
    ball = _add_ball(space, (0, 0.1), (speed, 0), inertia=0.4 * 0.1**2)
    _run(space, 2)
    return ball.velocity.x


def dome(speed):
    """Returns the height at which the dome last pushes the puck."""
    space = _space()
    space.add(pymunk.Circle(space.static_body, 0.9))
    puck = _add_ball(space, (0, 1), (speed, 0), inertia=math.inf)
    impulses = []
    for _ in range(round(2 / STEP)):
        space.step(STEP)
        impulses.clear()
        puck.each_arbiter(lambda arbiter: impulses.append(arbiter.total_impulse.length))
        if any(impulses):
            height = puck.position.y
    return height


def bouncing_ball(bounce):
    """Returns the last time at which the ball moves faster than one step of falling undoes."""
    space = _space_with_ground(0, bounce)
    ball = _add_ball(space, (0, 1.1), (0, 0), inertia=math.inf)
    moving_until = 0
    for number in range(round(4 / STEP)):
        space.step(STEP)
        if abs(ball.velocity.y) > G * STEP:
            moving_until = (number + 1) * STEP
    return moving_until


def _space():
    space = pymunk.Space()
    space.gravity = (0, -G)
    space.iterations = 50
    # The default allows an overlap of 0.1, which is meant for pixels.
    space.collision_slop = 1e-5
    return space


def _space_with_ground(mu, bounce=0):
    space = _space()
    ground = pymunk.Segment(space.static_body, (-50, -1), (50, -1), 1)
    ground.friction = mu
    ground.elasticity = bounce
    space.add(ground)
    return space


def _add_ball(space, position, velocity, inertia):
    body = pymunk.Body(1, inertia)
    body.position = position
    body.velocity = velocity
    shape = pymunk.Circle(body, 0.1)
    # pymunk multiplies the values of the two shapes that touch.
    shape.friction = shape.elasticity = 1
    space.add(body, shape)
    return body


def _run(space, duration):
    for _ in range(round(duration / STEP)):
        space.step(STEP)
