"""Opens a game on foot on a bare field, with everyone where a test wants them."""

from arsses.engine.scenario import Scenario
from arsses.engine.setup import rectangle
from arsses.room.room import Room

LAWN = Room(outline=rectangle((0.0, 0.0), 20, 12), base=(0.0, 0.0))


def briefed(title, places, mode=None, seed=0, room=LAWN, **options):
    """At the first tick. Options are named with _ for -, and a head start is as short as can be unless given."""
    brief = {option.name: option.least for option in title.options if option.name == "head-start"}
    chosen = brief | {name.replace("_", "-"): value for name, value in options.items()}
    play = Scenario(title, mode, len(places), seed, room=room, options=chosen)
    for body, place in zip(play.bodies, places, strict=True):
        body.place = place
    play.wait(0.1)
    return play


def cast(play, *seats):
    """The seats with a role first, then the rest, each moved to the place given in that position."""
    order = [*seats, *(seat for seat in play.match.state.seats if seat not in seats)]
    for seat, place in zip(order, [body.place for body in play.bodies], strict=True):
        play.bodies[seat].place = place
    return order


def reach(play, phase):
    """Wait for a phase, forget what has been heard, and say when it began."""
    play.wait_until(lambda: play.phase == phase, within=700)
    began = play.match.time
    play.wait(0.1)
    for seat in (*play.match.state.seats, None):
        play.cues(seat)
    return began


def rumbles(play, seat):
    return [cue.rumble for cue in play.cues(seat) if cue.rumble]


def is_silent(play, seat):
    return not any(cue.sound or cue.speech for cue in play.cues(seat))


def volley(play, shooter, target, shots):
    for _ in range(shots):
        play.wait(0.35)
        play.shoot(shooter, at=target)


def phone_buttons(play, seat):
    """Each one's name, by its caption."""
    return {button.label: button.name for button in play.game.buttons_of(seat, play.phase, play.match.state.setup)}
