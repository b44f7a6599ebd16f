"""Merges every watcher's glimpses into one set of bodies.

Nobody is detected picture by picture. Each body is moved to where its silhouette best explains the newest panorama,
with all the others in their places, so people who overlap in one camera stay apart. What is left over is a newcomer.
"""

import itertools
import math
from collections.abc import Mapping

import numpy as np
import shapely
from numpy.typing import NDArray

from arsses.geometry.pose import Floats, Vec3
from arsses.room.room import Room
from arsses.vision.bodies import silhouettes
from arsses.vision.bodies.panorama import FARTHEST_M, Panorama
from arsses.vision.bodies.silhouettes import CHEST, COAT_M, HEAD, LEGS, PARTS, SHADES, Figures, Picture
from arsses.vision.bodies.watcher import Glimpse
from arsses.world.watchers.body import ALIKE, USUAL_HEIGHT_M, Body
from arsses.world.watchers.carried import Carried
from arsses.world.watchers.looks import Looks

MOST_BODIES = 16  # onlookers included
_NATS_M2 = 30.0  # what a square metre of silhouette is worth, in log likelihood
_STEPS = np.linspace(-3, 3, 13)
_GUESSES = np.stack(np.meshgrid(_STEPS, _STEPS), -1).reshape(-1, 2)  # in standard deviations
_TALLER = np.array([-0.08, -0.04, 0.0, 0.04, 0.08])
_SEEN_M2, _NEWCOMER_M2 = 0.05, 0.16
_WHOLE_LEGS = 0.068  # their area over the height squared. With the feet hidden, taller looks just like nearer
_FILLED = 0.4  # the share of what shows of a silhouette that must have changed
_TELLING_M2 = (0.02, 0.08, 0.08)  # of head, chest and legs, for their colours to count
_UNLIKE = 0.3  # a likeness below this is of other clothes
_UNSEEN_S, _MISTAKEN_S = 1.5, 0.4  # after which a body that is hidden, or plainly not there, is forgotten
_DOUBLE_M = 0.33  # two bodies that stay this close are one person
_SEARCH_EVERY_S, _FRESH_S, _SHORTLIST, _MOST_TRIES = 0.25, 0.2, 12, 6
_BEYOND_M = 1.5  # outside the boundary, where people are still looked for
_FOOTING_M = 0.25
_STOOD_ON_M, _SOLID_NATS = 1.2, 20.0  # nobody is on a taller Object; and what a guess inside one loses
_TINT_S = 10.0


def _near(room: Room, places: Floats) -> NDArray[np.bool_]:
    if not room.outline:
        return np.ones(len(places), bool)
    low, high = np.min(room.outline, axis=0) - _BEYOND_M, np.max(room.outline, axis=0) + _BEYOND_M
    return np.asarray(((low < places) & (places < high)).all(1))


class _Camera:
    def __init__(self, panorama: Panorama, room: Room) -> None:
        self.panorama, self.reaches = panorama, panorama.reaches(room.objects)
        places = panorama.places()
        self.places, self.searched = places[_near(room, places)], -math.inf
        self.latest: tuple[float, Picture] | None = None
        self.tint = np.ones(3)  # its white balance and exposure beside the others', learnt from people's clothes


