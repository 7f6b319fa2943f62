"""Every procedure gets to its end between two players who type their dice, one roll at a time."""

import re

import pytest

FORCES = """
axis: /table set setting:dice value:typed
axis: /table set setting:elr value:3
axis: /roster add unit:4-6-7, 4-6-7 broken, PSK, 8-1 name:Gren
axis: /roster add unit:PaK 40 game:duel name:PaK
allies: /roster add unit:7-4-7, 3-4-6, FT, DC, 60mm mortar, 9-1 name:Able
allies: /roster add unit:M4A1 name:Sherman
"""
FIGHTS = [
    "allies: /duel melee attacker:Able defender:Gren defender_also:woods",
    "axis: /duel melee attacker:Gren defender:Sherman defender_also:woods",
    "allies: /duel overrun vehicle:Sherman target:Gren, PaK target_also:concealed",
    "allies: /duel shot firer:Sherman firer_also:WP target:Gren; PaK range:3",
    "allies: /duel shot firer:Able firer_weapon:mortar target:Gren; PaK range:4",
    "allies: /duel shot firer:Able firer_weapon:FT target:Gren; PaK range:1",
    "allies: /duel shot firer:Able firer_also:thrown target:Gren range:1",
    "allies: /duel start attacker:Sherman defender:Gren defender_weapon:PF range:1",
    "allies: /duel smoke unit:Able using:WP grenades target:Gren",
    "axis: /duel rally",
    "axis: /duel morale unit:Gren check:Sniper",
]


@pytest.mark.parametrize("face", [1, 3])
@pytest.mark.parametrize("fight", FIGHTS)
async def test_it_ends(club, fight, face):
    said = await club.say(FORCES + fight)
    for _ in range(40):
        assert not said.refused, said
        table = await club.table()
        if not (records := table.procedures.all()):
            return
        pending = table.procedures.look(records[0]).pending[0]
        question, answer = pending.question, pending.question.options[0].label
        if pending.sides:
            answer = re.sub("[0-9]", str(face), question.free_text.example)
        player = table.players[pending.seat].name
        said = await club.say(f"{player}: /table answer choice:{answer}")
    pytest.fail(f"It never ends: {said}")


SHOT = '/duel shot firer:"Panther G" target:M4A1 range:6 dice:"{}"'


async def test_a_label_keeps_a_roll_from_another_use_and_a_dust_die_is_reported(club):
    said = await club.say(SHOT.format("*** (Rally DR) 1,2 *** *** (TH DR) 6,5 ***"))
    assert said.refused
    assert "The next roll is To Hit, but 1,2 is labelled Rally" in said
    said = await club.say(SHOT.format("*** (TH DR) 4,2,5 *** - total with Light Dust: 8 TK 3,3"))
    assert "Typed but not applied: the Light Dust dr of 5" in said.shown
    rolls = [(roll.name, roll.faces) for roll in await club.rolls()]
    assert rolls[:2] == [("To Hit", (4, 2)), ("To Kill", (3, 3))]
