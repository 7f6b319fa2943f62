"""Sends each line, types in each of its options, and presses every kind of button that follows."""

import asyncio
import re
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import cogs
from bot.demo import script
from cogs.ui import controls
from tests.bench.figure import Figure, ms
from tests.bench.rig import rig
from tests.bench.stall import table
from tests.bench.stall.lines import SCENES
from tests.bench.stall.table import BLUE, RED, VISITOR, patiently
from tests.support.catalogues import WATCH
from tests.wire.channel import Channel, Message
from tests.wire.heavy import heavy_rows
from tests.wire.payloads import MANAGER
from tests.wire.play import REFUSALS

WATCHED = (sys.executable, Path(__file__).with_name("watched_bot.py"))
LONGEST, COPIES, DEEPEST, SETTLE = 0.05, 400, 6, 0.3
STARTERS = RED, MANAGER
FILES = table.army("Red", [row.replace("Red ", "New ") for row in heavy_rows()[:30]])
FILES["watch.cat"] = WATCH


def _kind(command, label, custom_id):
    """Buttons that do the same work. An answer or an offer is told by its label."""
    control = custom_id.partition(":")[0]
    is_labelled = control in ("answer", "offer")
    return command, control, re.sub(r"\d+|\(.*\)", "", label).strip() if is_labelled else ""


def _is_refused(exchange):
    return getattr(exchange.answers[0], "title", "") in REFUSALS


def _controls():
    for module in walk_packages(cogs.__path__, "cogs."):
        import_module(module.name)
    return set(controls._CONTROLS)


def _filled(form):
    """Each picker's first option, and a digit in each empty box that must be filled."""
    typed = {}
    for box in (label["component"] for label in form["components"]):
        if "options" in box:
            typed[box["custom_id"]] = [box["options"][0]["value"]]
        elif box.get("required", True) and not box.get("value"):
            typed[box["custom_id"]] = "1"
    return typed


class Crawl:
    def __init__(self, source, channels):
        self._source, self._channels = source, channels
        self.pressed = set()
        self.exchanges = []

    async def _play(self, make, players=(RED, BLUE, VISITOR, MANAGER)):
        """By the first player whom it is not refused to."""
        for player in players:
            exchange = await patiently(lambda player=player: make(player))
            self.exchanges.append(exchange)
            if not _is_refused(exchange):
                break
        return exchange

    async def _start(self, scene):
        # A table can only be copied into an empty one.
        channel = Channel(self._source.discord) if "SOURCE" in scene[0] else self._channels.pop()
        for line in scene:
            sent = line.replace("SOURCE", str(self._source.id))
            exchange = await self._play(
                lambda p, sent=sent: channel.command(p, sent, FILES), STARTERS
            )
        return exchange

    async def _press(self, card, label):
        channel = self._source.discord.channels[int(card.data["channel_id"])]
        exchange = await self._play(lambda player: channel.press(player, card, label))
        if isinstance(form := exchange.answers[0], Message):
            return exchange
        return await self._play(lambda _: exchange.submit(**_filled(form)), [exchange.user])

    async def _choices(self, exchange):
        await asyncio.sleep(SETTLE)
        cards = (each for each in exchange.answers if isinstance(each, Message))
        return {label: (card, found) for card in cards for label, found in card.choices.items()}

    async def follow(self, scene):
        """A press may spoil the table for its neighbours, so each path has a copy of its own."""
        command, paths = script.parse(scene[-1]).action.name, [()]
        while paths:
            path, exchange = paths.pop(), await self._start(scene)
            for label in path:
                if found := (await self._choices(exchange)).get(label):  # The dice may differ.
                    self.pressed.add(found[1].partition(":")[0])
                    exchange = await self._press(found[0], label)
            for label, (_, custom_id) in (await self._choices(exchange)).items():
                if (kind := _kind(command, label, custom_id)) not in self.pressed:
                    self.pressed.add(kind)
                    paths += [(*path, label)] * (len(path) < DEEPEST)

    async def type_in(self, line):
        typed, channel = script.parse(line).action, self._source
        spec = {"options": channel.discord.commands}
        for name in typed.name.split():
            (spec,) = (each for each in spec["options"] if each["name"] == name)
        for name in (o["name"] for o in spec.get("options", ()) if o.get("autocomplete")):
            others = " ".join(
                f"{k}:{v}" for k, v in typed.options.items() if k not in (name, "file")
            )
            for text in ("", "rde 1"):
                sent = f"/{typed.name} {others} {name}:{text}"
                await self._play(lambda p, sent=sent: channel.typing(p, sent), [RED])


def _stalls(output, exchanges):
    """Longest first: its length, the processor time in it, and the last line sent before it."""
    found = []
    for start, *times in re.findall(r"STALL (\S+) (\S+) (\S+)", output):
        stall, spent = map(float, times)
        lines = [each.line for each in exchanges if each.sent_at <= float(start) + stall]
        found += [(stall, spent, line) for line in lines[-1:]]
    return sorted(found, reverse=True)


async def figures():
    async with rig(WATCHED) as host:
        bot = await host.start()
        source = await table.largest_table(host.discord)
        await bot.stop()
        crawl = Crawl(source, table.copies(host.database, source, COPIES))
        bot = await host.start()
        await asyncio.sleep(1)
        for scene in SCENES:
            await crawl.type_in(scene[-1].replace("SOURCE", str(source.id)))
            await crawl.follow(scene)
        bot.check_output()
    stalls = _stalls(bot.output, crawl.exchanges)
    for stall, spent, line in stalls[:20]:
        print(f"{ms(stall)} ({ms(spent)} of processor time): {line[:70]}", file=sys.stderr)
    refused = {e.line[:60] for e in crawl.exchanges if _is_refused(e) and e.line.startswith("/")}
    print("Refused:", *sorted(refused), sep="\n  ", file=sys.stderr)
    print("Never pressed:", *sorted(_controls() - crawl.pressed), file=sys.stderr)
    longest = stalls[0][0] if stalls else 0
    over = sum(stall > LONGEST for stall, _, _ in stalls)
    slowest = max(each.acknowledged_at - each.sent_at for each in crawl.exchanges)
    return [
        Figure(
            f"The longest stall of the event loop in {len(crawl.exchanges):,} interactions at a "
            f"table of nearly {table.DESCRIPTION}",
            f"{ms(longest)}; {over} over the target",
            target=ms(LONGEST),
            met=not over,
        ),
        Figure("The same: that table's own slowest acknowledgement", ms(slowest), target="3 s"),
    ]
