"""A live survey as the frame loop's activity: it shows what is still weak."""

from arsses.hub.loop import AMBER, GREEN, Overlay
from arsses.hub.viewing import code_outline
from arsses.render.window import Controls
from arsses.room.anchors import name_of_code
from arsses.signals.tracking import Tracking
from arsses.view.hud import Meter, Panel, Text
from arsses.view.scene import Label, on_card
from arsses.view.view import View
from arsses.vision.survey.guidance import floor_in_sight, strength, weakness, weaknesses
from arsses.vision.survey.survey import Survey

TOO_FAST, HURRY_SECONDS = 0.8, 0.7  # rad/s, and for how long the warning stays
FLOOR_EVERY_SECONDS = 1.0
FEWEST_ANCHORS = 3  # a room with fewer works, but its owner has probably not finished
MOST_METERS = 8
_KEYS = Text("Enter: finish and save · Escape: abandon", 0.03)


class SurveyGuide:
    models = ()

    def __init__(self, survey: Survey) -> None:
        self.over = self.abandoned = False
        self._survey = survey
        self._floor_seen = False
        self._floor_checked = self._hurried = -float("inf")

    def step(self, tracking: Tracking, controls: Controls) -> Overlay:
        self._survey.see(tracking)
        walk, time = self._survey.walks[-1], tracking.frame.time
        self.abandoned = "escape" in controls.pressed
        self.over = self.abandoned or (
            bool(self._survey.best.slots) and not {"return", "enter"}.isdisjoint(controls.pressed)
        )
        if self._survey.spin > TOO_FAST:
            self._hurried = time
        if time - self._floor_checked > FLOOR_EVERY_SECONDS:
            self._floor_seen, self._floor_checked = floor_in_sight(walk), time
        mounts, lines, labels = {}, [], []
        for marker in tracking.markers:
            if marker.world_from_marker and marker.text in walk.slots:
                mount, colour = on_card(marker.text), AMBER if weakness(walk.sightings[marker.text]) else GREEN
                mounts[mount] = marker.world_from_marker
                lines.append(code_outline(marker, colour))
                labels.append(
                    Label(marker.text, name_of_code(marker.text), mount, (0.0, marker.size, 0.0), 0.05, colour)
                )
        hud = Panel("top", (self._advice(tracking), _KEYS)), Panel("right", self._progress())
        return Overlay(View(time, hud=hud, lines=tuple(lines), labels=tuple(labels)), mounts)

    def _advice(self, tracking: Tracking) -> Text:
        """The one thing most worth doing now."""
        survey, walk = self._survey, self._survey.walks[-1]
        here = [marker.text for marker in tracking.markers if marker.seen and marker.text in walk.slots]
        advice = [
            (walk.slots and not tracking.world_from_camera, "Turn back to the last anchor that you saw."),
            (not walk.slots, "Face an anchor from 1 to 2 m away."),
            (tracking.frame.time - self._hurried < HURRY_SECONDS, "Too fast: turn more slowly."),
            *(
                (words, f"{name_of_code(text)} is {words}.")
                for text in here
                for words in [weakness(walk.sightings[text])]
            ),
            (walk is not survey.best, "Tracking broke, so the survey began again here: go round once more."),
            (len(walk.slots) < FEWEST_ANCHORS, "Walk on slowly to the next anchor, facing the walls."),
            (not self._floor_seen, "Tilt down as you walk, to show the floor."),
            *((True, line) for line in reversed(weaknesses(walk))),
        ]
        needed = next((words for applies, words in advice if applies), None)
        return (
            Text(needed, 0.045, AMBER) if needed else Text("Good. Visit any other anchors, then finish.", 0.045, GREEN)
        )

    def _progress(self) -> tuple[Meter, ...]:
        walk = self._survey.walks[-1]
        shares = [(name_of_code(text), strength(walk.sightings[text])) for text in walk.slots]
        if len(shares) > MOST_METERS:
            shares = sorted(shares, key=lambda named: named[1])[:MOST_METERS]
        shares += [("Floor", self._floor_seen), ("Loop", walk.closed and len(walk.slots) >= FEWEST_ANCHORS)]
        return tuple(Meter(float(share), name, GREEN if share == 1 else AMBER, 0.2) for name, share in shares)
