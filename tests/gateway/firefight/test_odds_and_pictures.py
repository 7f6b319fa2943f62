import re
from io import BytesIO

import pytest
from PIL import Image

from bot.workers import answers, pool


@pytest.fixture(autouse=True)
def _fewer_samples(monkeypatch, exact_odds):
    monkeypatch.setattr("bot.rules.firefight.odds.forecast.SAMPLES", 400)


def picture(said):
    return Image.open(BytesIO(said.files["picture.png"]))


async def test_a_volley_at_infantry(club, enlist):
    await enlist("bob", "Marines", "10 Marine MARINE")
    said = await club.say("ann: /firefight volley firer:Guardsmen target:Marines")
    assert said.title.startswith("Average wounds 1.11")  # 20 x 1/2 x 1/3 x 1/3
    assert "Exact" in said
    assert "20 shots, hit on 4+, wound on 5+, AP-\n\nSaves\nMarine: 3+ armour" in said
    assert "0: 31.9%" in said  # (17/18)^20, in the chart's alt text
    assert not picture(said).has_transparency_data


async def test_a_volley_at_a_vehicle(club, enlist):
    await enlist("ann", "Melta", "Gunner MARINE with Meltagun")
    said = await club.say("ann: /firefight volley firer:Melta target:Crusader")
    assert said.title.startswith("Destroyed 21.0%")  # 2/3 x (21/36 x 1/2 + 5/36 x 1/6)
    said = await club.say("ann: /firefight volley firer:Melta target:Crusader range:7")
    assert said.title.startswith("Destroyed 1.9%")  # 2/3 x 1/6 x 1/6


async def test_a_hidden_units_volley_is_measured_on_the_map_in_private(club, enlist):
    await enlist("ann", "Tank", "Tank BS4 11/11/10", at=(20, 20))
    said = await club.say("""
        bob: /roster add unit:"Fire Dragons" name:Ambush hidden:true
        bob: /firefight place unit:Ambush x:20 y:13
        bob: /firefight volley firer:Ambush target:Tank
    """)
    assert (said.private, "8+2D6 at rear 10" in said) == (True, True)


async def test_a_volley_that_can_do_nothing_says_why(club):
    said = await club.say("ann: /firefight volley firer:Guardsmen target:Rhino")
    assert said.title.startswith("Destroyed 0%")
    assert "10 Guardsman cannot fire: cannot hurt" in said


async def test_odds_state_their_interval_and_touch_neither_dice_nor_log(club):
    await club.say("ann: /roster add unit:Guardsmen\nbob: /roster add unit:Termagants")
    log = await club.say("ann: /table log")
    said = await club.say('ann: /firefight odds units:"Guardsmen, Termagants"')
    assert sum(map(float, re.findall(r"([0-9.]+)%", said.title))) == pytest.approx(100, abs=0.2)
    assert "400 fights, 95% interval ±4.9 points" in said
    assert "falls back" in said
    assert "With bob gone to ground" in said
    assert "Bar chart. Who wins" in said
    assert await club.say("ann: /table log") == log
    assert "Roll 1 " in await club.say("ann: /roll dice:d6")


async def test_odds_follow_the_edited_card_but_nobodys_orders(club):
    await club.say("""
        ann: /roster add unit:Guardsmen
        bob: /roster add unit:Termagants
        ann: /firefight start units:"Guardsmen, Termagants"
    """)
    before = await club.say("ann: [Odds]")
    await club.say('bob: /table orders order:"always go to ground"')
    assert (before.private, await club.say("ann: [Odds]")) == (True, before)
    await club.say("ann: /firefight aim unit:Guardsmen models:0")
    assert (await club.say("ann: /firefight odds")).title.startswith("Win for ann <0.1%")


async def test_the_map_is_drawn_before_and_after(club, enlist):
    await enlist("ann", "Marines", "Marine MARINE with Boltgun", at=(20, 20))
    await enlist("bob", "Орки", "5 Boy ORK", at=(20, 25))
    before = await club.say("ann: /firefight start")
    club.load_dice("3,1 4 2")
    after = await club.say("ann: [Fight]\nbob: [Fight]")
    assert "A: Marines, 1 model at (20, 20). 1 may fire." in before
    assert "1 fell. It gave ground." in after
    assert picture(before).width == picture(after).width == 800
    assert picture(before).tobytes() != picture(after).tobytes()


async def test_odds_past_the_time_limit_give_the_figures_they_have(club, monkeypatch):
    monkeypatch.setattr("cogs.firefight.cards.sampling.SLICE", 0)
    monkeypatch.setattr("cogs.firefight.cards.sampling.TIME_LIMIT", 1e-9)
    said = await club.say('ann: /firefight odds units:"Guardsmen, Termagants"')
    assert "1 of 400 in the time allowed, 95% interval ±98.0 points" in said
    assert "Bar chart. Who wins" in said


@pytest.mark.parametrize("question", ['odds units:"{}, Bugs"', "volley firer:{} target:Bugs"])
async def test_another_table_shares_an_answer_but_never_a_name(club, monkeypatch, question):
    async def ask(channel, name):
        await club.say(f"""
            !channel {channel}
            ann: /roster add unit:Guardsmen name:{name}
            bob: /roster add unit:Termagants name:Bugs
        """)
        jobs.clear()
        return await club.say(f"ann: /firefight {question.format(name)}")

    jobs = []
    monkeypatch.setattr(pool, "answer", lambda asked: jobs.append(asked) or answers.answer(asked))
    first = await ask("first", "Secret")
    assert jobs
    assert (await ask("second", "Secret")).title == first.title
    assert not jobs
    third = await ask("third", "Plain")
    assert ("Plain" in third, "Secret" in third) == (True, False)
