"""The columns of a unit's sheet."""

from bot.rules.firefight.units.special_rules import Rule
from bot.rules.firefight.units.squads import State
from bot.rules.firefight.units.unit_types import Role
from bot.rules.sheet import Column, numbers

GONE_TO_GROUND = "gone to ground"
RULES = tuple(Rule)[: tuple(Rule).index(Rule.WALKER) + 1]
"""Those that change a firefight, which are few enough for a picker."""
_ONE_TO_TEN = numbers(1, 10)

COLUMNS = (
    Column("Model", "The kind of model", "Marine", ("Model name", "Kind")),
    Column(
        "Count",
        "How many at full strength",
        "9",
        ("Number", "Qty", "Quantity", "Models", "Squad size", "Unit size"),
    ),
    Column("BS", "Ballistic Skill", "4", ("Ballistic Skill",), values=numbers(0, 10)),
    Column("T", "Toughness; 4(5) on a bike", "4", ("Toughness",), values=_ONE_TO_TEN),
    Column("W", "Wounds", "1", ("Wounds",), expected=True, values=_ONE_TO_TEN),
    Column(
        "I",
        "Initiative; blank for a vehicle, unless it walks",
        "4",
        ("Initiative", "Init"),
        values=_ONE_TO_TEN,
    ),
    Column("Ld", "Leadership", "8", ("Leadership",), values=(*_ONE_TO_TEN, "n/a")),
    Column(
        "Sv",
        "Armour save, then any invulnerable save: 2+/5++",
        "3+",
        ("Save", "Saves"),
        expected=True,
        values=(*numbers(2, 6, "{}+"), "none"),
    ),
    Column("Armour", "A vehicle's front, side and rear", "11/11/10", ("Armor", "AV")),
    Column(
        "Weapons",
        "Names or profiles, by semicolons",
        'Bolt pistol; Shoota (18" S4 AP6 Assault 2)',
        ("Weapon", "Guns", "Armament", "Wargear"),
    ),
    Column(
        "Rules",
        "Special rules and unit type, by commas",
        "Fearless",
        ("Special rules",),
        values=RULES,
        several=True,
    ),
    Column("Inv", "Invulnerable save, if Sv does not give it", "5+", ("Invulnerable", "Invuln")),
    Column("Base", "Diameter, or a hull's width and length, in mm", "25", ("Base size", "Hull")),
    Column("Lost", "How many are casualties, or which: #2 #5", "3", ("Casualties", "Dead")),
    Column("Damage", "Wounds, vehicle damage and spent weapons", "#1 1 wound"),
    Column(
        "State",
        "Engaged, gone to ground, falling back and so on",
        "engaged",
        ("States",),
        values=(*State, GONE_TO_GROUND),
        several=True,
    ),
    Column("Transport", "The vehicle that the unit is aboard", "Rhino", link="transport"),
    Column("Positions", "Each model's x, y and bearing on the map", "(10, 12); (11.5, 12, 90)"),
    Column("Consolidate", "Inches that each model may still consolidate", "#1 4; #2 4"),
    Column("Blocked", "Units on the map that it cannot see, by semicolons", "Shoota Boyz"),
    Column("WS", "Weapon Skill", "4", ("Weapon Skill",), values=numbers(0, 10)),
    Column("S", "Strength, without its weapons", "4", ("Strength", "Str"), values=_ONE_TO_TEN),
    Column("A", "Attacks, without its weapons", "1", ("Attacks",), values=numbers(0, 10)),
    Column("Role", "Troops hold objectives", "Troops", ("Battlefield role",), values=tuple(Role)),
    Column("Capacity", "The models that a vehicle carries", "10", ("Transport capacity",)),
    Column("Fire points", "How many of its passengers may fire", "2"),
    Column("Joined", "The unit that a character is with", "Sluggas", link="joined"),
    Column("Powers", "Powers, orders and tokens that are on the unit, by commas", "Fortune"),
)
