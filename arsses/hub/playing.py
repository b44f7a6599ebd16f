"""Sets up a match in front of a camera: who plays, what is kept, and what is recorded."""

import secrets
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from arsses.devices.recording import Details, Playback, Recorder
from arsses.engine.driver import Driver
from arsses.engine.game import Game
from arsses.engine.journal import journalling
from arsses.engine.match import Match
from arsses.errors import UserError
from arsses.hub.contest import Contest
from arsses.hub.controllers import Bots, Controller, Recorded
from arsses.hub.feed import Feed
from arsses.hub.keeper import Keeper
from arsses.hub.loop import Activity, Say
from arsses.hub.outputs import QUICK_PRESET
from arsses.hub.player import local_player
from arsses.hub.processes import thinking_process
from arsses.hub.setting import Setting
from arsses.hub.stand_ins import StandIns
from arsses.hub.television import Televised
from arsses.hub.wearing import Wearer
from arsses.render.video import VideoWriter
from arsses.render.window import SecondWindow
from arsses.store import scores
from arsses.store.matches import interrupted_match, keep_match
from arsses.titles.registry import find_title
from arsses.world.fusion import CAMERA_SEAT

UNWATCHED_SECONDS = 60.0
BOT_SKILL = 0.8
_KEPT = "The match is kept: run the same command to resume it."


@dataclass(frozen=True)
class Order:
    """The match that was asked for."""

    title: type[Game]
    mode: str | None = None
    seed: int | None = None
    record: Path | None = None
    journal: Path | None = None
    brief: bytes = b""
    players: int | None = None  # bots take every seat but the first
    options: dict[str, float] = field(default_factory=dict)


def play(order: Order, setting: Setting, say: Say) -> Match[Game]:
    """Play until the match or the pictures end, or the player leaves."""
    _check(order, setting)
    paper = order.title.paper((order.mode or order.title.modes[0]).lower(), order.brief)
    with setting.feed(paper, "room" in order.title.needs) as feed, ExitStack() as stack:
        playback = _playback_of(feed, order)
        attended = setting.windowed and playback is None
        details = playback.details if playback else _details(order, attended, feed)
        match = Match.start(
            order.title,
            details.mode or None,
            details.players,
            details.seed,
            room=feed.room,
            options=details.options,
            brief=order.brief,
        )
        keeper = None
        if attended:
            slot, interrupted, complaint = _interrupted(_slot(match, feed))
            if interrupted and order.seed is None and order.record is None and not order.options:
                match = interrupted
                match.pause()
            if complaint and not interrupted:
                say(complaint)
            if interrupted in (None, match):  # a new match leaves a kept one alone
                keeper = stack.enter_context(_keeping(match, slot, feed.source.live, say))
        controllers: list[Controller] = (
            [Recorded(playback)] if playback else _controllers(match, attended, details.seed, feed)
        )
        recorder = stack.enter_context(closing(_recorder(order.record, details, feed))) if order.record else None
        journal = stack.enter_context(journalling(order.journal, match))
        thinker = stack.enter_context(thinking_process()) if feed.source.live else None
        driver = Driver(match, scores.answer if attended and feed.endless else None, journal, thinker=thinker)
        person = None
        if attended:
            hands = feed.playground is None  # the simulator's only hand is the one that turns its cards
            person = stack.enter_context(local_player(CAMERA_SEAT, feed.source.live, setting.stance, hands=hands))
        contest = Contest(driver, controllers, attended, recorder, person, Wearer(setting.headset), keeper)
        caption = f"ARsses: {order.title.name}{' (a recording: Escape leaves)' if playback else ''}"
        activity: Activity = contest
        if (display := setting.tv) is not None:
            setting = replace(setting, opened=stack.enter_context(setting.outputs(caption, feed.source.live)))
            activity = Televised(contest, stack.enter_context(SecondWindow("ARsses: TV", display)))
        setting.run(feed, activity, caption, UNWATCHED_SECONDS, say, sensed=person.sensed if person else None)
    return match


