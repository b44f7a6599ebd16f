"""Where a view's things are at one moment, and the pose that each model is in. The same for every eye."""

from collections.abc import Mapping
from typing import NamedTuple

from arsses.geometry.pose import Pose
from arsses.render.model import Model, Stance, load_model
from arsses.view.scene import ROOM, Mount, Node, on_node
from arsses.view.view import View

CROSS_FADE_SECONDS = 0.12


class Actor(NamedTuple):
    node: Node
    model: Model
    mount_from_node: Pose
    stance: Stance


class Staged(NamedTuple):
    view: View
    time: float
    mounts: dict[Mount, Pose]  # world_from_mount, the nodes' own included
    actors: list[Actor]


class _Playing(NamedTuple):
    node: Node
    shown: Stance
    leaving: Stance  # what was shown when the clip last changed
    changed: float


class Stage:
    """Remembers each node's last pose, to fade from it when the clip changes."""

    def __init__(self) -> None:
        self._playing: dict[str, _Playing] = {}

    def set(self, view: View, mounts: Mapping[Mount, Pose], time: float) -> Staged:
        staged = Staged(view, time, {ROOM: Pose(), **mounts}, [])
        playing = {}
        for node in view.nodes:
            if node.mount in staged.mounts:
                x, y, z = (p + v * (time - view.time) for p, v in zip(node.pose.position, node.velocity, strict=True))
                mount_from_node = Pose((x, y, z), node.pose.rotation)
                staged.mounts[on_node(node.id)] = staged.mounts[node.mount] @ mount_from_node
                model = load_model(node.model)
                playing[node.id] = self._play(node, model, time)
                if node.scale > 0 and node.tint[3] > 0:
                    staged.actors.append(Actor(node, model, mount_from_node, playing[node.id].shown))
        self._playing = playing
        return staged

    def _play(self, node: Node, model: Model, time: float) -> _Playing:
        stance = model.stance(node.clip, (time - node.clip_start) * node.clip_speed, node.once)
        last = self._playing.get(node.id)
        if last is None or last.node.model != node.model:
            return _Playing(node, stance, stance, -float("inf"))
        if last.node.clip != node.clip:
            last = last._replace(leaving=last.shown, changed=time)
        share = (time - last.changed) / CROSS_FADE_SECONDS
        shown = last.leaving.towards(stance, share * share * (3 - 2 * share)) if 0 <= share < 1 else stance
        return _Playing(node, shown, last.leaving, last.changed)
