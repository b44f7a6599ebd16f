"""What the pieces of a board game share: one size, and five short clips."""

from arsses.art.motion import REST, Stance, cycle, grow, keyed, mix, move, stance, turn
from arsses.art.rig import Model
from arsses.art.shapes import Shape
from arsses.geometry.pose import ORIGIN


def piece(model: Model, *, sway: Stance, stride: Stance, strike: Stance, beat: float = 1.4) -> Model:
    """Brings a creature with a "body" to life. It draws back against `strike`, and lands it at 0.3 s."""
    lunge = mix((1, strike), (1, stance(root=move(z=0.3))))
    recoil = stance(root=move(z=-0.12), body=turn(-22))
    model.clips = {
        "idle": cycle(beat, sway),
        "move": cycle(0.4, stride),
        "attack": keyed((0, REST), (0.2, mix((-0.5, lunge))), (0.3, lunge), (0.6, REST)),
        "hit": keyed((0, REST), (0.08, recoil), (0.4, REST)),
        "defeat": keyed((0, REST), (0.15, recoil), (0.6, stance(root=turn(-80) + move(y=0.1) + grow(0.8)))),
    }
    return model


def still(shape: Shape) -> Model:
    model = Model()
    model.part("body", "root", ORIGIN, shape)
    return model
