"""Health, score, and the one thing to do next."""

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD, GREY
from arsses.titles.cardfighter.battle import Battle
from arsses.titles.cardfighter.scene import MINT, RED
from arsses.view.hud import Meter, Panel, Text
from arsses.view.scene import WHITE, Colour

START = "Tap or press SPACE to fight"


def panels(battle: Battle, viewer: Viewer) -> tuple[Panel, ...]:
    shown = [_health(battle), _score(battle)] if battle.begun else []
    if banner := _banner(battle, viewer):
        shown.append(Panel("top", banner))
    if prompt := _prompt(battle, viewer):
        shown.append(Panel("bottom", (Text(prompt[0], 0.06, prompt[1]),)))
    return tuple(shown)


def _health(battle: Battle) -> Panel:
    waves = battle.mode.waves
    share = battle.health / battle.mode.health
    health = Meter(share, f"Health {battle.health}", MINT if share > 0.34 else RED, 0.3)
    if not battle.wave.boss:
        return Panel("top-left", (health, Text(f"Wave {battle.wave_index + 1} of {len(waves)}", 0.035, GREY)))
    seals_left = len(waves) - battle.wave_index - any(foe.stance == "sealed" for foe in battle.foes.values())
    boss = Meter(seals_left / sum(bool(wave.boss) for wave in waves), battle.wave.name, RED, 0.3)
    return Panel("top-left", (health, boss))


def _score(battle: Battle) -> Panel:
    combo = (Text(f"Combo {battle.combo}  x{battle.multiplier}", 0.038, GOLD),) if battle.combo > 1 else ()
    return Panel("top-right", (Text(f"{battle.score:,}", 0.06), *combo))


def _banner(battle: Battle, viewer: Viewer) -> tuple[Text, ...]:
    if not battle.begun:
        return (Text("CARDFIGHTER", 0.085, GOLD),)
    if viewer.phase == "herald":
        return Text(battle.wave.name, 0.085, RED if battle.wave.boss else GOLD), Text(battle.wave.motto)
    if viewer.phase == "respite":
        return (Text("Flawless!", 0.085, GOLD) if battle.flawless else Text("Cleared", 0.085, MINT),)
    return ()


def _prompt(battle: Battle, viewer: Viewer) -> tuple[str, Colour] | None:
    if viewer.phase == "muster":
        if not battle.cards:
            return "Lay your cards in view", WHITE
        if face_down := battle.cards_to_turn_up():
            return "Turn the marked cards face up" if face_down[1:] else "Turn the marked card face up", GOLD
        return None if battle.begun else (START, GOLD)
    if viewer.phase != "fight":
        return None
    if battle.upset_cards():
        return "Turn it back! Stun it first", RED
    if battle.attack:
        teaching = battle.wave_index == 0 or battle.wave.boss or battle.combo == 0
        return (battle.foes[battle.attack.card].fighter.hint, WHITE) if teaching else None
    if battle.present("stunned"):
        return "Stunned! Flip its card", MINT
    waiting = battle.next_attacker()
    return ("Keep the cards in view", WHITE) if waiting and not battle.in_sight(waiting, viewer.time) else None
