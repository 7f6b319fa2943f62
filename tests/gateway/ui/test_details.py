"""A short card, the rest of it, and what becomes of it once it is answered."""

import sqlite3
from contextlib import closing

import pytest

from bot.rules.errors import quoted
from bot.table.card import Card
from cogs.ui.delivery.components import view
from cogs.ui.delivery.render import shorten
from cogs.ui.reply import Button
from tests.support.duels import BOTH_MISS, START
from tests.support.gateway import height

ODDS = "/firefight volley firer:Veterans target:Shoota Boyz range:8"


def messages(club):
    return list(club.env.backend.messages[club.channel.id].values())


def labels(message):
    return [item.get("label") for row in message.components for item in row["components"]]


async def test_details_are_private_for_anyone_and_outlast_the_fight_and_a_restart(tanks):
    await tanks.say(f"axis: {START}")
    asked = messages(tanks)[-1]
    tanks.load_dice(BOTH_MISS)
    await tanks.say("allies: [Declare duel]\n!restart\n!wait 40 days")
    card = next(m for m in tanks.channel.history() if m.id == asked.id)
    details = await tanks.member("passer-by").click(card, label="Details")
    assert details.ephemeral
    text = str(details.response.embeds[0].to_dict())
    assert "Case B +2" in text
    assert "Odds" in text  # They came after the commit.


async def test_a_chart_is_in_the_details_even_where_no_table_was_stored(club):
    assert "Attached" not in (await club.say(f"{ODDS} private:true")).shown
    assert (await club.say("[Details]")).files["picture.png"].startswith(b"\x89PNG")
    assert "no longer have" in await club.say("!wait 31 days\n[Details]")


async def test_full_cards_post_everything_and_need_no_button(tanks):
    said = await tanks.say(f"axis: /table set setting:cards value:full\naxis: {START}")
    assert "Case B +2" in said.shown
    assert "[Details]" not in said.shown
    assert "Attached: picture.png" in (await tanks.say(f"axis: {ODDS}")).shown


@pytest.mark.parametrize("answer", ["[Declare duel]", "/table answer choice:Declare duel"])
async def test_every_card_that_asked_stops_and_says_what_was_chosen(tanks, answer):
    await tanks.say(f"axis: {START}\nallies: /table show\n!restart")
    asking = [m for m in messages(tanks) if "Declare duel" in labels(m)]
    assert len(asking) == 2
    assert all(m.content.startswith(tanks.member("allies").mention) for m in asking)
    tanks.load_dice(BOTH_MISS)
    await tanks.say(f"allies: {answer}")
    for message in asking:
        assert (message.content, labels(message)) == ("allies chose Declare duel.", ["Details"])


async def test_a_cancelled_fight_stops_asking(tanks):
    await tanks.say(f"axis: {START}")
    asked = messages(tanks)[-1]
    await tanks.say("axis: /table cancel")
    assert (asked.content, labels(asked)) == ("No longer open.", ["Details"])


async def test_one_players_answer_leaves_the_other_mentioned(club):
    await club.say("ann: /firefight start units:Tactical Squad, Shoota Boyz opponent:bob")
    card = messages(club)[0]
    await club.say("ann: [Fight]")
    assert club.member("bob").mention in card.content
    assert club.member("ann").mention not in card.content


async def test_a_long_list_is_read_to_its_end_a_screen_at_a_time(club):
    said = await club.say("/roster add unit:M4A1 name:Tank count:25\n/roster list")
    pages = [said.posts[0]]
    while "More" in pages[-1].buttons:
        pages += (await club.say("[More]")).posts
    assert len(pages) > 1
    assert max(map(height, pages)) <= 20
    shown = "\n".join(page.text for page in pages)
    assert [shown.count(f"Tank {number}:") for number in range(1, 26)] == [1] * 25


async def test_no_kept_card_has_a_forgotten_players_name(club, monkeypatch):
    await club.say("""
        zebedee: /roster add unit:Veterans
        zebedee: /roster add unit:M10 name:Lurker hidden:true
        bob: /roster add unit:Shoota Boyz
        bob: /firefight odds units:Veterans, Shoota Boyz
        zebedee: /roster edit unit:Lurker
        zebedee: /table forget
        zebedee: [Forget me]
    """)
    with closing(sqlite3.connect(club.bot.database.path)) as database:
        kept = database.execute("SELECT body, picture FROM keepsakes").fetchall()
    assert kept
    assert not any("zebedee" in body or "Lurker" in body or png for body, png in kept)


async def test_a_step_that_cannot_be_taken_back_is_red(tanks):
    await tanks.say("axis: /table forget")
    row = messages(tanks)[-1].components[0]["components"]
    assert {button["label"]: button["style"] for button in row} == {"Forget me": 4, "Keep": 2}


def test_buttons_for_different_players_name_them():
    def shown(*seats):
        buttons = [Button("Go", f"x:{n}", seats=frozenset(own)) for n, own in enumerate(seats)]
        (row,) = view(buttons, {1: "ann", 2: "bob"}).to_components()
        return [button["label"] for button in row["components"]]

    assert shown({1}, {1}, {1, 2}) == ["Go", "Go", "Go"]
    assert shown({1}, {2}, {1, 2}) == ["Go (ann)", "Go (bob)", "Go"]


def test_text_is_cut_between_words():
    text = "two dice for the morale of the Guardsmen regiment"
    assert quoted(text) == "“two dice for the morale of the…”"
    assert shorten(text, 20) == "two dice for the…"


def test_a_question_is_part_of_the_record():
    (section,) = Card(title="Tied").asking([1], "Duel?").in_full().sections
    assert section.text.endswith(": Duel?")
