"""What is still weak in a survey, and what would mend it."""

import numpy as np

from arsses.room.anchors import name_of_code
from arsses.vision.survey.gravity import first_clues, refined
from arsses.vision.survey.walk import Sightings, Walk

ENOUGH_SECONDS, ENOUGH_PX, ENOUGH_SWEEP = 1.0, 55.0, 0.2
FLOOR_DROP_M, FLOOR_POINTS = 1.2, 40


def strength(sightings: Sightings) -> float:
    """From 0 to 1, at which nothing more is needed."""
    return float(np.minimum(list(_shares(sightings).values()), 1).mean())


def weakness(sightings: Sightings) -> str | None:
    share, words = min((share, words) for words, share in _shares(sightings).items())
    return words if share < 1 else None


def weaknesses(walk: Walk) -> list[str]:
    found = [(text, weakness(walk.sightings[text])) for text in walk.slots]
    lines = [f"{name_of_code(text)} was {words}." for text, words in found if words]
    if not walk.came_back:
        lines.append("The loop is not closed: go on round to the anchor that you began with.")
    elif not walk.closed:
        lines.append(
            "The loop is not closed, since tracking broke on its last stretch, so the room may be bent: "
            "walk that stretch again slowly, with an anchor or a picture on any bare wall."
        )
    return lines


def floor_in_sight(walk: Walk) -> bool:
    """A quick guess, for use while walking, at whether the floor will be found."""
    if not walk.slots:
        return False
    cameras = walk.cameras()
    up = refined(*first_clues(cameras, walk.forces(), walk.anchor_poses()))
    drops = (np.median(cameras[:, :3, 3], axis=0) - walk.points()) @ up
    return bool((drops > FLOOR_DROP_M).sum() >= FLOOR_POINTS)


def _shares(sightings: Sightings) -> dict[str, float]:
    return {
        "seen too briefly: keep it in sight for longer": sightings.seconds / ENOUGH_SECONDS,
        "seen only from afar: go nearer": sightings.largest_px / ENOUGH_PX,
        "seen from one side only: step past it while facing it": sightings.sweep / ENOUGH_SWEEP,
    }
