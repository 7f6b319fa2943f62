"""No situation that the commands accept ends in an unexpected error."""

from random import Random

import pytest

from bot.table.dice import fair_dice
from tests.rules.duel.anything import RANGES, STACKS, any_mp, any_side, maybe
from tests.support.effort import THOROUGH

PHASES = ["prep", "first fire", "bounding", "final fire", "advancing"]


def command(name, options):
    given = (f'{option}:"{value}"' for option, value in options.items() if value is not None)
    return f"/duel {name} {' '.join(given)}"


def stated(random, role, units, *, moving, unprefixed):
    names, options = any_side(random, moving=moving)
    who = maybe(random, 0.3, units) or ", ".join(names)
    return {role: who} | {(k if k in unprefixed else f"{role}_{k}"): v for k, v in options.items()}


def any_command(random, units):
    common = {
        "range": random.choice(RANGES),
        "mp": any_mp(random),
        "moving": maybe(random, 0.15, ["true"]),
    }
    turning = ("turn", "pivot", "acquired")
    if random.random() < 0.7:
        attacker = stated(random, "attacker", units, moving=True, unprefixed=())
        defender = stated(random, "defender", units, moving=False, unprefixed=(*turning, "facing"))
        return command(random.choice(["check", "start", "start"]), attacker | defender | common)
    firer = stated(random, "firer", units, moving=False, unprefixed=turning)
    target = stated(random, "target", units, moving=False, unprefixed=("facing",))
    unwanted = dict.fromkeys(f"target_{name}" for name in ("weapon", *turning))
    unwanted["firer_facing"] = None
    return command(
        "shot", firer | target | common | unwanted | {"phase": maybe(random, 0.6, PHASES)}
    )


@pytest.mark.parametrize("seed", range(40 if THOROUGH else 1))
async def test_random_commands_and_presses(club, monkeypatch, seed):
    random = Random(seed)
    monkeypatch.setattr(
        fair_dice,
        "derive",
        lambda *args: tuple(random.choices([1, 1, 1, 2, 2, 3, 4, 5, 6, 6], k=args[3])),
    )
    library = ["M4A1", "Tiger I", "M3A1", "PaK 38", "Firefly", *STACKS[:2]]
    units = [f"Unit {number}" for number in range(len(library))]
    for name, unit in zip(units, library, strict=True):
        await club.say(f'/roster add unit:"{unit}" game:duel name:"{name}"')
    await club.say('/duel load unit:"Unit 6" vehicle:"Unit 2"')

    fought = 0
    for turn in range(120):
        said = await club.say(any_command(random, units))  # The fixture fails on any error.
        while buttons := [label for label in said.buttons if label != "That's wrong"]:
            assert "Not worked out" not in said
            label = random.choice(buttons)
            said = await club.say(f"[{label}]")
            assert said.shown, f"[{label}] changed nothing that a player can see"
            assert not (said.refused and label.endswith(("fires again", "fires back"))), said
        assert not await club.waiting()
        fought += "Situation" in said
        if turn % 20 == 19:
            ending = await club.say("/table next what:turn")
            await club.say(f"[{ending.buttons[0]}]\n/roster list")
    assert fought > 15