class Floor:
    def __init__(self, room: Room) -> None:
        self.bodies: list[Body] = []
        self.time = -math.inf  # of the newest glimpse
        self._room, self._numbers = room, itertools.count()
        self._cameras: dict[int, _Camera] = {}
        tall = (thing.perimeter for thing in room.objects if (thing.height or math.inf) > _STOOD_ON_M)
        self._solid = shapely.union_all([shapely.Polygon(perimeter) for perimeter in tall])
        shapely.prepare(self._solid)

    def see(self, watcher: int, glimpse: Glimpse, guides: Mapping[Body, Carried]) -> None:
        """`guides` are the controllers that bodies are known to carry."""
        if watcher not in self._cameras or self._cameras[watcher].panorama is not glimpse.panorama:
            self._cameras[watcher] = _Camera(glimpse.panorama, self._room)
        camera, time = self._cameras[watcher], glimpse.time
        picture = Picture(
            glimpse.panorama.layout, glimpse.kinds, silhouettes.shades_of(glimpse.colours, camera.tint), camera.reaches
        )
        step_s = min(time - camera.latest[0], 0.2) if camera.latest else 0.0
        camera.latest, self.time = (time, picture), max(time, self.time)
        self.forget(time)
        for body in self.bodies:
            body.advance(time)
            if guide := guides.get(body):
                body.feel(guide, guide.reckoned(time), guide.still(time))
        self.bodies.sort(key=lambda body: math.dist(body.place, glimpse.panorama.eye[:2]))
        figures = self._figures(time)
        for index, body in enumerate(self.bodies):
            self._place(body, picture, figures, index)
        for index, body in enumerate(self.bodies):
            self._inspect(body, watcher, picture, figures, index, step_s)
        for body in self.bodies:
            elders = (other for other in self.bodies if other.number < body.number)
            doubled = not body.guided and any(math.dist(other.place, body.place) < _DOUBLE_M for other in elders)
            body.doubled_s = max(body.doubled_s + (step_s if doubled else -step_s) / len(self._cameras), 0.0)
        for number, place in glimpse.bibs:
            self._pin(number, place, glimpse)
        for body in self.bodies:
            footing = glimpse.footing
            if footing and footing.body == body.number and (then := body.was_at(footing.time)):
                surprise = np.subtract(footing.place, (then.real, then.imag))
                if math.hypot(*surprise) < 3 * _FOOTING_M:
                    body.measure(surprise, _FOOTING_M)
            if not body.trail or time > body.trail[-1][0]:
                body.trail.append((time, complex(*body.place)))
        if time - camera.searched > _SEARCH_EVERY_S:
            camera.searched = time
            self._search(watcher, time)

    def forget(self, time: float) -> None:
        self.bodies = [
            body
            for body in self.bodies
            if time - body.known_at < (_UNSEEN_S if body.proven else 0.3)
            and max(body.missing_s, body.unlike_s, body.doubled_s) < _MISTAKEN_S
            and _near(self._room, body.state[None, :2])[0]  # or it has slid away along one camera's line of sight
        ]

    def _figures(self, time: float) -> Figures:
        stands = np.array([(*body.place_at(time), body.height) for body in self.bodies]).reshape(-1, 3)
        palettes = np.array([body.looks.palette for body in self.bodies], np.float32)
        return Figures(stands, palettes.reshape(-1, PARTS, SHADES))

    def _place(self, body: Body, picture: Picture, figures: Figures, index: int) -> None:
        """Weigh guesses all round where the body should be, and keep their mean and spread."""
        spread = np.linalg.cholesky(body.covariance[:2, :2])
        places = body.state[:2] + _GUESSES @ spread.T
        gains = silhouettes.scores(picture, figures, index, np.column_stack([places, [body.height] * len(places)]))
        logs = _NATS_M2 * gains - (_GUESSES**2).sum(1) / 2 - _SOLID_NATS * shapely.contains_xy(self._solid, places)
        weights = np.exp(logs - logs.max())
        weights /= weights.sum()
        mean = weights @ places
        left = (places - mean).T * weights @ (places - mean) + 0.02 * body.covariance[:2, :2]
        body.settle(mean, left, drawn=bool(weights @ gains > 0))
        figures.stands[index, :2] = mean

    def _inspect(self, body: Body, watcher: int, picture: Picture, figures: Figures, index: int, step_s: float) -> None:
        """Whether it is there at all, and if so its colours and height."""
        if math.dist(body.place, picture.layout[:2]) > FARTHEST_M:
            return
        (shown, changed, own), counts = silhouettes.showing(picture, figures, index, 0.0 if body.proven else COAT_M)
        if (filled := changed.sum() / (_FILLED * shown.sum() + 1e-9)) < 1:
            body.missing_s += step_s * min(shown.sum() / 0.3, 1.0) * (1 - filled)
            return
        footed = shown[LEGS] > _WHOLE_LEGS * body.height**2
        if own.sum() > _SEEN_M2 * (1 if body.proven else 2):
            body.see(watcher, picture.layout[:3], footed)
            body.missing_s = max(body.missing_s - step_s / 2, 0.0)
        seen = Looks(counts).of_parts(changed > _TELLING_M2)
        if (likeness := body.looks.likeness(seen)) is not None:
            body.unlike_s = max(body.unlike_s + (step_s if likeness < _UNLIKE else -step_s / 4), 0.0)
            camera = self._cameras[watcher]
            if likeness > ALIKE:
                camera.tint *= seen.brighter_than(body.looks) ** (step_s / _TINT_S)
        body.wear(seen.of_parts(own >= 0.7 * changed), step_s)
        if footed and shown[HEAD] > 0.02 and shown[CHEST] > 0.1:
            guesses = figures.stands[index] + _TALLER[:, None] * (0, 0, 1)
            taller = _TALLER[silhouettes.scores(picture, figures, index, guesses).argmax()]
            body.height = min(max(body.height + taller * min(3 * step_s, 1.0), 0.9), 2.1)

    def _pin(self, number: int, place: Vec3, glimpse: Glimpse) -> None:
        """A bib is on the body that it clearly lies nearest to. Its bearing is surer than its distance."""
        eye = complex(*glimpse.panorama.eye[:2])
        line = complex(*place[:2]) - eye
        offsets = [((complex(*body.place) - eye) / line - 1) * abs(line) for body in self.bodies]
        misses = np.array([math.hypot(offset.imag / 0.3, offset.real / (0.3 + 0.08 * abs(line))) for offset in offsets])
        if len(misses) and misses.min() < 1 and (misses < 2 * misses.min() + 0.2).sum() == 1:
            wearer = self.bodies[misses.argmin()]
            for body in self.bodies:
                if body.bib and (body.bib[1] == number) != (body is wearer):
                    body.bib, body.strayed_at = None, glimpse.time
            wearer.bib = glimpse.time, number

    def _search(self, watcher: int, time: float) -> None:
        """Every camera has a say, so that a newcomer starts at the right distance."""
        views = [camera.latest for camera in self._cameras.values() if camera.latest]
        views = [(then, picture) for then, picture in views if abs(time - then) < _FRESH_S]
        places, own = self._cameras[watcher].places, self._cameras[watcher].latest
        assert own
        places = places[silhouettes.openings(own[1], self._figures(time), places, USUAL_HEIGHT_M) > _SEEN_M2]
        for _ in range(_MOST_TRIES):
            if len(self.bodies) >= MOST_BODIES or not len(places):
                return
            gains = np.sum([silhouettes.openings(p, self._figures(t), places, USUAL_HEIGHT_M) for t, p in views], 0)
            for body in self.bodies:
                gains[np.hypot(*(places - body.place).T) < 0.4] = 0
            best = np.argsort(-gains)[:_SHORTLIST]
            if gains[best[0]] < _NEWCOMER_M2:
                return
            # Those gains took no account of what would stand in front of the newcomer.
            gains = np.minimum(gains[best], np.sum([self._would_show(*view, places[best]) for view in views], 0))
            if gains.max() >= _NEWCOMER_M2:
                self.bodies.append(Body(next(self._numbers), time, tuple(places[best[gains.argmax()]])))
            places = np.delete(places, best, 0)

    def _would_show(self, time: float, picture: Picture, places: Floats) -> Floats:
        """The square metres that one more figure would explain, at each of these places."""
        stands, palettes = self._figures(time)
        figures = Figures(np.vstack([stands, (0, 0, USUAL_HEIGHT_M)]), np.vstack([palettes, Looks().palette[None]]))
        areas = np.empty(len(places))
        for index, place in enumerate(places):
            figures.stands[-1, :2] = place
            areas[index] = silhouettes.showing(picture, figures, len(stands), COAT_M)[0][2].sum()
        return areas
