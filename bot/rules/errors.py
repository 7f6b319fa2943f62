"""Refusals. Each message is plain text, written for the player who will read it."""


class Refusal(Exception):
    """Something a player asked for was not done, and nothing changed."""


class Invalid(Refusal, ValueError):
    """Input that cannot be read: names the option, what was wrong and a valid example.

    It is a `ValueError`, so a parser that raises it can serve as a pydantic validator.
    """

    def __init__(self, option: str, problem: str, example: str = "") -> None:
        super().__init__(option, problem, example)
        self.option = option
        self.problem = problem
        self.example = example

    def __str__(self) -> str:
        example = f" Example: {self.example}" if self.example else ""
        return f"{self.option}: {self.problem}{example}"


class Unknown(Invalid):
    """A name that matches nothing."""


class Ambiguous(Invalid):
    """Input that could mean more than one thing."""


class Illegal(Refusal):
    """Input that is understood, but that the game's rules forbid."""


class NotAllowed(Refusal):
    """A move that is another player's to make."""


class Stale(Refusal):
    """A move that answers something no longer open."""


def quoted(text: str, limit: int = 40) -> str:
    """A player's text as a refusal quotes it back."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"
