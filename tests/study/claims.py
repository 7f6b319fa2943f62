"""The experiments of the manual's playtest page. Each gives a table's rows, the heading first."""

from itertools import combinations

from bot.rules.firefight.playtest.comparison import COMPARABLE, ways
from bot.rules.firefight.playtest.tally import BEYOND_CHANCE, Figure
from cogs.firefight.battle.playtest import written
from tests.study.games import Setup, each_game, played, total

GAMES, GAMES_A_PAIR, GAMES_A_RULING = 400, 100, 200
CLOSE, HOLD = ("close in", "stand"), ("hold at 12", "stand")
TROOPS = (
    "Tactical Squad",
    "Guardsmen",
    "Shoota Boyz",
    "Guardians",
    "Kabalite Warriors",
    "Termagants",
    "Necron Warriors",
    "Fire Warriors",
)
HEAVY = [
    Setup("Guardsmen", "Lootas", tactics=CLOSE),
    Setup("Necron Warriors", "Devastators", tactics=CLOSE),
    Setup("Guardsmen", "Heavy Weapon Squad", tactics=CLOSE),
    Setup("Kabalite Warriors", "Leman Russ", tactics=CLOSE),
    Setup("Guardsmen", "Guardsmen", tactics=CLOSE),
]
VEHICLES = [
    Setup("Veterans", name, tactics=CLOSE)
    for name in ("Leman Russ", "Chimera", "Dreadnought", "Land Raider Crusader", "Hellhound")
]
CHARGES = [
    Setup(*names, distance=11, cover=4, tactics=("charge", "stand"))
    for names in (
        ("Sluggas", "Tactical Squad"),
        ("Howling Banshees", "Necron Warriors"),
        ("Hormagaunts", "Guardsmen"),
        ("Genestealers", "Fire Warriors + Fire Warriors"),
    )
]
SHOOTERS = [
    Setup("Guardians", "Guardsmen"),
    Setup("Guardsmen", "Guardians"),
    Setup("Necron Warriors", "Tactical Squad"),
    Setup("Tactical Squad", "Necron Warriors"),
]
HOLDERS = [
    Setup(*names, distance=18, cover=4, tactics=CLOSE)
    for names in (
        ("Tactical Squad", "Guardsmen"),
        ("Termagants", "Fire Warriors"),
        ("Guardsmen", "Guardians"),
        ("Tactical Squad", "Necron Warriors"),
    )
]
ASSAULTS = [
    Setup(first, f"{second} + {second}", distance=18, tactics=("charge", "stand"))
    for first, second in (
        ("Assault Squad", "Guardians"),
        ("Howling Banshees", "Guardsmen"),
        ("Genestealers", "Fire Warriors"),
    )
]
FOR_RULINGS = [
    Setup("Guardsmen", "Fire Warriors", tactics=CLOSE),
    Setup("Veterans", "Hellhound", tactics=CLOSE),
    Setup("Sluggas", "Guardians", tactics=("charge", "close in")),
]


def name(setup):
    one, *more = setup.second.split(" + ")
    return f"{setup.first} against {'two of ' if more else ''}{one}"


def figure(setup, measure="wins", side=0):
    return total(each_game(setup, GAMES, measure, side))


def change(one, other, *, chance=True):
    text = " → ".join(written(each, chance=chance) for each in (one, other))
    return f"**{text}**" if one.differs_from(other) else text


def each_way(setup, measure="wins", side=0, *, chance=True):
    return change(*(figure(way, measure, side) for way in (setup.plain, setup)), chance=chance)


def heavy_weapons():
    yield "Encounter", "Attacker wins", "Its models lost"
    for setup in HEAVY:
        yield name(setup), each_way(setup), each_way(setup, "loses", chance=False)


def vehicles():
    yield "Veterans against", "Vehicle destroyed", "Veterans lost"
    for setup in (*VEHICLES, VEHICLES[-1].under(heavy_templates=True)):
        label = setup.second + (", with `heavy templates`" if setup.settings else "")
        yield label, each_way(setup, "loses", 1), each_way(setup, "loses", chance=False)


def failed_charges():
    yield "Encounter", "Failed charges", "Wounds each", "Driven back", "Charger wins the game"
    for setup in CHARGES:
        repulses = [each for game in played(setup, GAMES) for each in game.repulses]
        wounds, lost = (total(map(Figure.of, column)) for column in zip(*repulses, strict=True))
        figures = written(wounds, chance=False), written(lost, chance=True)
        yield name(setup), str(len(repulses)), *figures, each_way(setup)


def holding_or_closing():
    yield "Attacker wins: hold → close in", "Without firefights", "With"
    for setup in SHOOTERS:
        ways = (
            [way._replace(tactics=each) for each in (HOLD, CLOSE)] for way in (setup.plain, setup)
        )
        yield name(setup), *(change(*map(figure, pair)) for pair in ways)


def objectives():
    yield "Encounter", "Defender holds it", "Attacker holds it"
    for setup in HOLDERS:
        yield name(setup), each_way(setup, "holds", 1), each_way(setup, "holds")


def consolidation():
    yield "Charger wins", "5th edition → with firefights", "→ and consolidation"
    for setup in ASSAULTS:
        without = setup.under(consolidate_after_assault=False)
        yield name(setup), each_way(without), change(figure(without), figure(setup))


def standings():
    """Each army's wins against the other seven, without firefights and with."""
    games = {army: ([], []) for army in TROOPS}
    for pair in combinations(TROOPS, 2):
        setup = Setup(*pair, distance=18, tactics=("close in", "close in"))
        for side, army in enumerate(pair):
            for own, way in zip(games[army], (setup.plain, setup), strict=True):
                own += each_game(way, GAMES_A_PAIR, "wins", side)
    totals = {army: [total(own) for own in both] for army, both in games.items()}
    return dict(sorted(totals.items(), key=lambda each: each[1][0].value - each[1][1].value))


def armies():
    yield "Squad", "Wins"
    for army, figures in standings().items():
        yield army, change(*figures)


def shifts():
    """For each setting, the most that it moves an attacker's wins, and in which encounter."""
    largest = {}
    for label, field in COMPARABLE.items():
        found = []
        for setup in FOR_RULINGS:
            usual = getattr(setup.encounter().settings, field)
            values = (
                getattr(w.encounter.settings, field) for w in ways(setup.encounter(), label)[1:]
            )
            other = setup.under(**{field: next(value for value in values if value != usual)})
            pairs = zip(*(each_game(way, GAMES_A_RULING) for way in (setup, other)), strict=True)
            found.append((total(Figure.of(now.top - was.top) for was, now in pairs), setup))
        largest[label] = max(found, key=lambda each: abs(each[0].value))
    return dict(sorted(largest.items(), key=lambda each: -abs(each[1][0].value)))


def rulings():
    yield "Setting, changed from its default", "Attacker's wins, in points", "Most in"
    slight = []
    for label, (shift, setup) in shifts().items():
        if abs(shift.value) > BEYOND_CHANCE * shift.error:
            yield f"`{label}`", f"{100 * shift.value:+.0f}±{100 * shift.interval:.0f}", name(setup)
        else:
            slight.append(f"`{label}`")
    yield ", ".join(slight), "within chance", ""


TABLES = (
    heavy_weapons,
    vehicles,
    failed_charges,
    holding_or_closing,
    objectives,
    consolidation,
    armies,
    rulings,
)