def _check(order: Order, setting: Setting) -> None:
    Match.start(order.title, order.mode, order.players, options=order.options)  # refused before a camera is woken
    if setting.tv is not None and order.title.broadcast is Game.broadcast:
        raise UserError(f"{order.title.name} shows nothing on a TV: leave out --tv.")
    written = [path.resolve() for path in (setting.out, order.record, order.journal) if path]
    if len(set(written)) < len(written):
        raise UserError("--out, --record and --journal each write a file of their own: give them different names.")


def _playback_of(feed: Feed, order: Order) -> Playback | None:
    """The source, if it is a recording of the match asked for. Its presses would make no sense in another."""
    source = feed.source
    if not isinstance(source, Playback) or source.details.title != order.title.name:
        return None
    same_mode = order.mode is None or order.mode.lower() == source.details.mode
    same_players = order.players in (None, source.details.players or order.title.players[0])
    same_options = not order.options or order.options == source.details.options
    return source if same_mode and same_players and same_options and order.seed in (None, source.details.seed) else None


def _details(order: Order, attended: bool, feed: Feed) -> Details:
    usual_seed = secrets.randbits(31) if attended else 0
    mode = (order.mode or order.title.modes[0]).lower()
    return Details(
        order.title.name,
        mode,
        usual_seed if order.seed is None else order.seed,
        feed.camera,
        order.players,
        order.options,
    )


def _slot(match: Match[Game], feed: Feed) -> str:
    """A match resumes only in the room that it began in, and with as many players."""
    where = f" in {zlib.crc32(repr(feed.room).encode()):08x}" if feed.room else ""
    decks = f" with {zlib.crc32(brief):08x}" if (brief := match.state.setup.brief) else ""
    crowd = f" for {seats}" if (seats := len(match.state.seats)) > match.game.players[0] else ""
    return f"{match.game.name} {match.state.mode}{' simulated' if feed.playground else ''}{where}{decks}{crowd}"


def _controllers(match: Match[Game], attended: bool, seed: int, feed: Feed) -> list[Controller]:
    people = [CAMERA_SEAT] if attended else []
    empty_seats = [seat for seat in match.state.seats if seat not in people]
    if (playground := feed.playground) and playground.pieces:  # a board, whose paper must be dealt and handled
        from arsses.hub.duellists import Duellists

        rivals = Bots(match, [seat for seat in empty_seats if seat != CAMERA_SEAT], seed, BOT_SKILL, playground)
        return [rivals, Duellists(match, playground, [] if attended else [CAMERA_SEAT], seed)]
    bots = StandIns if "room" in match.game.needs else Bots
    return [bots(match, empty_seats, seed, BOT_SKILL, feed.playground)]


def _recorder(path: Path, details: Details, feed: Feed) -> Recorder:
    return Recorder(path, VideoWriter(path, crf=18, preset=QUICK_PRESET, growing=True), details, feed.source.live)


def _interrupted(slot: str) -> tuple[str, Match[Game] | None, str]:
    """Where to keep the match, the one that is kept there, and what was wrong with any that had to be passed over.

    Those are left as they are, since another version of ARsses may read them.
    """
    spares, complaint = count(2), ""
    place = slot
    while snapshot := interrupted_match(place):
        try:
            return place, Match.resume(snapshot, find_title), complaint
        except UserError as error:
            place, complaint = f"{slot} #{next(spares)}", f"{error} Starting a new match."
    return place, None, complaint


@contextmanager
def _keeping(match: Match[Game], slot: str, live: bool, say: Say) -> Iterator[Keeper]:
    """After an unforeseen error the keeper's last snapshot stands, as the match may be in the middle of a tick."""

    def snapshot() -> bytes:
        return match.snapshot() if match.time > 0 and not match.outcome else b""

    def closed() -> str:
        keeper.close()
        return keeper.problem or (_KEPT if snapshot() else "")

    keeper = Keeper(snapshot, partial(keep_match, slot), live)
    try:
        yield keeper
    except UserError as error:
        raise UserError(f"{error} {closed()}".strip()) from None
    news = closed()
    if keeper.problem:
        raise UserError(news)
    if news:
        say(news)
