"""Words that a player searches by, and that a unit's name and sheet do not hold."""

GAMES = {"asl": "duel", "40k": "firefight", "warhammer": "firefight"}
"""A word that stands for every unit of a game."""

_ARMIES = {
    "Space Marines": "Tactical Squad, Terminators, Captain, Chaplain, Assault Squad, Devastators, "
    "Rhino, Dreadnought, Land Raider Crusader",
    "Chaos Space Marines": "Plague Marines",
    "Imperial Guard": "Guardsmen, Veterans, Lord Commissar, Heavy Weapon Squad, Mortar Squad, "
    "Ogryns, Chimera, Hellhound, Leman Russ, Basilisk",
    "Orks": "Shoota Boyz, Sluggas, Warboss, Big Mek, Lootas, Trukk",
    "Eldar": "Guardians, Fire Dragons, Autarch, Howling Banshees, Wave Serpent",
    "Dark Eldar": "Kabalite Warriors",
    "Tyranids": "Termagants, Hive Tyrant, Tyranid Warriors, Hormagaunts, Genestealers",
    "Necrons": "Necron Warriors, Overlord, Immortals, Annihilation Barge",
    "Tau Empire": "Fire Warriors, Crisis Team",
}
ARMY_OF = {name: army for army, names in _ARMIES.items() for name in names.split(", ")}
"""Of each built-in 40k unit."""


def kind_of(name: str) -> str:
    """What a listing's infantry counter is, since its name says only MMC or SMC."""
    words = set(name.split())
    if "MMC" in words:
        return "infantry" if "crew" in words else "infantry squad"
    if "SMC" in words and not words & {"hero", "1-4-9", "armor"}:
        return "infantry leader"
    return ""
