"""Every cell of the 5th edition charts. Correct these tables from the rules, never the code."""

from itertools import product

from bot.rules.firefight import charts
from bot.rules.firefight.charts import Damage
from bot.rules.firefight.declarations.words import parse_save
from bot.rules.firefight.hits import attacks, vehicle_damage
from bot.rules.firefight.hits.vehicle_damage import Chassis
from bot.rules.firefight.library import LIBRARY
from bot.rules.firefight.sheet.weapons.armoury import ARMOURY
from bot.rules.firefight.sheet.weapons.profiles import parse_profile
from bot.rules.firefight.shooting import notes, wrecks
from tests.rules.firefight.armies import Fought, facing_off, unit


def chart(text):
    """{row: {column: cell}}"""
    (_, *columns), *rows = ([c.strip() for c in row.split("|")] for row in text.strip().split("\n"))
    return {name: dict(zip(columns, cells, strict=True)) for name, *cells in rows}


TO_HIT = chart("""
BS     | 1 | 2  | 3  | 4  | 5  | 6  | 7  | 8  | 9  | 10
first  | 6 | 5+ | 4+ | 3+ | 2+ | 2+ | 2+ | 2+ | 2+ | 2+
second | - | -  | -  | -  | -  | 6  | 5+ | 4+ | 3+ | 2+
""")

TO_WOUND = chart("""
S minus T | +2 or more | +1 | 0  | -1 | -2 | -3 | -4 or less
to wound  | 2+         | 3+ | 4+ | 5+ | 6  | 6  | impossible
""")

COVER = chart("""
Save | Terrain
6+   | wire
5+   | grass, crops, bushes, hedges, fences
4+   | units, woods, ruins, walls, craters, trenches, sandbags, wrecks, hills
3+   | fortifications
""")

BETTER_COVER = chart("""
Cover | plain | gone to ground | Stealth | both
none  | -     | 6+             | -       | 5+
6+    | 6+    | 5+             | 5+      | 4+
5+    | 5+    | 4+             | 4+      | 3+
4+    | 4+    | 3+             | 3+      | 2+
3+    | 3+    | 2+             | 2+      | 2+
2+    | 2+    | 2+             | 2+      | 2+
""")

DAMAGE = chart("""
Total     | Result
1 or less | shaken
2         | stunned
3         | weapon destroyed
4         | immobilised
5         | wrecked
6 or more | explodes
""")
DAMAGE_MODIFIERS = {"glancing": -2, "AP-": -1, "AP1": +1, "open-topped": +1}

MODELS = chart("""
Model           | BS | T    | W | I | Ld | Sv
Space Marine    | 4  | 4    | 1 | 4 | 8  | 3+
Marine Sergeant | 4  | 4    | 1 | 4 | 9  | 3+
Terminator      | 4  | 4    | 1 | 4 | 9  | 2+, 5+ inv
Plague Marine   | 4  | 4(5) | 1 | 3 | 9  | 3+
Guardsman       | 3  | 3    | 1 | 3 | 7  | 5+
Ork Boy         | 2  | 4    | 1 | 2 | 7  | 6+
Nob             | 2  | 4    | 2 | 3 | 7  | 6+
Guardian        | 3  | 3    | 1 | 4 | 8  | 5+
Fire Dragon     | 4  | 3    | 1 | 5 | 9  | 4+
Kabalite        | 4  | 3    | 1 | 5 | 8  | 5+
Termagant       | 3  | 3    | 1 | 4 | 6  | 6+
Necron Warrior  | 4  | 4    | 1 | 2 | 10 | 4+
""")

VEHICLES = chart("""
Vehicle              | Armour   | I
Rhino                | 11/11/10 | -
Chimera              | 12/10/10 | -
Hellhound            | 12/12/10 | -
Land Raider Crusader | 14/14/14 | -
Trukk                | 10/10/10 | -
Dreadnought          | 12/12/10 | 4
""")

WEAPONS = chart("""
Weapon               | Range    | S | AP | Type
Boltgun              | 24       | 4 | 5  | Rapid Fire
Bolt pistol          | 12       | 4 | 5  | Pistol
Storm bolter         | 24       | 4 | 5  | Assault 2
Plasma gun           | 24       | 7 | 2  | Rapid Fire, Gets Hot
Lasgun               | 24       | 3 | -  | Rapid Fire
Shoota               | 18       | 4 | 6  | Assault 2
Rokkit launcha       | 24       | 8 | 3  | Assault 1
Shuriken catapult    | 12       | 4 | 5  | Assault 2
Meltagun, fusion gun | 12       | 8 | 1  | Assault 1, Melta
Splinter rifle       | 24       | X | 5  | Rapid Fire, Poisoned 4+
Fleshborer           | 12       | 4 | 5  | Assault 1
Flamer               | Template | 4 | 5  | Assault 1
Heavy flamer         | Template | 5 | 4  | Assault 1
Blaster              | 18       | 8 | 2  | Assault 1, Lance
Pulse carbine        | 18       | 5 | 5  | Assault 1, Pinning
Frag launcher        | 24       | 3 | 6  | Assault 1, Blast
""")


def need(cell):
    return None if cell in ("-", "none", "impossible") else int(cell.rstrip("+"))


def heading_for(value, headings):
    """The one that covers it, among such as `+2 or more`, `0` and `-4 or less`."""

    def covers(heading):
        figure = int(heading.split()[0])
        return value == figure or heading.endswith("more" if value > figure else "less")

    (heading,) = filter(covers, headings)
    return heading


