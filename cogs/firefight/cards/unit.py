"""A unit's card, and its line in a list."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.rules.firefight.board.placing import consolidation
from bot.rules.firefight.declarations.words import write_numbers
from bot.rules.firefight.measures import write_inches
from bot.rules.firefight.sheet.rows import GONE_TO_GROUND, write_saves, write_toughness
from bot.rules.firefight.units.army_rules.codex import UNIVERSAL, ArmyRule, army_rule, unknown_rules
from bot.rules.firefight.units.army_rules.powers import rules_from
from bot.rules.firefight.units.squads import Kind, Member, Squad, State
from bot.rules.firefight.units.weapons import HANDY, Type, Weapon
from bot.rules.names import listed
from bot.table.card import Card, lines
from bot.table.table import Table
from cogs.firefight.wording import strength, whereabouts


def models(members: Iterable[Member]) -> str:
    """`3 Boy, 1 Nob`."""
    kinds = Counter(member.kind.name for member in sorted(members, key=lambda m: m.number))
    return ", ".join(f"{count} {name}" for name, count in kinds.items())


def _harm(member: Member) -> list[str]:
    _, kind, figure = member
    ailments = (
        (figure.shaken, "shaken"),
        (figure.stunned, "stunned"),
        (figure.immobilised, "immobilised"),
        (figure.pierced, "shielding down"),
    )
    words = [word for has, word in ailments if has]
    if figure.wounds_lost:
        words.append(f"{kind.wounds - figure.wounds_lost} of {kind.wounds} wounds left")
    gone = [kind.weapons[index] for index in figure.destroyed]
    words += [f"{weapon.name} destroyed" for weapon in gone if not weapon.alternative]
    return words + [f"{kind.weapons[index].name} spent" for index in figure.spent]


def damage(unit: Squad) -> list[str]:
    """A phrase for each model that is the worse for wear."""
    return [
        (f"{m.kind.name} #{m.number}: " if unit.model_count > 1 else "") + ", ".join(words)
        for m in unit.survivors()
        if (words := _harm(m))
    ]


def states(table: Table, unit: Squad) -> list[str]:
    names = {State.FOUGHT: "has fought this phase", State.SMOKE: "under smoke"}
    words = [names.get(state, state.value) for state in unit.states if state is not State.EMBARKED]
    if unit.is_embarked:
        transport = table.roster.linked(unit.transport)
        words.insert(0, f"embarked in {transport.name}" if transport else "embarked")
    if host := unit.joined and table.roster.linked(unit.joined):
        words.append(f"with {host.name}")
    if unit.gone_to_ground:
        words.append(GONE_TO_GROUND)
    words += [name if n == 1 else f"{name} ×{n}" for name, n in Counter(unit.powers).items()]
    if inches := consolidation(unit):
        words.append(f"may consolidate {write_inches(inches)}")
    return words


def line(table: Table, unit: Squad) -> str:
    parts = [strength(unit), *damage(unit), *states(table, unit), whereabouts(unit)]
    return " · ".join(filter(None, parts))


def ignored(unit: Squad) -> str:
    if not unit.ignored:
        return ""
    return f"Ignored, as Umpire does not know them: {', '.join(unit.ignored)}"


def stats(kind: Kind, armour: str = "Armour ") -> str:
    """In a codex's order, without those that it does not have."""
    values: dict[str, object] = {"WS": kind.ws, "BS": kind.bs, "S": kind.strength}
    if kind.armour:
        values[armour] = "/".join(map(str, kind.armour))
    else:
        values |= {"T": write_toughness(kind), "W": kind.wounds}
    values |= {"I": kind.initiative, "A": kind.attacks}
    values |= {"Ld": None if kind.armour else kind.leadership or "-"}
    values |= {"Sv": write_saves(kind) or None}
    return " ".join(f"{name}{value}" for name, value in values.items() if value is not None)


def _in_melee(kind: Kind) -> str:
    def named(weapon: Weapon) -> str:
        return weapon.name + ("" if weapon.profile == Type.MELEE else f" ({weapon.profile})")

    counts = Counter(named(weapon) for weapon in kind.weapons if weapon.type is Type.MELEE)
    return ", ".join(name if n == 1 else f"{n}x {name}" for name, n in counts.items())


def _rules(kind: Kind) -> str:
    known = (entry for entry in kind.rules if not unknown_rules([entry]))
    return ", ".join(dict.fromkeys(rule.name if (rule := army_rule(e)) else e for e in known))


def _own_rules(unit: Squad, more: Iterable[str] = ()) -> list[ArmyRule]:
    """Other than the main rulebook's."""
    entries = [*(rule for kind in unit.kinds for rule in kind.rules), *more]
    rules = [*filter(None, map(army_rule, entries)), *rules_from(unit.powers)]
    return list(dict.fromkeys(rule for rule in rules if rule.name not in UNIVERSAL))


def army_rules(unit: Squad) -> list[str]:
    return list(dict.fromkeys(rule.name for rule in _own_rules(unit) if rule.effects))


def _army_rules(unit: Squad) -> Iterator[str]:
    traits = [trait for kind in unit.kinds for weapon in kind.weapons for trait in weapon.traits]
    return (f"{rule.name}: {rule.words}" for rule in _own_rules(unit, traits))


def _place(unit: Squad) -> Iterator[str]:
    yield unit.role or ""
    if unit.capacity:
        yield f"carries {unit.capacity}"
        if unit.fire_points is not None:
            yield f"{'all' if unit.fire_points >= unit.capacity else unit.fire_points} may fire"


def _weapon(weapon: Weapon) -> str:
    barred = "" if weapon.type in HANDY else " (not in a firefight)"
    return f"{'or ' if weapon.alternative else ''}{weapon.name}: {weapon.profile}{barred}"


def card(table: Table, unit: Squad) -> Card:
    parts = [strength(unit), *_place(unit), *states(table, unit), whereabouts(unit)]
    summary = " · ".join(filter(None, parts))
    blocked = f"No line of sight to {listed(unit.blocked)}" if unit.blocked else ""
    shown = Card(title=unit.name, text=lines(summary, damage(unit), blocked, ignored(unit)))
    for kind in unit.kinds:
        numbers = write_numbers([m.number for m in unit.survivors() if m.kind is kind])
        guns = (weapon for weapon in kind.weapons if weapon.type is not Type.MELEE)
        shown = shown.plus(
            f"{kind.standing} {kind.name} ({numbers or 'all lost'})",
            lines(stats(kind), map(_weapon, guns), _in_melee(kind), _rules(kind)),
        )
    return shown.plus("Army rules", lines(_army_rules(unit)))
