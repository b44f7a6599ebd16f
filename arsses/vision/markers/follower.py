"""Keep hold of codes in the picture: read each once, then follow it by its pattern."""

from collections.abc import Callable
from functools import partial

import numpy as np

from arsses.codes.payload import BIBS, parse
from arsses.geometry.pose import Floats
from arsses.vision.background import Background
from arsses.vision.features.flow import flow
from arsses.vision.markers.alignment import TYPICAL_SOFTNESS, Alignment, align, side_px
from arsses.vision.markers.blobs import SMALLEST_PX
from arsses.vision.markers.code import FRAMES_TO_BELIEVE, Code
from arsses.vision.markers.finder import Find, Findings, find_codes
from arsses.vision.markers.recognition import is_sure, nearby, outline_of, recognise, unread_outline
from arsses.vision.pyramid import Pyramid
from arsses.vision.small import length

SAME_CODE = 0.75  # correlation over the data area; a card's other side scores about 0.4
FIND_EVERY = 6  # frames
DARKER = (0.87, 0.75)  # than its paper a blurred code is; which it is depends on the printer, so searches take turns
TURNING_FRAMES = 60  # for which a card that went out of sight may be about to show its other side
SMEARED_PX = 8
MOST_SOUGHT = 64  # in one search; any more take turns
MOST_CODES = 200
UNKNOWN_SIZE = 0.1