def test_to_hit():
    for row, column in ((charts.TO_HIT, "first"), (charts.TO_HIT_AGAIN, "second")):
        expected = {int(bs): need(cell) for bs, cell in TO_HIT[column].items()}
        assert dict(enumerate(row)) == {0: None} | expected


def test_a_miss_is_rolled_against_the_to_hit_chart():
    for bs in TO_HIT["first"]:
        needs = [need(row[bs]) for row in TO_HIT.values() if need(row[bs])]
        gunner = unit(f"Gunner BS{bs} T4 I4 Ld8 Sv3+ with Bolt pistol")
        fought = Fought(facing_off(gunner, unit("Boy ORK")), "1 " * len(needs))
        assert [rolled.need for rolled in fought.noted(notes.Rolled)] == needs, bs


def test_to_wound():
    row = TO_WOUND["to wound"]
    for strength, toughness in product(range(1, 11), repeat=2):
        expected = need(row[heading_for(strength - toughness, row)])
        assert charts.to_wound(strength, toughness) == expected, (strength, toughness)
    assert len(charts._TO_WOUND) == sum(need(cell) is not None for cell in row.values())


def test_the_cover_of_terrain():
    names = [name for terrain in charts.COVER.values() for name in terrain]
    expected = {
        name: need(save) for save, row in COVER.items() for name in row["Terrain"].split(", ")
    }
    assert {name: parse_save(name) for name in names} == expected


def test_going_to_ground_and_stealth():
    for cover, row in BETTER_COVER.items():
        for column, cell in row.items():
            down, stealth = column in ("gone to ground", "both"), column in ("Stealth", "both")
            found = charts.cover_save(need(cover), gone_to_ground=down, stealth=stealth)
            assert found == need(cell), (cover, column)


def test_vehicle_damage():
    whole = Chassis(
        weapons=1, immobilised=False, squadron=False, extra_armour=False, flat_out_skimmer=False
    )
    for total in range(-3, 10):
        assert (
            vehicle_damage.damage(total, whole) == DAMAGE[heading_for(total, DAMAGE)]["Result"]
        ), total
    assert len(Damage) == len(DAMAGE)


def test_modifiers_to_vehicle_damage():
    for glancing, ap, open_topped in product((False, True), (None, *range(1, 7)), (False, True)):
        facts = {"glancing" * glancing, f"AP{ap or '-'}", "open-topped" * open_topped}
        found = vehicle_damage.damage_modifiers(glancing=glancing, ap=ap, open_topped=open_topped)
        assert found == {name: value for name, value in DAMAGE_MODIFIERS.items() if name in facts}


def test_the_house_rules_distances():
    assert (charts.FIREFIGHT_RANGE, charts.SUPPORT_RANGE, charts.RETREAT) == (6, 2, 6)
    assert charts.within(6, 6)
    assert not charts.within(6.001, 6)


def test_the_figures_of_special_rules():
    assert charts.RAPID_FIRE_RANGE == 12
    assert charts.TEMPLATE_LENGTH == 8
    assert charts.FEARLESS_MOB == 11
    assert charts.OBSCURED == 4
    assert (attacks.SNIPER_STRENGTH, attacks.LANCE_ARMOUR, attacks.RENDING_AP) == (3, 12, 2)
    assert (wrecks.EXPLOSION_STRENGTH, wrecks.STRENGTH_INSIDE) == (3, 4)
    for trait, inches in {"Blast": 3, "Large Blast": 5}.items():
        assert parse_profile(f'24" S4 AP5 Assault 1, {trait}', "Gun").blast == inches
    assert ARMOURY["Sniper rifle"].wounds_on == ARMOURY["Splinter rifle"].wounds_on == 4


def test_the_librarys_models():
    kinds = {kind.name: kind for squad in LIBRARY for kind in squad.kinds}
    (marines,) = (squad for squad in LIBRARY if squad.name == "Tactical Squad")
    kinds["Marine Sergeant"], kinds["Space Marine"] = marines.kinds
    kinds["Ork Boy"] = kinds["Boy"]
    for name, row in MODELS.items():
        kind = kinds[name]
        toughness = (
            f"{kind.own_toughness}({kind.toughness})" if kind.own_toughness else kind.toughness
        )
        saves = f"{kind.save}+" + f", {kind.invulnerable}+ inv" * bool(kind.invulnerable)
        found = kind.bs, toughness, kind.wounds, kind.initiative, kind.leadership, saves
        assert list(map(str, found)) == list(row.values()), name


def test_the_librarys_vehicles():
    found = {
        squad.name: {"Armour": "/".join(map(str, kind.armour)), "I": str(kind.initiative or "-")}
        for squad in LIBRARY
        for kind in squad.kinds
        if kind.armour
    }
    assert {name: found[name] for name in VEHICLES} == VEHICLES


def test_the_armourys_weapons():
    for names, row in WEAPONS.items():
        reach = row["Range"] if row["Range"] == "Template" else f'{row["Range"]}"'
        # 4+ is what Poisoned means when it has no number.
        kind = row["Type"].replace("Poisoned 4+", "Poisoned")
        for name in names.split(", "):
            assert ARMOURY[name.capitalize()].profile == f"{reach} S{row['S']} AP{row['AP']} {kind}"
