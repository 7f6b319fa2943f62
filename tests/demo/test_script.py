import pytest

from bot.demo.script import Click, Direction, Line, ScriptError, Slash, Submit, decode, parse


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("  # a comment", None),
        ("/table show", Line(None, Slash("table show", {}))),
        (
            "/roll dice:20d6 4+ label:x",
            Line(None, Slash("roll", {"dice": "20d6 4+", "label": "x"})),
        ),
        (
            'Ann Lee: /roster add unit:"Panther G"',
            Line("Ann Lee", Slash("roster add", {"unit": "Panther G"})),
        ),
        (
            "/roll dice: 2d6 label: “a b”",
            Line(None, Slash("roll", {"dice": "2d6", "label": "a b"})),
        ),
        (
            r'/x a:"24\" S4" b:24" c:"k: v"',
            Line(None, Slash("x", {"a": '24" S4', "b": '24"', "c": "k: v"})),
        ),
        ("axis: [Ground: Boyz]", Line("axis", Click("Ground: Boyz"))),
        (r'axis: {name:X rows:"a\nb"}', Line("axis", Submit({"name": "X", "rows": "a\nb"}))),
        ("!wait 2 days", Line(None, Direction("wait", "2 days"))),
    ],
)
def test_lines(text, line):
    assert parse(text) == line


@pytest.mark.parametrize(
    "text", ["hello", "ann: hello", '/roll dice:"2d6', "/roll dice:1 dice:2", "[open"]
)
def test_lines_that_no_client_could_send(text):
    with pytest.raises(ScriptError):
        parse(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(encoding):
    assert decode("rené: /help\r\n".encode(encoding)) == "rené: /help\n"
