"""A guided calibration or survey, through a guest's phone or the hub's own camera."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, TypeVar

import cv2
from msgspec import Struct, structs

from arsses.devices.camera_file import write_camera
from arsses.devices.live import watch
from arsses.devices.saved_cameras import camera_for, saved_path
from arsses.devices.sources import open_source
from arsses.errors import UserError
from arsses.hub.surveying import save_survey
from arsses.hub.web.console import bench
from arsses.hub.web.console.bench import Guidance, Walked
from arsses.hub.web.console.orders import Measure
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import HANDS, Guest
from arsses.hub.web.workers import Picture, Sight, start_worker
from arsses.render.output import write_errors
from arsses.vision.calibration.solve import Calibration
from arsses.vision.survey.survey import Surveyed

_WAITING = {"camera": 1, "room": 900}  # frames: a survey would rather fall behind than lose its anchors in a gap
_SILENT_SECONDS = _LAGGING_SECONDS = 2.0
_SOLVING = {"camera": "Working it out...", "room": "Working it out. After a hard walk, this can take a few minutes."}
_JPEG = cv2.IMWRITE_JPEG_QUALITY, 92

T = TypeVar("T")

log = logging.getLogger(__name__)


class Progress(Struct):
    job: Literal["camera", "room"]
    through: str
    stage: Literal["looking", "solving", "saved", "failed"] = "looking"
    guidance: Guidance = Guidance("Getting ready...")
    notes: list[str] = []


class Measurement:
    """It starts at once. Its pictures stay in memory, and only until it ends."""

    def __init__(self, evening: Evening, order: Measure, room_file: Path) -> None:
        self._guest = None if order.guest is None else evening.lobby.guest(order.guest)
        if self._guest and self._guest.kind in (*HANDS, "headset"):
            raise UserError(f"{self._guest.name} sends the hub no pictures: choose a phone that uses its camera.")
        self.progress = Progress(order.job, self._guest.name if self._guest else "The hub’s camera")  # noqa: RUF001
        self.preview = b""
        self._evening, self._room_file, self._webcam = evening, room_file, str(order.webcam)
        self._waiting: deque[Picture] = deque()
        self._lens, self._arrived = "", asyncio.Event()
        self._finishing, self._closed = False, threading.Event()
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), start_worker)
        self._pid = self._pool.submit(os.getpid)
        self._task = asyncio.create_task(self._run())

    @property
    def busy(self) -> bool:
        return self.progress.stage in ("looking", "solving")

    def finish(self) -> None:
        if not self.progress.guidance.sound:
            raise UserError("Too little has been seen to save: carry on, or cancel.")
        self._finishing = True
        self._arrived.set()

    def close(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        self._evening.onlookers.append(self._onlook)
        if self._guest is None:
            threading.Thread(target=self._film, args=(asyncio.get_running_loop(),), daemon=True).start()
        try:
            await self._look()
            result = await self._on_bench(bench.finish)
            keeping = self._keep_room(result) if isinstance(result, Walked) else self._keep(result)
            self.progress.notes = await asyncio.shield(keeping)  # a room that is saved must also go into play
            self.progress.stage = "saved"
        except UserError as error:
            self._fail(str(error))
        except Exception:
            log.exception("A measurement failed.")
            self._fail("The measurement failed, and nothing was saved: try again.")
        finally:
            self._closed.set()
            self._tell_phone("")
            self._evening.onlookers.remove(self._onlook)
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pid.add_done_callback(_end_process)

    def _fail(self, reason: str) -> None:
        self._waiting.clear()
        self.progress.stage, self.progress.notes = "failed", [reason]
        self.close()

    async def _look(self) -> None:
        while not (first := await self._next()):
            pass
        size = first.checked_size()
        camera = self._guest.camera if self._guest else camera_for(self._webcam, size)
        await self._on_bench(bench.begin, self.progress.job, size, camera)
        self._waiting.clear()
        while not (self._finishing or self.progress.guidance.done):
            if picture := await self._next():
                await self._see(picture)
        self._closed.set()
        self.progress.stage = "solving"
        self._advise(_SOLVING[self.progress.job])
        self._tell_phone("")
        while self._waiting:
            await self._on_bench(bench.see, self._waiting.popleft())

    async def _see(self, picture: Picture) -> None:
        self.progress.guidance, self.preview = await self._on_bench(bench.see, picture), picture.jpeg
        if self._waiting and (behind := self._waiting[-1].time - picture.time) > _LAGGING_SECONDS:
            self.progress.guidance = structs.replace(self.progress.guidance, behind=round(behind))
        self._tell_phone(self.progress.guidance.advice)

    async def _next(self) -> Picture | None:
        if not self._waiting:
            self._arrived.clear()
            try:
                await asyncio.wait_for(self._arrived.wait(), _SILENT_SECONDS)
            except TimeoutError:
                self._advise("Waiting for the camera...")
        return self._waiting.popleft() if self._waiting else None

    def _advise(self, advice: str) -> None:
        self.progress.guidance = structs.replace(self.progress.guidance, advice=advice, found=[], behind=0)
        self._tell_phone(advice)

    def _tell_phone(self, advice: str) -> None:
        if self._guest:
            self._guest.device.guidance = advice

    async def _on_bench(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._pool.submit(work, *arguments))

    def _onlook(self, guest: Guest, picture: Picture, _: Sight) -> None:
        if guest is self._guest:
            self._lens = self._lens or guest.device.lens
            if guest.device.lens == self._lens:
                self._offer(picture)
            else:
                self._advise("Hold the phone the same way up as before, with the same lens.")
                self._arrived.set()

    def _offer(self, picture: Picture) -> None:
        """The motion of a frame that is dropped goes with the next."""
        if self._closed.is_set():
            return
        self._waiting.append(picture)
        if len(self._waiting) > _WAITING[self.progress.job]:
            dropped = self._waiting.popleft()
            self._waiting[0] = self._waiting[0]._replace(imu=(dropped.imu + self._waiting[0].imu)[-256:])
        self._arrived.set()

    def _film(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the hub has ended
            try:
                with closing(open_source(self._webcam)) as source:
                    for frame in watch(source):
                        if self._closed.is_set():
                            return
                        if frame:
                            jpeg = cv2.imencode(".jpg", frame.rgb[..., ::-1], _JPEG)[1].tobytes()
                            loop.call_soon_threadsafe(self._offer, Picture(frame.time, jpeg))
            except UserError as error:
                loop.call_soon_threadsafe(self._fail, str(error))

    async def _keep(self, found: Calibration) -> list[str]:
        if self._guest:
            self._guest.cameras[self._lens] = found.camera
        elif path := saved_path(self._webcam, (found.camera.width, found.camera.height)):
            with write_errors(path):
                write_camera(path, found.camera, error_px=round(found.error_px, 3), views=found.views)
        return [found.summary]

    async def _keep_room(self, walked: Walked) -> list[str]:
        surveyed = walked.surveyed
        if self._guest and walked.lens:
            self._guest.cameras[self._lens] = walked.lens
        count = len(surveyed.room.anchors)
        placed = f"Placed {count} anchor{'s' * (count > 1)}."
        return [placed, *surveyed.notes, *await replace_room(self._evening, surveyed, self._room_file)]


def _end_process(pid: Future[int]) -> None:
    """At once, since one that is still solving would keep a core, and the hub's exit, for minutes."""
    with suppress(CancelledError, BrokenExecutor, ProcessLookupError):
        os.kill(pid.result(), signal.SIGTERM)


async def replace_room(evening: Evening, surveyed: Surveyed, room_file: Path) -> list[str]:
    """Put a new room into play, and say where the old one is kept."""
    notes: list[str] = []
    await asyncio.to_thread(save_survey, surveyed, room_file, notes.append)
    evening.set_room(surveyed.room, surveyed.feature_map)
    return notes
