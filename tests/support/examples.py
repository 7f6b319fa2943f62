"""The scripts that we print: those in examples/, and the manual's lessons."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def scripts(*, seeded=False):
    """Each as a test's parameter: a list of lines. One that fixes its own dice has its own test."""
    return [each for each in _scripts() if seeded == ("!seed 1" in each.values[0])]


def _scripts():
    for path in sorted(ROOT.glob("examples/*.txt")):
        yield pytest.param(path.read_text("utf-8").splitlines(), id=path.name)
    for page in PAGES:
        for lesson in re.split(r"\n#+ ", page.read_text("utf-8")):
            text = "".join(re.findall(r"```text\n(.*?)```", lesson, re.DOTALL))
            lines = re.findall(r"^> (.*)", text, re.MULTILINE) or text.splitlines()
            if lines:
                yield pytest.param(lines, id=f"{page.name}: {lesson.splitlines()[0]}")
