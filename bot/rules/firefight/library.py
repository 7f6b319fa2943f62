"""Archetype squads and vehicles. Codexes differ, so /roster edit can change any of them."""

from collections.abc import Iterator

from bot.rules.firefight.sheet.rows import SHEET
from bot.rules.firefight.units.squads import Squad

_MARINE = "And They Shall Know No Fear, Combat Tactics"
_GRENADES = "Frag grenades; Krak grenades"
_BLIGHT = f"{_GRENADES}; Blight grenades"
_ORK = "Mob Rule, Furious Charge"
_CHARACTER = "Independent Character"
_NECRON = "Reanimation Protocols"

_SQUAD_COLUMNS = ("Count", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
# A unit's name, role and rules. Then for each kind of model: its name, those columns, and
# its weapons.
_SQUADS = f"""
Tactical Squad | Troops | {_MARINE}
    Sergeant       |  1 4 4 4 4    1 4 2 9  3+     | Boltgun; Bolt pistol; {_GRENADES}
    Marine         |  9 4 4 4 4    1 4 1 8  3+     | Boltgun; Bolt pistol; {_GRENADES}
Terminators | Elites | {_MARINE}, Relentless, Terminator Armour
    Terminator     |  5 4 4 4 4    1 4 2 9  2+/5++ | Storm bolter; Power fist
Plague Marines | Troops | Fearless, Feel No Pain
    Plague Marine  |  6 4 4 4 4(5) 1 3 1 9  3+     | Boltgun; Bolt pistol; {_BLIGHT}
    Plasma gunner  |  1 4 4 4 4(5) 1 3 1 9  3+     | Plasma gun; {_BLIGHT}
Guardsmen | Troops |
    Guardsman      | 10 3 3 3 3    1 3 1 7  5+     | Lasgun; Frag grenades
Veterans | Troops |
    Sergeant       |  1 3 4 3 3    1 3 2 8  5+     | Laspistol; Frag grenades
    Veteran        |  6 3 4 3 3    1 3 1 7  5+     | Lasgun; Frag grenades
    Melta gunner   |  2 3 4 3 3    1 3 1 7  5+     | Meltagun; Frag grenades
    Flamer gunner  |  1 3 4 3 3    1 3 1 7  5+     | Flamer; Frag grenades
Shoota Boyz | Troops | {_ORK}
    Nob            |  1 4 2 4 4    2 3 3 7  6+     | Slugga
    Boy            | 19 4 2 3 4    1 2 2 7  6+     | Shoota
Guardians | Troops | Fleet
    Guardian       | 10 3 3 3 3    1 4 1 8  5+     | Shuriken catapult
Fire Dragons | Elites | Fleet
    Fire Dragon    |  5 4 4 3 3    1 5 1 9  4+     | Fusion gun; Melta bombs
Kabalite Warriors | Troops | Fleet
    Kabalite       |  9 4 4 3 3    1 5 1 8  5+     | Splinter rifle
    Blaster gunner |  1 4 4 3 3    1 5 1 8  5+     | Blaster
Termagants | Troops |
    Termagant      | 20 3 3 3 3    1 4 1 6  6+     | Fleshborer
Necron Warriors | Troops | {_NECRON}
    Necron Warrior | 10 4 4 4 4    1 2 1 10 4+     | Gauss flayer
Fire Warriors | Troops |
    Fire Warrior   | 10 2 3 3 3    1 2 1 7  4+     | Pulse carbine
Captain | HQ | {_CHARACTER}, {_MARINE}
    Captain        |  1 6 5 4 4    3 5 3 10 3+/4++ | Bolt pistol; Power sword; {_GRENADES}
Chaplain | HQ | {_CHARACTER}, Chaplain
    Chaplain       |  1 5 4 4 4    2 4 2 10 3+/4++ | Bolt pistol; Crozius; {_GRENADES}
Assault Squad | Fast Attack | Jump Infantry, {_MARINE}
    Sergeant       |  1 4 4 4 4    1 4 2 9  3+     | Bolt pistol; Chainsword; {_GRENADES}
    Assault Marine |  9 4 4 4 4    1 4 1 8  3+     | Bolt pistol; Chainsword; {_GRENADES}
Devastators | Heavy Support | {_MARINE}
    Sergeant       |  1 4 4 4 4    1 4 2 9  3+     | Boltgun; Bolt pistol; {_GRENADES}
    Devastator     |  4 4 4 4 4    1 4 1 8  3+     | MISSILES; Bolt pistol; {_GRENADES}
Lord Commissar | HQ | {_CHARACTER}, Commissar
    Lord Commissar |  1 5 5 3 3    3 3 3 10 5+/5++ | Bolt pistol; Power sword; {_GRENADES}
Heavy Weapon Squad | Troops | Bulky
    Weapon team    |  3 3 3 3 3    2 3 2 7  5+     | Autocannon; Frag grenades
Mortar Squad | Troops | Bulky
    Mortar team    |  3 3 3 3 3    2 3 2 7  5+     | Mortar; Frag grenades
Ogryns | Elites | Bulky, Furious Charge, Stubborn
    Ogryn          |  5 4 3 5 5    3 2 3 6  5+     | Ripper gun; Frag grenades
Sluggas | Troops | {_ORK}
    Nob            |  1 4 2 4 4    2 3 3 7  6+     | Slugga; Power klaw
    Boy            | 10 4 2 3 4    1 2 2 7  6+     | Slugga; Choppa
Warboss | HQ | {_CHARACTER}, {_ORK}
    Warboss        |  1 5 2 5 5    3 4 4 9  4+     | Slugga; Power klaw
Big Mek | HQ | {_CHARACTER}, {_ORK}, Kustom Force Field
    Big Mek        |  1 4 2 4 4    2 3 3 8  6+     | Choppa
Lootas | Elites | {_ORK}
    Loota          | 10 4 2 3 4    1 2 2 7  6+     | Deffgun
Autarch | HQ | {_CHARACTER}, Fleet
    Autarch        |  1 6 6 3 3    3 6 3 10 3+/4++ | Shuriken pistol; Power sword; Plasma grenades
Howling Banshees | Elites | Fleet, Banshee Mask
    Banshee        | 10 4 4 3 3    1 5 1 9  4+     | Shuriken pistol; Power sword
Hive Tyrant | HQ | Monstrous Creature, Synapse
    Hive Tyrant    |  1 8 3 6 6    4 5 4 10 3+     | 2x Scything talons
Tyranid Warriors | Troops | Synapse
    Warrior        |  3 5 3 4 4    3 4 3 10 4+     | Devourer; Scything talons
Hormagaunts | Troops | Fleet
    Hormagaunt     | 20 3 3 3 3    1 5 2 6  6+     | Scything talons
Genestealers | Troops | Fleet, Move Through Cover
    Genestealer    | 10 6 0 4 4    1 6 2 10 5+     | Rending claws
Overlord | HQ | {_CHARACTER}, {_NECRON}, Ever-living
    Overlord       |  1 4 4 5 5    3 2 3 10 3+     | Warscythe
Immortals | Troops | {_NECRON}
    Immortal       |  5 4 4 4 4    1 2 1 10 3+     | Tesla carbine
Crisis Team | Elites | Jet Pack, Multi-tracker
    Crisis suit    |  3 2 3 5 4    2 2 2 8  3+     | SUIT
"""
_LONG_LISTS = {
    "MISSILES": 'Krak missile (48" S8 AP3 Heavy 1) or Frag missile (48" S4 AP6 Heavy 1, Blast)',
    "SUIT": 'Plasma rifle (24" S6 AP2 Rapid Fire); Missile pod (36" S7 AP4 Assault 2)',
}
_BASES = {
    **dict.fromkeys(("Terminators", "Ogryns", "Warboss", "Tyranid Warriors", "Crisis Team"), "40"),
    **dict.fromkeys(("Heavy Weapon Squad", "Mortar Squad"), "60"),
}

_VEHICLE_COLUMNS = ("BS", "Armour", "Base", "Capacity", "Fire points")
_VEHICLES = """
Rhino | Dedicated Transport | Tank, Transport
    | 4 11/11/10 75x115  10 2   | Storm bolter
Trukk | Dedicated Transport | Fast, Open-topped
    | 2 10/10/10 75x140  12 12  | Big shoota
Dreadnought | Elites | Walker
    | 4 12/12/10 60      0  0   | Multi-melta; Storm bolter; Dreadnought close combat weapon
Chimera | Dedicated Transport | Tank
    | 3 12/10/10 90x120  12 5   | Multi-laser; Heavy flamer (Hull)
Hellhound | Fast Attack | Fast, Tank
    | 3 12/12/10 90x120  0  0   | Inferno cannon; Heavy bolter (Hull)
Land Raider Crusader | Heavy Support | Tank, Transport, Assault Vehicle, Machine Spirit
    | 4 14/14/14 100x170 16 0   | CRUSADER
Leman Russ | Heavy Support | Tank, Lumbering Behemoth
    | 3 14/13/10 80x120  0  0   | Battle cannon; Heavy bolter (Hull)
Basilisk | Heavy Support | Tank, Open-topped
    | 3 12/10/10 90x120  0  0   | Earthshaker (Hull); Heavy bolter (Hull)
Wave Serpent | Dedicated Transport | Fast, Skimmer, Tank, Energy Field
    | 3 12/12/10 120x175 12 0   | Twin-linked shuriken cannon; Twin-linked shuriken catapult
Annihilation Barge | Heavy Support | Skimmer, Open-topped, Quantum Shielding, Living Metal
    | 4 11/11/11 90x120  0  0   | Twin-linked tesla destructor; Gauss cannon
"""
_LONG_LISTS["CRUSADER"] = (
    "Hurricane bolter (Left sponson); Hurricane bolter (Right sponson); "
    "Twin-linked assault cannon (Hull); Multi-melta"
)
_WALKERS = {"Dreadnought": {"WS": "4", "S": "6", "I": "4", "A": "2"}}


def _read(chart: str, columns: tuple[str, ...]) -> Iterator[Squad]:
    for entry in chart.strip().replace("\n    ", "\t").split("\n"):
        (name, role, rules), *kinds = (map(str.strip, r.split("|")) for r in entry.split("\t"))
        shared = {"Role": role, "Rules": rules, "Base": _BASES.get(name, "")}
        rows = []
        for model, values, weapons in kinds:
            gear = "; ".join(_LONG_LISTS.get(each, each) for each in weapons.split("; "))
            own = dict(zip(columns, values.split(), strict=True)) | _WALKERS.get(name, {})
            rows.append(shared | own | {"Model": model, "Weapons": gear})
        yield SHEET.read(name, rows)


LIBRARY = (*_read(_SQUADS, _SQUAD_COLUMNS), *_read(_VEHICLES, _VEHICLE_COLUMNS))

ALIASES = {
    "Space Marines": "Tactical Squad",
    "Tactical Marines": "Tactical Squad",
    "Terminator Squad": "Terminators",
    "Infantry Squad": "Guardsmen",
    "Ork Boyz": "Shoota Boyz",
    "Orks": "Shoota Boyz",
    "Boyz": "Shoota Boyz",
    "Kabalites": "Kabalite Warriors",
    "Crusader": "Land Raider Crusader",
    "Slugga Boyz": "Sluggas",
    "Assault Marines": "Assault Squad",
}
