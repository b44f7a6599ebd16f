"""Joins what the camera saw to what the players' devices report."""

from collections.abc import Mapping

from msgspec import structs

from arsses.geometry.pose import Pose
from arsses.signals.inputs import Inputs, Located, PlayerInput, Seat
from arsses.signals.tracking import Tracking
from arsses.view.scene import Mount, on_card, on_head, on_wand
from arsses.world.cards import Cards
from arsses.world.sighting import bibs_among, under_sight

CAMERA_SEAT: Seat = 0  # whose head the camera is


class World:
    def __init__(self) -> None:
        self._cards = Cards()

    def fuse(self, tracking: Tracking, players: Mapping[Seat, PlayerInput]) -> Inputs:
        """The rules' input for one frame, on the frame's clock."""
        pose = tracking.world_from_camera
        head = None if pose is None else Located(pose, tracking.frame.time)
        sighted = under_sight(tracking.camera, bibs_among(tracking.markers))
        viewer = structs.replace(players.get(CAMERA_SEAT, PlayerInput()), head=head, sighted=sighted)
        return Inputs({**players, CAMERA_SEAT: viewer}, self._cards.see(tracking))


def mounts_of(inputs: Inputs) -> dict[Mount, Pose]:
    """`world_from_mount` of every card, head and wand whose place is known."""
    places: dict[Mount, Located | None] = {on_card(text): card.place for text, card in inputs.cards.items()}
    for seat, player in inputs.players.items():
        places[on_head(seat)], places[on_wand(seat)] = player.head, player.wand
    return {mount: place.pose for mount, place in places.items() if place}