class CodeFollower:
    def __init__(self, size_of: Callable[[str], float | None], live: bool) -> None:
        self.codes: dict[str, Code] = {}
        self.expected: dict[str, None] = {}  # texts that may turn up, though never seen and with no place
        self.mirror_seen = False
        self.usual_size = UNKNOWN_SIZE
        self._size_of = size_of
        self._finder: Background[Findings] = Background(live)
        self.exposure = 0.01  # seconds, learnt from how codes smear
        self._frame = 0
        self._next_find = self._searches = self._blob_searches = self._probes = 0
        self._stretch = 1.2

    def seen(self) -> list[Code]:
        return [code for code in self.codes.values() if code.found and code.believed]

    def lose_sight(self) -> None:
        self._finder.take(wait=True)
        self.mirror_seen = False
        for code in self.codes.values():
            code.found = None

    def follow(
        self, before: Pyramid | None, pyramid: Pyramid, lens: Floats, time: float, expected: dict[str, Floats]
    ) -> None:
        """Look for each code where the map `expected` it, where it has flowed to, and where the finder saw it."""
        self._frame += 1
        seen = self.seen()  # a lone, still code must give its tilt by itself, and so is sampled finely
        detail = (
            3.5 if len(seen) <= 1 and all(length(code.smear) < 1 for code in seen) else 2.0 if len(seen) < 6 else 1.7
        )
        for turn, code in enumerate(self.codes.values(), self._frame):
            if not code.found and code.slot is None:
                code.speed = np.zeros(2)  # how it moved when it was lost says nothing of now
            last, code.found, code.smear = code.found, None, code.speed * self.exposure
            guess = expected.get(code.text)
            if guess is not None and last and not code.strikes:
                code.found = self._align(code, pyramid, lens, guess, False, detail)
            if not code.found and last and before:
                code.found = self._align(code, pyramid, lens, _carried(before, pyramid, last.corners), True, detail)
            if not code.found and guess is not None and (code.missed < 3 or turn % 2 == 0):
                self._look_again(code, pyramid, lens, guess, detail)
            code.pixel_speed = None
            if code.found and last and time > code.seen_at:
                code.pixel_speed = (code.found.corners - last.corners).sum(axis=0) / (4 * (time - code.seen_at))
                code.speed = code.pixel_speed
            code.missed = 0 if code.found else code.missed + (guess is not None)
        self._learn_exposure(pyramid, lens, detail)
        findings = self._finder.take() if before else find_codes(pyramid, lens, [], self._sought(), crops=12)
        if findings:
            for find in findings.finds:
                self._adopt(find, findings.pyramid, pyramid, lens, detail)
        for code in self.codes.values():
            if code.found and (code.believed or is_sure(code.found)):
                code.seen_at, code.proof, code.softness = time, code.proof + 1, code.found.softness
            elif not code.believed:
                code.found, code.ink, code.proof = None, None, 0
            else:
                code.softness = TYPICAL_SOFTNESS

    def search(self, pyramid: Pyramid, lens: Floats, pixel_speed: float, located: bool) -> None:
        """Start the finder on this frame if it is due; or soon after, if the camera is turning too fast to read."""
        if self._frame < self._next_find + FIND_EVERY * (pixel_speed * self.exposure > SMEARED_PX) or self._finder.busy:
            return
        followed = [code.found.corners for code in self.codes.values() if code.found]
        turning = any(
            0 < code.missed < TURNING_FRAMES and parse(code.text) for code in self.codes.values() if code.size < 0.1
        )
        self._searches += 1
        eager = turning or bool(self.expected) or (bool(self.codes) and not located and not followed)
        # Blobs cost more than decoding does. A pinned code needs none: it is looked for where it should be.
        unplaced = any(not code.found and code.slot is None for code in self.codes.values())
        due = self._searches % (2 if unplaced else 4) == 0 or self._frame < FIND_EVERY
        crops = 2 if eager or not (followed or located) else int(due or not followed)
        far = (
            bool(self.expected)
            or not located
            or any(not code.found and code.size >= 0.1 for code in self.codes.values())
        )
        darker = DARKER[self._blob_searches % len(DARKER)]
        self._blob_searches += bool(crops)
        self._finder.start(partial(find_codes, pyramid, lens.copy(), followed, self._sought(), crops, darker, far))
        self._next_find = self._frame + (FIND_EVERY // 2 if eager else FIND_EVERY)

    def _learn_exposure(self, pyramid: Pyramid, lens: Floats, detail: float) -> None:
        """Now and then try a longer or a shorter smear on a moving code, and keep whichever fits better."""
        code = next((code for code in self.seen() if length(code.speed) * max(self.exposure, 0.01) > 3), None)
        if code and code.found and code.ink is not None and (self._probes < 12 or self._frame % 8 == 0):
            self._probes, smear = self._probes + 1, code.speed * self.exposure * self._stretch
            other = align(
                pyramid, lens, code.ink, code.found.corners, smear, rough=False, detail=detail, softness=code.softness
            )
            if other and other.match > code.found.match and 0.002 < self.exposure * self._stretch < 0.04:
                code.found, code.smear, self.exposure = other, smear, self.exposure * self._stretch
            else:
                self._stretch = 1 / self._stretch

    def _sought(self) -> list[str]:
        """Texts that could turn up: anchors, codes out of sight, and the other sides of hidden cards."""
        hidden = [text for text, code in self.codes.items() if not code.found]
        sides = [payload.other_side for payload in map(parse, hidden) if payload]
        texts = dict.fromkeys([*self.expected, *(side.text for side in sides if side), *hidden])
        wanted = [text for text in texts if not (text in self.codes and self.codes[text].found)]
        start = MOST_SOUGHT * self._searches % len(wanted) if len(wanted) > MOST_SOUGHT else 0
        return (wanted[start:] + wanted[:start])[:MOST_SOUGHT]

    def _align(
        self, code: Code, pyramid: Pyramid, lens: Floats, guess: Floats, rough: bool, detail: float
    ) -> Alignment | None:
        if code.ink is None or side_px(guess) < SMALLEST_PX:
            return None
        found = align(pyramid, lens, code.ink, guess, code.smear, rough=rough, detail=detail, softness=code.softness)
        return found if found and found.match > SAME_CODE and found.fit > 0.6 else None

    def _look_again(self, code: Code, pyramid: Pyramid, lens: Floats, guess: Floats, detail: float) -> None:
        if side_px(guess) < SMALLEST_PX:
            return
        place = nearby(pyramid, unread_outline(code.text) if code.ink is None else outline_of([code.ink]), guess)
        if place is not None and code.ink is not None:
            code.found = self._align(code, pyramid, lens, place, True, detail)
        elif place is not None and (known := recognise(pyramid, lens, place, [code.text], code.smear)):
            code.ink, code.found, code.proof = known.ink, known.found, FRAMES_TO_BELIEVE - 1  # its place vouches for it

    def _adopt(self, find: Find, then: Pyramid, pyramid: Pyramid, lens: Floats, detail: float) -> None:
        if find.mirrored:
            self.mirror_seen = True
            return
        code = self.codes.get(find.text)
        if code is None:
            size = self._size_of(find.text)
            code = Code(find.text, size or self.usual_size, size is not None)
        if not code.found:
            old_ink, code.ink = code.ink, find.ink if find.decoded or not code.believed else code.ink
            guess = find.corners if then is pyramid else _carried(then, pyramid, find.corners)
            code.found = self._align(code, pyramid, lens, guess, True, detail)
            if not code.found:
                code.ink = old_ink
                return
            if not find.decoded and code.slot is None:
                code.proof = 0
            self._next_find = self._frame  # where there was one there may be more
        if find.decoded:
            code.proof = FRAMES_TO_BELIEVE
            if code.worn and (bib := parse(code.text)):
                self.expected = dict.fromkeys(bib._replace(number=number + 1).text for number in range(BIBS))
        if find.text in self.codes or self._make_room():
            self.codes[find.text] = code

    def _make_room(self) -> bool:
        if len(self.codes) >= MOST_CODES:
            spare = (code for code in self.codes.values() if code.listed is None and code.slot is None)
            if oldest := min(spare, key=lambda code: code.seen_at, default=None):
                del self.codes[oldest.text]
        return len(self.codes) < MOST_CODES


def _carried(before: Pyramid, pyramid: Pyramid, corners: Floats) -> Floats:
    """Where a code's corners have flowed to, taking it to move as one."""
    probes = (corners + corners.mean(axis=0)) / 2
    shifts = flow(before, pyramid, probes, probes) - probes
    shifts = shifts[np.isfinite(shifts[:, 0])]
    return np.asarray(corners + np.median(shifts, axis=0)) if len(shifts) else corners
