from bot.demo.browser import lay_table
from bot.demo.posts import on_show


async def test_the_demo_opens_with_a_button_for_each_game(club):
    await lay_table(club)
    await club.news()
    (welcome,) = club.env.backend.messages[club.channel.id].values()
    games = ["Try a Gun Duel", "Try a gun crew", "Try a firefight", "Try a 40k turn"]
    assert list(on_show(welcome.components)) == [*games, "Guides ▾"]
    assert welcome.visible_to(club.member("axis").id)
    assert (await club.say("axis: [Try a 40k turn]")).private  # The table has other games' units.
    assert await club.unit("Sluggas") is None
    assert "Charge" in (await club.say("axis: [Start it here]")).buttons
    assert list(on_show(welcome.components))[:4] == games
