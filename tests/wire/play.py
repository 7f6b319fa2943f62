"""Mixed play, for load. An episode is a generator: it yields exchanges and is sent their cards."""

import asyncio
import itertools
import re

from tests.wire import payloads
from tests.wire.channel import Channel

DUEL = "range:2 facing:rear turn:2 pivot:hull attacker_crew:CE"
REFUSALS = ("Not done", "Not saved", "Something went wrong")
_LOOKS = re.compile(
    r"/(table show|roster list|firefight (map|odds|volley)|battle (odds|status))|.*…$"
)
_NO_ANSWER = ("That's wrong", "Details", "Observe first")
_names = itertools.count(1)


class Pair:
    """Two players at a table of their own."""

    def __init__(self, discord):
        self.channel = Channel(discord)
        self.axis, self.allies = payloads.snowflake(), payloads.snowflake()
        self.exchanges = []
        self._open_fights = 0
        # A kill leaves its firefight standing on the map.
        self._clear_ground = itertools.cycle(itertools.product((9, 27, 45, 63), (8, 30)))

    def duel(self):
        number = next(_names)
        sherman, panther = f"Sherman{number}", f"Panther{number}"
        yield self.channel.command(self.allies, f"/roster add unit:M4A1 name:{sherman}")
        yield self.channel.command(self.axis, f"/roster add unit:Panther G name:{panther}")
        yield self.channel.typing(self.axis, "/duel start attacker:Sh")
        line = f"/duel start attacker:{sherman} defender:{panther} {DUEL}"
        yield from self.fight(self.channel.command(self.axis, line))

    def firefight(self, *, with_odds=False):
        say, number = self.channel.command, next(_names)
        guard, orks = f"Guard{number}", f"Orks{number}"
        x, y = next(self._clear_ground)
        yield say(self.allies, f"/roster add unit:Veterans name:{guard}")
        yield say(self.axis, f"/roster add unit:Shoota Boyz name:{orks}")
        yield say(self.allies, f"/firefight place unit:{guard} x:{x} y:{y}")
        yield say(self.axis, f"/firefight place unit:{orks} x:{x} y:{y + 8}")
        yield say(self.allies, "/firefight map")
        yield say(self.allies, f"/firefight volley firer:{guard} target:{orks}")
        if with_odds:
            yield say(self.axis, f"/firefight odds units:{guard}, {orks}")
        yield from self.fight(say(self.axis, f"/firefight start units:{guard}, {orks}"))
        yield say(self.allies, f"/roster remove unit:{guard}")
        yield say(self.axis, f"/roster remove unit:{orks}")

    def battle(self):
        """One side's turn, which never ends, so that its new units can always act."""
        if self._open_fights:  # One that a kill has left would hold up any order.
            return
        say, number = self.channel.command, next(_names)
        guard, orks = f"Guard{number}", f"Orks{number}"
        yield say(self.allies, f"/roster add unit:Veterans name:{guard}")
        yield say(self.axis, f"/roster add unit:Shoota Boyz name:{orks}")
        yield self.channel.typing(self.axis, "/roster add unit:Slug")
        yield say(self.axis, f"/battle odds unit:{orks} target:{guard} action:assault")
        yield say(self.axis, f"/battle move unit:{orks} inches:6")
        yield from self.fight(say(self.axis, f"/battle shoot unit:{orks} target:{guard}"))
        yield say(self.allies, "/battle status")
        yield say(self.allies, f"/roster remove unit:{guard}")
        yield say(self.axis, f"/roster remove unit:{orks}")

    def chores(self):
        yield self.channel.command(self.axis, "/roll dice:DR")
        yield self.channel.command(self.allies, "/roll dice:20d6 4+")
        yield self.channel.command(self.axis, "/roster add unit:PzKpfw IVH count:3")
        yield self.channel.command(self.allies, "/roster list")
        yield self.channel.command(self.axis, "/table show")

    def fight(self, start):
        """Whoever is asked first gives the first answer, until the fight is over."""
        self._open_fights += 1
        card = yield start
        while asked := re.match(r"<@(\d+)>(?! Carry on)", card.data["content"]):
            answer = next(each for each in card.choices if not each.startswith(_NO_ANSWER))
            card = yield self.channel.press(int(asked[1]), card, answer)
        self._open_fights -= 1

    def mixed(self, random):
        while True:
            firefight = self.firefight(with_odds=random.random() < 0.1)
            yield from random.choice([self.duel(), firefight, self.battle(), self.chores()])

    async def play(self, episode, turn=None):
        """Play an episode to its end. `turn` is awaited before each move."""
        card = None
        while True:
            try:
                exchange = episode.send(card)
            except StopIteration:
                return
            if turn:
                await turn()
            self.exchanges.append(exchange)
            card = await exchange.play()
            assert getattr(card, "title", "") not in REFUSALS, (exchange.line, card)


def shown(pairs):
    """The exchanges that told a player of a change."""
    exchanges = (exchange for pair in pairs for exchange in pair.exchanges)
    return [each for each in exchanges if each.answers and not _LOOKS.match(each.line)]


async def interrupt(tasks):
    """End the play, and raise whatever had gone wrong in it."""
    for task in tasks:
        task.cancel()
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome
