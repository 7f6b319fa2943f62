"""Small units and firefights for the tests of the rules."""

from itertools import count

from bot.rules.firefight.fight.aftermath import changes
from bot.rules.firefight.fight.muster import measured
from bot.rules.firefight.fight.procedure import firefight
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.sheet.statline import read_statlines
from bot.rules.firefight.targeting.auras import loans_to
from bot.rules.firefight.targeting.situation import Camp, Cover, Situation
from bot.rules.firefight.units.squads import Figure, Position
from tests.support.scripted import Scripted

STATS = {
    "MARINE": "BS4 T4 W1 I4 Ld8 Sv3+",
    "GUARD": "BS3 T3 W1 I3 Ld7 Sv5+",
    "ORK": "BS2 T4 W1 I2 Ld7 Sv6+",
    "NOB": "BS2 T4 W2 I3 Ld7 Sv6+",
    "RHINO": "BS4 11/11/10",
}
_ids = count(1)


def unit(*models, name=None, rules="", at=(), **changed):
    """`unit("5 Boy ORK with Shoota")`, named after its first kind. `at` is a place a model."""
    text = "\n".join(models)
    for word, stats in STATS.items():
        text = text.replace(word, stats)
    made = read_statlines("Unit", text, rules=rules)
    placed = {number: Figure(at=Position(*place)) for number, place in enumerate(at, 1)}
    return made.with_figures(placed).but(id=next(_ids), name=name or made.kinds[0].name, **changed)


def _sided(units, side):
    return tuple(each.but(side=side) for each in (units if isinstance(units, list) else [units]))


def facing_off(first, second, settings=None, cover=None, **stated):
    """Off the map. `cover` is the second side's."""
    camps = Camp(side="a", units=_sided(first, "a")), Camp(side="b", units=_sided(second, "b"))
    covered = tuple(Cover(target=each.id, save=cover) for each in camps[1].units if cover)
    stated = {
        "army_rules": True,
        "loans": tuple(loans_to([*camps[0].units, *camps[1].units], ())),
    } | stated
    return Situation(camps=camps, settings=Settings(**settings or {}), cover=covered, **stated)


def mapped(first, second, settings=None, others=()):
    units = _sided(first, "a") + _sided(second, "b")
    return measured(units, [*units, *others], Settings(**settings or {}))


class Fought(Scripted):
    """A firefight with scripted dice, all of which must be used.

    `orders` are standing orders for everyone. An answer to `ground` is the name of who does.
    """

    def __init__(self, situation, dice, orders=(), ground="", **answers):
        super().__init__(dice, answers)
        self._orders = orders
        self._grounded = [each.id for each in situation.units if each.name == ground]
        self.outcome = firefight(situation, self)
        assert not self.unused, f"unused dice after {self.rolled}"
        self.score = self.outcome.suffered
        self.after = {each.name: each for each in changes(situation, self.outcome)}
        self.fates = {fate.force.unit.name: fate for fate in self.outcome.fates.values()}

    def ask_all(self, *questions):
        return tuple(map(self._answer, questions))

    def _answer(self, question):
        if question.key == "ground" and question.unit in self._grounded:
            return "ground"
        for order in self._orders:
            if order in question.orders:
                return question.orders[order]
        return question.default if question.silent else super().ask_all(question)[0]

    def left(self, name):
        return [kind.standing for kind in self.after[name].kinds]

    def figure(self, name, number=1):
        return list(self.after[name].members())[number - 1].figure

    @property
    def questions(self):
        return [question.key for question in self.asked if question.key != "ground"]
