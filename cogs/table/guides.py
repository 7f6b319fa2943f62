"""`/help`'s guides to what every game shares. Each game's own is in its view."""

from bot.table.card import Card, code


def guide(title: str, text: str, *steps: tuple[str, str]) -> Card:
    card = Card(title=title, text=text)
    for purpose, command in steps:
        card = card.plus(purpose, code(command))
    return card


GUIDES = {
    "roster": guide(
        "The roster",
        "A unit belongs to whoever added it. Only they or a referee may change it.",
        ("Add a library unit", "/roster add unit:M4A1 name:Sherman"),
        ("Make your own", "/roster new game:firefight"),
        ("Bring a spreadsheet or an army list", "/roster import"),
        ("Correct a stat or state", "/roster edit unit:Sherman"),
        ("Keep one secret", "/roster add unit:PaK 38 game:duel hidden:true"),
    ),
    "library": guide(
        "Libraries",
        "Whoever manages the server or a channel can add VASL listings, BattleScribe catalogues "
        "and roster files, for every table here.",
        ("Find a unit", "/library search query:German"),
        ("Add a file, or a zip of several", "/library add"),
        ("Keep a unit of yours for later games", "/library save"),
        ("See what this server has", "/library list"),
    ),
    "table": guide(
        "The table",
        "Each channel, thread or forum post is a table, with its own roster, settings and log.",
        ("Who must do what, with fresh buttons", "/table show"),
        ("Answer without a button", "/table answer"),
        ("End the player turn", "/table next what:turn"),
        ("House rules", "/table set"),
        ("Take a step back", "/table undo"),
        ("Every action and die", "/table log"),
    ),
    "play by post": guide(
        "Playing by post",
        "Standing orders are private, and save a day's wait each time they answer for you.",
        ("Answer in advance", "/table orders unit:all order:always duel"),
        ("Trust your opponent's typing", "/table orders unit:all order:waive confirmation"),
        ("Be reminded when it is your move", "/table remind hours:24"),
        ("Carry the roster into a new thread", "/table copy"),
        ("An after-action report", "/table export"),
    ),
    "dice": guide(
        "Dice",
        "Every roll comes from a secret seed whose fingerprint is posted, so it can be checked.",
        ("Roll", "/roll dice:20d6 4+ label:Bolters"),
        ("The commitment and everyone's luck", "/table dice"),
        ("Open the seed, to check", "/table dice reveal:true"),
        ("Roll your own dice in a Gun Duel", "/table set setting:dice value:typed"),
    ),
    "privacy": guide(
        "Privacy",
        "Umpire keeps each player's Discord id and display name, their units, orders and moves. "
        "It reads no message unless you use Import this on it. Tables and libraries go once the "
        "bot has been out of their server, and nobody has played there, for 30 days.",
        ("Remove your identity from this table", "/table forget what:me"),
        ("Delete the table (referees): choose table in place of me", "/table forget"),
    ),
}
