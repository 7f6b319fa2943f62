"""Dice to roll, as players write them, and the faces that they show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.cells import plain_marks
from bot.rules.errors import Invalid, quoted

LONGEST_EXPRESSION = 100
MOST_DICE = 200
MOST_SIDES = 1000
LARGEST_NUMBER = 10_000
_DIGITS = {66: 2, 666: 3}


class Faces(tuple[int, ...]):
    """What the dice of one roll show, in order. In a DR the coloured die is first."""

    typed = False

    def __str__(self) -> str:
        return ",".join(map(str, self))


class TypedFaces(Faces):
    """Dice that a player rolled elsewhere. Wherever they are printed, they say so."""

    typed = True

    def __str__(self) -> str:
        return f"{super().__str__()} (typed)"


@dataclass(frozen=True)
class Term:
    """`2d6`, added or taken away."""

    count: int
    sides: int
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}D{self.sides}"

    @property
    def thrown(self) -> tuple[int, int]:
        """How many dice, of how many sides. A D66 is two D6, as tens and units; a D666, three."""
        digits = _DIGITS.get(self.sides)
        return (self.count * digits, 6) if digits else (self.count, self.sides)

    def read(self, thrown: Sequence[int]) -> Faces:
        """What each of its dice shows."""
        digits = _DIGITS.get(self.sides, 1)
        dice = (thrown[start : start + digits] for start in range(0, len(thrown), digits))
        return Faces(int("".join(map(str, die))) for die in dice)


@dataclass(frozen=True)
class Expression:
    """Dice and a constant. With `need`, each die plus the constant is a success or a failure."""

    terms: tuple[Term, ...]
    constant: int = 0
    need: int | None = None
    coloured: bool = False
    """An ASL DR: the first die is the coloured one."""

    def __str__(self) -> str:
        parts = [f"{'-' if term.sign < 0 else '+'}{term}" for term in self.terms]
        if self.coloured:
            parts = ["DR"]
        if self.constant or not parts:
            parts.append(f"{self.constant:+}")
        need = "" if self.need is None else f" {self.need}+"
        return "".join(parts).removeprefix("+") + need

    def result(self, rolled: list[Faces]) -> int:
        """The total, or the number of successes, given the faces of each term."""
        if self.need is not None:
            return sum(face + self.constant >= self.need for faces in rolled for face in faces)
        pairs = zip(self.terms, rolled, strict=True)
        return self.constant + sum(term.sign * sum(faces) for term, faces in pairs)


_NEED = re.compile(r"(?P<dice>.*[^\s+-])\s+(?P<need>[0-9]+)\s*\+")
_TERM = re.compile(r"\s*(?P<sign>[+-]?)\s*(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+)|(?P<n>[0-9]+))")
_ASL = re.compile(r"(?P<name>dr)\s*(?P<rest>[+-].*)?", re.IGNORECASE)


def parse_expression(text: str, option: str = "dice", example: str = "2d6+1") -> Expression:
    """Read `2d6`, `2D8+1`, `20d6 4+`, `3`, or ASL's `DR` (two dice) and `dr` (one)."""

    def refuse(problem: str) -> Invalid:
        return Invalid(option, problem, example)

    if len(text) > LONGEST_EXPRESSION:
        raise refuse(f"Dice take at most {LONGEST_EXPRESSION} characters, not {len(text)}.")
    rest = plain_marks(text).strip()
    coloured = False
    if asl := _ASL.fullmatch(rest):
        coloured = asl["name"] != "dr"
        rest = ("2d6" if coloured else "d6") + (asl["rest"] or "")
    need = None
    if counting := _NEED.fullmatch(rest):
        rest, need = counting["dice"], int(counting["need"])
    read = _read_terms(rest.lower())
    if read is None:
        raise refuse(f"I cannot read {quoted(text)} as dice or a number.")
    terms, constant = read
    expression = Expression(terms, constant, need, coloured and len(terms) == 1 and need is None)
    if problem := _out_of_bounds(expression):
        raise refuse(problem)
    return expression


def _read_terms(text: str) -> tuple[tuple[Term, ...], int] | None:
    terms, constant, position = [], 0, 0
    while position < len(text):
        match = _TERM.match(text, position)
        if match is None or (position and not match["sign"]):
            return None
        sign = -1 if match["sign"] == "-" else 1
        if match["n"]:
            constant += sign * int(match["n"])
        else:
            terms.append(Term(int(match["count"] or 1), int(match["sides"]), sign))
        position = match.end()
    return (tuple(terms), constant) if text else None


def _out_of_bounds(expression: Expression) -> str | None:
    terms = expression.terms
    if any(term.count < 1 for term in terms) or sum(t.thrown[0] for t in terms) > MOST_DICE:
        return f"Roll from 1 to {MOST_DICE} dice at a time."
    if any(not 2 <= term.sides <= MOST_SIDES for term in terms):
        return f"A die has from 2 to {MOST_SIDES} sides."
    if max(abs(expression.constant), expression.need or 0) > LARGEST_NUMBER:
        return f"Numbers go up to {LARGEST_NUMBER}."
    if expression.need is not None and (len(terms) != 1 or terms[0].sign < 0):
        return "Successes are counted on one kind of die, as in 20d6 4+."
    return None
