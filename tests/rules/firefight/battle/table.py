"""A battle with dice that are fixed by what they are rolled for."""

from bot.rules.dice import Faces
from bot.rules.firefight.battle.procedure import check, play_out
from bot.rules.firefight.battle.situation import Charge, End, Fight, Move, Shot, Turn, Way
from bot.rules.firefight.battle.state import Battle
from bot.rules.firefight.board import placing
from bot.rules.firefight.board.geometry import Shape
from bot.rules.firefight.board.terrain import Area
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.settings import Settings
from bot.rules.procedure import Play, of_kind
from tests.rules.firefight.armies import unit

STATS = {
    "SM": "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv3+",
    "IG": "WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+",
    "BOY": "WS4 BS2 S3 T4 W1 I2 A2 Ld7 Sv6+",
    "HERO": "WS5 BS5 S4 T4 W3 I5 A3 Ld10 Sv3+",
}


def squad(*lines, side="a", at=None, **more):
    """Typed out, or from the library by name. `at` is its middle."""
    made = FIREFIGHTS.from_library(lines[0])
    if made:
        made = made.but(id=unit("Marine MARINE").id, **more)
    else:
        words = (" ".join(STATS.get(word, word) for word in line.split(" ")) for line in lines)
        made = unit(*words, **more)
    made = made.but(side=side)
    if at:
        to = placing.Destination(*at)
        made = placing.place(made, made.survivors(), to, (), Settings()).unit
    return made


def foe(*lines, **more):
    return squad(*lines, side="b", **more)


def wood(x, y, width=6, depth=6, **more):
    shape = Shape(x, y, 0, 0, width / 2, depth / 2)
    return Area(**{"name": "Wood", "shape": shape, "cover": 4} | more)


def go(mover, do="move", **way):
    return Move(do=do, unit=mover.id, way=Way(**way))


def shoot(firer, target, **more):
    return Shot(unit=firer.id, target=target.id, **more)


def charge(charger, *targets, **more):
    return Charge(unit=charger.id, targets=tuple(each.id for each in targets), **more)


FIGHT = Fight()


class Game(Play):
    """`dice` maps words of a roll's name to its faces: one for all, or a list that is used up.

    Any other die shows 1, so by default everything misses and every Leadership test is passed.
    """

    def __init__(self, *units, terrain=(), objectives=(), begun=True, **settings):
        battle = Battle(terrain=terrain, objectives=objectives, first_turn=1 if begun else None)
        self.turn = Turn(units=units, battle=battle, settings=Settings(**settings), side="a")
        self.orders, self.answers = [], {}

    def do(self, *orders, **dice):
        self._dice = {words.replace("_", " "): faces for words, faces in dice.items()}
        self.notes, self.rolled, self.asked = [], [], []
        check(turn := self.turn.but(orders=orders))
        self.turn = Turn.model_validate_json(play_out(turn, self).turn.model_dump_json())
        return self

    def end_turn(self, **dice):
        following = "b" if self.turn.side == "a" else "a"
        return self.do(End(phases=4 - self.turn.phase, next_side=following), **dice)

    def roll(self, name, count, sides=6, *, by, label=""):
        faces = next((f for words, f in self._dice.items() if words in name.casefold()), 1)
        if count:
            self.rolled.append((name, count))
        if isinstance(faces, int):
            return Faces([faces] * count)
        return Faces([faces.pop(0) if faces else 1 for _ in range(count)])

    def ask_all(self, *questions):
        self.asked += [question for question in questions if not question.silent]
        return tuple(
            next(
                (q.orders[o] for o in self.orders if o in q.orders),
                self.answers.get(q.key, q.default),
            )
            for q in questions
        )

    def note(self, note):
        self.notes.append(note)

    def noted(self, kind):
        return of_kind(self.notes, kind)

    def dice_for(self, words):
        return [(name, count) for name, count in self.rolled if words in name]

    def __getitem__(self, was):
        return next(each for each in self.turn.units if each.id == was.id)

    def middle(self, was):
        x, y = placing.middle([member.figure.at for member in self[was].survivors()]).centre
        return round(x, 2), round(y, 2)
