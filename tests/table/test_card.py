import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.posts import unmarked
from bot.rules.names import clean
from bot.table.card import bold, code, markdown, plain, player


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("**bold** _it_ ~~x~~ ||s|| `c`", r"\*\*bold\*\* \_it\_ \~\~x\~\~ \|\|s\|\| \`c\`"),
        ("<@123> <t:1:R> <#4>", r"\<@123> \<t:1:R> \<#4>"),
        ("[click](https://example.org)", r"[click\](https\://example.org)"),
        ("@everyone", "@\u200beveryone"),
        (
            "# big\n> quote\n- item\n-# small\n1. one",
            "\\# big\n\\> quote\n\\- item\n\\-# small\n1\\. one",
        ),
        ("-1 Case L\n+2 Case B\nTH# 10", "-1 Case L\n+2 Case B\nTH# 10"),
    ],
)
def test_text_stays_text(text, written):
    assert markdown(text, {}) == written


def test_marks_become_markdown_and_names_are_escaped_too():
    text = f"{bold(player(1))} types {code('a`*b')}"
    assert markdown(text, {1: "*Ann*"}) == "**\\*Ann\\*** types `aˋ*b`"
    assert plain(text, {1: "*Ann*"}) == "*Ann* types a`*b"


@given(st.text("\\*_~`|<>@#-+.[]():/ 1a\ufdd0\ufdd1\ufdd3").map(clean))
def test_whatever_a_player_types_reads_back_the_same(text):
    assert unmarked(markdown(f"{bold(text)}\n{text}", {})) == f"{text}\n{text}"
