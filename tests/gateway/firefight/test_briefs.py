"""What each card must say on one screen."""

import pytest

from cogs.ui import questions
from tests.support.gateway import height

MARINE = "Marine MARINE with Boltgun"
ASK = ("for targets", "to allocate", "which weapon", "for templates", "about combat tactics")


@pytest.fixture(autouse=True)
def _fewer_samples(monkeypatch):
    monkeypatch.setattr("bot.rules.firefight.odds.forecast.FEWEST_SAMPLES", 16)


@pytest.fixture
def short(club):
    """Play a line, hold its cards to one screen, and give the last."""

    async def short(line):
        posts = await club.play(line)
        for post in posts:
            assert height(post) <= 20, f"{line}\n{post.as_shown()}"
            assert "More" not in post.buttons, post.as_shown()
        return posts[-1]

    return short


@pytest.fixture
def fought(club, short):
    """Give every question its default, and return all that was shown."""

    async def fought(post):
        shown = []
        while records := (table := await club.table()).procedures.all():
            pending = table.procedures.look(records[0]).pending[0]
            question, who = pending.question, table.players[pending.seat].name
            label = next(o.label for o in question.options if o.value == question.default)
            unit = records[0].parties[question.unit].name
            labels = [b for b in post.buttons if b.startswith(label)]
            post = await short(f"{who}: [{max(labels, key=lambda b: unit in b or who in b)}]")
            shown.append(post.as_shown())
            assert len(shown) < 80, shown[-1]
        return shown

    return fought


async def test_the_briefing_shows_every_assumption(club, enlist, short):
    await enlist("ann", "Burners", "2 Burner MARINE with Flamer", rules="Acute Senses")
    await club.say("""
        bob: /roster add unit:Guardsmen
        bob: /roster add unit:Chimera
        ann: /table set setting:pinning value:off
    """)
    post = await short(
        'ann: /firefight start units:"Burners, Guardsmen, Chimera" cover:"Burners 4+"'
    )
    for phrase in (
        'Range 6" (assumed)',
        "Burners in 4+ cover · no other cover (assumed)",
        "front armour (assumed)",
        "blast covers 2 to 3 (assumed)",
        "Unknown rules ignored: Burners",
        "pinning: off",
    ):
        assert phrase in post.as_shown()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (("Tactical Squad", "Fire Dragons"), ("Shoota Boyz", "Trukk")),
        (("Veterans", "Land Raider Crusader"), ("Tactical Squad", "Dreadnought")),
    ],
)
async def test_every_question_fits_with_long_names(club, short, fought, ours, theirs):
    names = []
    for who, units in (("ann", ours), ("bob", theirs)):
        for unit in units:
            names.append(f"{who.title()}'s 2nd {unit}")
            await club.say(f'{who}: /roster add unit:"{unit}" name:"{names[-1]}"')
        for order in ASK:
            await club.say(f'{who}: /table orders order:"ask me {order}"')
    await short(f'ann: /firefight odds units:"{", ".join(names)}" range:3')
    await short(f'ann: /firefight volley firer:"{names[0]}" target:"{names[2]}"')
    briefing = await short(f'ann: /firefight start units:"{", ".join(names)}" range:3')
    assert any("Firefight under way" in card for card in await fought(briefing))


async def test_three_hundred_models_are_summarised(club, enlist, short, fought):
    for n in range(10):
        await enlist("ann", f"Squad {n}", f"10 {MARINE}", at=(8 + 6.2 * n, 20))
        await enlist("bob", f"Mob {n}", "20 Boy ORK", rules="Fearless")
        await club.say(
            f'bob: /firefight place unit:"Mob {n}" x:{8 + 6.2 * n:g} y:{27 + 9 * (n % 2)}'
        )
    assert "A: Squad 0" in (await short("ann: /firefight map")).as_shown()
    units = ", ".join(f"Squad {n}, Mob {n}" for n in range(10))
    await club.say('ann: /table orders order:"never go to ground"')
    odds = await short(f'ann: /firefight odds units:"{units}"')
    assert "of 200 models" in odds.as_shown()
    briefing = await short(f'ann: /firefight start units:"{units}"')
    assert "10 units, 100 models; 100 can fire (I4)" in briefing.as_shown()
    assert "no cover (assumed)" in briefing.as_shown()
    *asked, result = await fought(briefing)
    assert any("more, in Details" in card for card in asked)
    assert "ann: lost 0 of 100 models\nMay consolidate: 10 units" in result


async def test_pinning_is_called_our_ruling(enlist, fight):
    await enlist("ann", "Scouts", 'Scout MARINE with Carbine (18" S5 AP5 Assault 1, Pinning)')
    await enlist("bob", "Orks", "8 Boy ORK with Shoota")
    said = await fight('units:"Scouts, Orks"', "6 6 6,6 3")
    assert "7 models pinned before firing" in said
    assert "our ruling" in said.shown
    assert "Setting: pinning" in said.shown


@pytest.fixture
async def won(enlist, fight):
    """Ann's Marine, at (20, 20), may consolidate 3"."""
    await enlist("ann", "Marines", MARINE, at=(20, 20))
    await enlist("bob", "Orks", "5 Boy ORK", at=(20, 25))
    return await fight("", "3,1 4 3")


async def test_a_winner_is_told_where_it_stands(club, won):
    assert 'May consolidate 3". Its middle is at (20, 20)' in won.shown
    assert "now at (20, 20)" in await club.say("ann: /firefight move unit:Marines x:20 y:10")


@pytest.mark.parametrize(
    ("picked", "there"),
    [("direction:west", (17, 20)), ("direction:south-east inches:2", (21.414, 18.586))],
)
async def test_and_consolidates_by_direction(club, won, picked, there):
    assert (await club.say("bob: [Consolidate]")).refused
    await club.say(f"ann: [Consolidate]\nann: {{{picked}}}")
    (model,) = (await club.unit("Marines")).survivors()
    assert model.figure.at[:2] == pytest.approx(there, abs=0.001)
    assert "no unit that may consolidate" in await club.say("ann: [Consolidate]")


async def test_a_result_offers_to_end_the_phase(club, won):
    await club.say("ann: [End the phase]\nann: [End phase]")
    assert (await club.unit("Marines")).states == ()


async def test_like_choices_for_two_kinds_of_model_are_told_apart(club):
    await club.say("""
        ann: /table orders order:"ask me for targets"
        ann: /roster add unit:"Tactical Squad"
        bob: /roster add unit:"Shoota Boyz"
        ann: /firefight start units:"Tactical Squad, Shoota Boyz"
        ann: [Fight]
        bob: [Fight]
    """)
    table = await club.table()
    reply = questions.report(table, table.procedures.look(*table.procedures.all()))
    assert {b.note for b in reply.buttons if b.menu and b.label.startswith("Hold fire")} == {
        "Initiative 4: how will 1× Sergeant fire?",
        "Initiative 4: how will 9× Marine fire?",
    }
