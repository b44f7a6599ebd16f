"""The pure rules, from written positions, and their invariants over random games."""

import pytest

from arsses.engine.dice import Dice
from arsses.titles.monster_cards import computer
from arsses.titles.monster_cards.cards import Creature, Spell
from arsses.titles.monster_cards.choices import moves_by_path, offers, path_of
from arsses.titles.monster_cards.deck_file import cards_of, decks_of
from arsses.titles.monster_cards.duel import NONE, SLOTS, Duel, Move, Side, Unit, cards_of_side
from arsses.titles.monster_cards.grid import CELLS, NOWHERE, name_of
from arsses.titles.monster_cards.moves import END, PASS, legal_moves
from arsses.titles.monster_cards.resolve import play
from arsses.titles.monster_cards.wording import move_words

CELL = {name_of(cell): cell for cell in CELLS}
CARDS = cards_of(())


class Position:
    """The first side's third turn, with 10 Energy each, Heroes on D1 and D9, and empty hands."""

    def __init__(self):
        self.duel = Duel((), (Side([NONE] * 10, []), Side([NONE] * 10, [])), side=0, turn=3)
        self.heroes = [Unit(side * SLOTS, NONE, CELL[at], 50, 20, 0, 5) for side, at in enumerate(("D1", "D9"))]
        self.duel.units = {hero.id: hero for hero in self.heroes}
        self.sides = self.duel.sides

    def spare(self, name):
        held = [card for side in self.sides for card in side.hand]
        return next(n for n, c in enumerate(CARDS) if c.name == name and not self.duel.is_played(n) and n not in held)

    def hold(self, name):
        card = self.spare(name)
        self.sides[card // 30].hand.append(card)
        return card

    def put(self, name, at, **changed):
        card = self.spare(name)
        number = next(n for n in range(card // 30 * SLOTS, 12) if n not in self.duel.units)
        stats = {stat: getattr(CARDS[card], stat) for stat in ("hp", "atk", "df", "mv")} | changed
        self.duel.units[number] = Unit(number, card, CELL[at], **stats)
        return self.duel.units[number]

    def moves(self, kind, by=None, at=None, **fields):
        fields |= {"kind": kind} | ({"unit": by.id} if by else {}) | ({"cell": CELL[at]} if at else {})
        return [m for m in legal_moves(self.duel) if all(getattr(m, name) == value for name, value in fields.items())]

    def cells(self, kind, by=None, **fields):
        return {name_of(move.cell) for move in self.moves(kind, by, **fields)}

    def declare(self, *what, **fields):
        play(self.duel, self.moves(*what, **fields)[0])

    def do(self, *what, **fields):
        """Make the move, and let every window pass."""
        self.declare(*what, **fields)
        while self.duel.window:
            play(self.duel, PASS)


@pytest.fixture
def p():
    return Position()


def test_heroes_start_on_starting_points_and_neither_first_turn_draws_or_gains():
    duel = Duel.dealt(Dice.seeded(1))
    for _ in range(2):
        moves = legal_moves(duel)
        assert {name_of(move.cell) for move in moves} == ({"C9", "D9", "E9"} if duel.side else {"C1", "D1", "E1"})
        play(duel, moves[0])
    assert [(hero.hp, hero.atk, hero.df, hero.mv) for hero in duel.units.values()] == [(50, 20, 0, 5)] * 2
    supplies = []
    for _ in range(3):
        side = duel.sides[duel.side]
        supplies.append((side.energy, len(side.hand), len(side.deck)))
        play(duel, END)
        play(duel, PASS)
    assert supplies == [(10, 5, 25), (10, 5, 25), (15, 6, 24)]


def test_chance_decides_who_begins():
    assert {Duel.dealt(Dice.seeded(seed)).side for seed in range(10)} == {0, 1}


def test_a_draw_costs_five_and_an_empty_deck_costs_the_hero_five_a_turn(p):
    p.do("draw")
    assert (p.sides[0].energy, len(p.sides[0].hand)) == (5, 1)
    p.sides[1].deck, p.sides[1].energy = [], 18
    p.do("end")
    assert (p.heroes[1].hp, p.sides[1].energy, p.moves("draw")) == (45, 20, [])


def test_a_summon_lands_beside_the_hero_for_its_cost_and_five_creatures_fill_the_zones(p):
    p.hold("Berserker")
    assert p.cells("summon") == {"C1", "E1", "D2"}
    p.do("summon", at="D2")
    assert (p.sides[0].energy, p.duel.unit_at(CELL["D2"]).hp) == (6, 22)
    for name, at in zip(["Cub Scout", "Frost Raven"] * 2, ("A3", "A4", "A5", "A6"), strict=True):
        p.put(name, at)
    p.hold("Cub Scout")
    assert not p.moves("summon")


def test_special_summons_ask_for_a_tribute_company_or_banished_cards(p):
    ursa, tusker = p.hold("Elder Ursa"), p.hold("Tundra Tusker")
    p.put("Frost Raven", "A5")
    cub = p.put("Cub Scout", "A3")
    assert {move.tribute for move in p.moves("summon", card=ursa)} == {cub.id}
    assert not p.moves("summon", card=tusker, option=1)
    p.put("Berserker", "A4")
    p.do("summon", card=tusker, option=1)
    p.do("summon", card=ursa, tribute=cub.id)
    assert (p.sides[0].energy, p.sides[0].graveyard) == (1, [cub.card])

    p.do("end")
    p.hold("Sand Wyrm")
    p.sides[1].graveyard = [30, 31]
    assert not p.moves("summon")
    p.sides[1].graveyard += [32, 33]
    p.do("summon")
    assert (p.sides[1].graveyard, p.sides[1].banished) == ([30], [31, 32, 33])


def test_a_move_is_orthogonal_steps_round_others_once_a_turn_for_one_energy(p):
    bearer = p.put("Shieldbearer", "A5")
    p.put("Dune Skitter", "A6")
    assert p.cells("move", bearer) == {"A4", "A3", "B5", "C5", "B4", "B6"}
    p.do("move", bearer, "B6")
    assert (p.sides[0].energy, p.moves("move", bearer)) == (9, [])


def test_17_atk_on_14_df_deals_3_and_the_return_attack_is_free_and_halved(p):
    mine, theirs = p.put("Berserker", "D4", atk=17, df=4), p.put("Scarab Keeper", "D5", df=14, atk=11)
    p.do("attack", mine, "D5")
    assert (theirs.hp, mine.hp) == (16 - 3, 22 - 7 // 2)
    assert [side.energy for side in p.sides] == [8, 10]
    assert not p.moves("attack", mine)


def test_damage_is_never_negative_and_a_return_attack_needs_the_range(p):
    raven, scarab = p.put("Frost Raven", "C4"), p.put("Scarab Keeper", "D5", df=30)
    p.do("attack", raven, "D5")
    assert (scarab.hp, raven.hp) == (16, 9)


def test_a_destroyed_creature_goes_to_the_graveyard_and_strikes_no_return(p):
    mine, theirs = p.put("Berserker", "D4"), p.put("Dune Skitter", "D5")
    p.do("attack", mine, "D5")
    assert (p.sides[1].graveyard, p.duel.unit_at(CELL["D5"]), mine.hp) == ([theirs.card], None, 22)


def test_a_matrix_points_at_the_opponent(p):
    cobra = p.put("Spitting Cobra", "D6")
    for name, at in (("Cub Scout", "D3"), ("Cub Scout", "C4"), ("Cub Scout", "D5"), ("Berserker", "D8")):
        p.put(name, at)
    p.do("end")
    assert p.cells("attack", cobra) == {"D3", "C4"}


def test_a_hero_attacks_beside_it_for_three_and_the_last_hp_ends_the_duel(p):
    p.heroes[0].cell, p.heroes[1].hp = CELL["D8"], 20
    p.do("attack", p.heroes[0], "D9")
    assert (p.duel.winner, p.sides[0].energy, legal_moves(p.duel)) == (0, 7, [])


def test_a_skill_costs_its_energy_once_a_turn_and_healing_stops_at_full(p):
    seer, hurt = p.put("Rune Seer", "D3"), p.put("Cub Scout", "D5", hp=10)
    p.put("Berserker", "G8", hp=1)
    assert p.cells("skill", seer) == {"D5"}
    p.do("skill", seer, "D5")
    assert (hurt.hp, p.sides[0].energy, p.moves("skill", seer)) == (14, 9, [])


def test_a_push_stops_at_whatever_is_in_the_way(p):
    tusker, pushed = p.put("Tundra Tusker", "D6"), p.put("Dune Skitter", "D7")
    p.do("skill", tusker, "D7")
    assert name_of(pushed.cell) == "D8"


def test_a_swap_needs_the_hero_within_the_creatures_move(p):
    near, far = p.put("Shieldbearer", "D3"), p.put("Shieldbearer", "G1")
    assert not p.moves("swap", far)
    p.do("swap", near)
    assert (name_of(near.cell), name_of(p.heroes[0].cell), p.sides[0].energy) == ("D1", "D3", 9)
    assert not p.moves("move", near)


def test_support_adds_half_an_atk_to_one_attack_or_to_its_return(p):
    mine, helper = p.put("Cub Scout", "D4"), p.put("Berserker", "C4")
    theirs, their_helper = p.put("Scarab Keeper", "D5"), p.put("Dune Skitter", "E4", atk=11)
    p.put("Cub Scout", "A1")
    p.declare("attack", mine, "D5")
    assert p.moves("support") == [Move("support", helper.id)]
    p.declare("support", helper)
    p.do("support", their_helper)
    assert (theirs.hp, mine.hp, mine.atk) == (16 - (11 + 8 - 9), 14 - (9 + 5 - 4) // 2, 11)
    assert [side.energy for side in p.sides] == [8, 9]


def test_a_sacrifice_lends_the_hero_half_its_atk_and_df_for_one_attack(p):
    mine, offering = p.put("Berserker", "D8"), p.put("Scarab Keeper", "A9")
    p.declare("attack", mine, "D9")
    p.do("sacrifice", offering)
    assert (p.heroes[1].hp, mine.hp) == (50 - (17 - 4), 22 - (20 + 4 - 5) // 2)
    assert (p.heroes[1].df, p.sides[1].energy, p.sides[1].graveyard) == (0, 9, [offering.card])


def test_an_action_spell_keeps_to_the_heros_matrix_and_a_sacrifice_softens_it(p):
    p.hold("Avalanche")
    assert not p.moves("spell")
    p.heroes[0].cell = CELL["D6"]
    inside, outside = p.put("Scarab Keeper", "B8"), p.put("Scarab Keeper", "A8")
    p.declare("spell")
    p.do("sacrifice", outside)
    assert (inside.hp, p.heroes[1].hp) == (6, 44)


def test_a_spell_may_use_both_effects_in_a_turn_unless_one_is_only_this_one(p):
    cub, horn, mead = p.put("Cub Scout", "G7"), p.hold("War Horn"), p.hold("Honey Mead")
    p.do("spell", card=horn, option=0)
    p.do("spell", card=horn, option=1)
    p.do("spell", card=mead, option=1)
    assert (cub.atk, cub.mv, p.sides[0].energy, p.moves("spell")) == (14, 5, 10, [])
    assert p.sides[0].graveyard == [horn, mead]


def test_a_quick_spell_works_in_the_opponents_turn_and_can_forestall_an_attack(p):
    mine, theirs = p.put("Cub Scout", "D4", hp=4), p.put("Scarab Keeper", "D5")
    p.hold("Venom Dart")
    p.hold("Brood Call")
    p.declare("attack", mine, "D5")
    assert {CARDS[move.card].name for move in p.moves("spell")} == {"Venom Dart"}
    p.do("spell", at="D4", option=0)
    assert (p.sides[0].graveyard, theirs.hp) == ([mine.card], 16)


def test_a_chain_answers_only_its_own_action(p):
    mine, theirs = p.put("Berserker", "D4"), p.put("Dune Skitter", "D5")
    mirage, ambush = p.hold("Mirage"), p.hold("Ambush")
    p.hold("Cub Scout")
    p.declare("summon", at="D2")
    assert [move.card for move in p.moves("spell")] == [ambush]
    p.do("spell")
    assert p.duel.unit_at(CELL["D2"]).hp == 7
    p.declare("attack", mine, "D5")
    p.do("spell", card=mirage)
    assert (theirs.hp, p.sides[0].energy, mine.attacked) == (8, 6, True)


def test_a_shield_lasts_for_one_attack_and_silence_cancels_a_spell(p):
    cub, skitter = p.put("Cub Scout", "D4"), p.put("Dune Skitter", "D5", atk=16)
    for name in ("Shield Wall", "Rune of Silence", "Lost to the Sands"):
        p.hold(name)
    assert not p.moves("spell")
    p.do("end")
    p.declare("attack", skitter, "D4")
    p.do("spell")
    p.declare("spell", at="D4")
    p.do("spell")
    assert (cub.hp, cub.df, p.duel.unit_at(CELL["D4"])) == (12, 4, cub)


def test_a_banished_creature_skips_the_graveyard_and_heroes_and_high_levels_are_safe(p):
    cub = p.put("Cub Scout", "D4")
    p.put("Elder Ursa", "A4")
    p.hold("Lost to the Sands")
    p.do("end")
    assert p.cells("spell") == {"D4"}
    p.do("spell")
    assert (p.sides[0].banished, p.sides[0].graveyard) == ([cub.card], [])


def test_walls_block_moves_until_attacks_break_them(p):
    p.hold("Ice Rampart")
    wasp = p.put("Scarab Keeper", "D4", atk=14)
    p.do("spell")
    assert {name_of(cell) for cell in p.duel.walls} == {"C3", "D3", "E3"}
    p.do("end")
    assert not p.cells("move", wasp) & {"D3", "D2"}
    p.do("attack", wasp, "D3")
    assert p.duel.walls[CELL["D3"]].hp == 6
    p.do("end")
    p.do("end")
    p.do("attack", wasp, "D3")
    assert "D2" in p.cells("move", wasp)


def test_zones_act_on_entering_or_each_turn_and_then_fade(p):
    cub, bystander = p.put("Cub Scout", "D2"), p.put("Cub Scout", "D5")
    p.hold("Hearth Circle")
    p.hold("Quicksand")
    p.do("spell")
    p.do("end")
    p.do("spell")
    p.do("end")
    p.do("move", bystander, "D7")
    assert (cub.atk, bystander.atk, bystander.hp) == (13, 11, 8)
    for _ in range(8):
        p.do("end")
    assert (cub.atk, bystander.hp, p.duel.zones) == (17, 8, [])


def test_the_starter_decks_use_every_mechanic_and_each_card_has_its_own_model():
    assert all(len(deck.cards) == 30 and len(set(deck.cards)) >= 15 for deck in decks_of(()))
    creatures = {card for card in CARDS if isinstance(card, Creature)}
    effects = [effect for card in CARDS if isinstance(card, Spell) for effect in card.effect]
    assert {creature.summon.request for creature in creatures if creature.summon} == {"tribute", "banish", "company"}
    assert len({card.model for card in CARDS}) == len({card.name for card in CARDS})
    assert {effect.use for effect in effects} == {"everywhere", "only", "quick", "chain", "action"}
    assert len({effect.do for effect in effects} | {each.skill.do for each in creatures if each.skill}) == 12


@pytest.mark.parametrize("seed", range(25))
def test_random_legal_games_keep_the_invariants_and_end(seed):
    dice = Dice.seeded(seed)
    duel = Duel.dealt(dice)
    while moves := legal_moves(duel):
        kind = dice.choice(sorted({move.kind for move in moves} - {"discard"}))
        move = dice.choice([move for move in moves if move.kind == kind])
        path = path_of(duel, move)
        assert path[-1] in [offer.step for offer in offers(moves_by_path(duel, path[:-1]), len(path) - 1) if offer.kind]
        assert move_words(duel, move) or move == PASS
        before, untouched = duel, duel.copy()
        duel = duel.copy()
        play(duel, move)
        assert before == untouched

        taken = [unit.cell for unit in duel.units.values()] + list(duel.walls)
        assert len(taken) == len(set(taken)) and NOWHERE not in taken and set(taken) <= set(CELLS)
        for number, side in enumerate(duel.sides):
            fielded = [unit.card for unit in duel.army(number) if not unit.is_hero]
            assert sorted(side.deck + side.hand + fielded + side.graveyard + side.banished) == [*cards_of_side(number)]
            assert 0 <= side.energy <= 20 and len(fielded) <= 5
        for unit in duel.units.values():
            assert 0 < unit.hp <= duel.creature(unit).hp or (unit.is_hero and duel.winner is not None)
        assert duel.turn < 200
    assert duel.hero(1 - duel.winner).hp == 0


def test_the_computer_is_asked_the_same_whatever_is_hidden_from_it():
    duel = Duel.dealt(Dice.seeded(4))
    other = duel.copy()
    rival, own = other.sides[1 - duel.actor], other.sides[duel.actor]
    rival.hand, rival.deck[:5] = rival.deck[:5], rival.hand
    own.deck.reverse()
    assert other != duel
    assert computer.question(other) == computer.question(duel)


def test_the_computer_finishes_a_hero_and_sacrifices_to_save_its_own(p):
    p.heroes[1].hp = 15
    p.put("Berserker", "D6")
    p.put("Scarab Keeper", "A9")
    kinds = []
    while len(kinds) < 3:
        kinds.append((move := computer.choose(p.duel)).kind)
        play(p.duel, move)
    assert kinds == ["move", "attack", "sacrifice"]
