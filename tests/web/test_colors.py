"""Orange and purple stay apart from the other colours, with each kind of colour blindness too."""

from itertools import combinations

import numpy as np
import pytest

from ludo.core.color import COLORS

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    "deuteranopia": [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
TO_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])
# In Oklab, times 100. About 2 can just be seen, and red and green are 6 apart with deuteranopia.
FAR_ENOUGH = 8
NEWCOMERS = {"orange", "purple"}


def as_seen(hex_color, vision):
    encoded = np.array(list(bytes.fromhex(hex_color.removeprefix("#")))) / 255
    linear = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    return 100 * TO_OKLAB @ np.cbrt(TO_CONES @ np.clip(VISIONS[vision] @ linear, 0, 1))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_orange_and_purple_are_far_from_every_other_colour_and_have_shapes_of_their_own(visit, theme):
    you = visit(color_scheme=theme).open()
    you.pick("6")
    you.use(you.page.locator(".company"))
    emblems = {color: you.page.locator(f'.colors .emblem[data-color="{color}"]') for color in COLORS}
    paint_of = "node => getComputedStyle(node).getPropertyValue('--c')"
    paints = {color: emblem.evaluate(paint_of) for color, emblem in emblems.items()}
    distances = {
        (vision, one, other): np.linalg.norm(as_seen(paints[one], vision) - as_seen(paints[other], vision))
        for vision in VISIONS
        for one, other in combinations(COLORS, 2)
        if NEWCOMERS & {one, other}
    }
    assert {pair: distance for pair, distance in distances.items() if distance < FAR_ENOUGH} == {}
    assert len({emblem.locator("path").get_attribute("d") for emblem in emblems.values()}) == len(COLORS)
