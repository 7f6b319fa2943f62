"""Any input gives a result or a clear refusal: the fuzzer's targets, quickly and seeded."""

import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import BINARY, TEXT, attempt, library_file, roster_file
from tests.support import catalogues
from tests.support.rosters import VERSIONS, army, foot, hull, pick, weapon

ODD = ["", "99999999999", "1e999", "nan", *' -0²٣()",;\n\0']
NAMES = st.sampled_from(
    ["Warden", "Sergeant", "Rifles", "Combi-melta", "2x Rifle", "Standard Wargear", "", "(;"]
)
GUNS = st.sampled_from(['12"|4|5|Pistol', "24|X|-|Heavy 2", "|||", "6|D||RF"])
PROFILES = st.builds(foot, NAMES) | st.builds(hull, NAMES) | st.builds(weapon, NAMES, GUNS)


def by_name(target):
    return target.__name__


@st.composite
def spliced(draw, seeds, odd):
    """A sound input with a few of its words changed."""
    seed = draw(st.sampled_from(seeds))
    pattern = r"\w+|\W" if isinstance(seed, str) else rb"\w+|\W"
    words = re.findall(pattern, seed)
    other = st.sampled_from(re.findall(pattern, draw(st.sampled_from(seeds)))) | odd
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(words)))
        words[start : start + draw(st.integers(0, 2))] = [draw(other)]
    return seed[:0].join(words)


def selections(parts):
    return st.builds(
        lambda name, parts, number, type: pick(name, *parts, number=number, type=type),
        NAMES,
        st.lists(parts, max_size=4),
        st.sampled_from([1, 1, 1, 2, 9, 0, 500]),
        st.sampled_from(["unit", "model", "upgrade"]),
    )


@pytest.mark.parametrize("target", TEXT, ids=by_name)
@given(data=st.data())
def test_any_text(target, data):
    attempt(target, data.draw(st.text()))
    attempt(target, data.draw(spliced(TEXT[target], st.sampled_from(ODD))))


@pytest.mark.parametrize("target", BINARY, ids=by_name)
@given(data=st.data())
def test_any_bytes(target, data):
    odd = st.sampled_from([each.encode() for each in ODD]) | st.binary(max_size=4)
    attempt(target, data.draw(spliced(BINARY[target], odd)))


@given(selections(st.recursive(PROFILES, selections, max_leaves=12)), st.sampled_from(VERSIONS))
def test_any_tree_of_selections(selection, version):
    attempt(roster_file, army(selection, version=version))


def entries(parts):
    """Each is a function, since an element can be in only one tree."""
    limits = st.sampled_from([None, None, 0, 1, 1, 3, 500, -1])

    def made(name, parts, type, least, most):
        kind = {"default": f"e-{name}"} if type == "group" else {"type": type}
        make = catalogues.group if type == "group" else catalogues.entry
        return lambda: make(name, *(part() for part in parts), least=least, most=most, **kind)

    types = st.sampled_from(["unit", "model", "upgrade", "group"])
    return st.builds(made, NAMES, st.lists(parts, max_size=4), types, limits, limits)


LEAVES = st.builds(
    partial,
    st.sampled_from(
        [
            *(catalogues.foot, catalogues.gun, catalogues.link, catalogues.info),
            lambda name: catalogues.profile("Vehicle", name, "3|12|11|10"),
            lambda _: catalogues.rule("Artillery"),
        ]
    ),
    NAMES,
)


@settings(max_examples=50)
@given(entries(st.recursive(LEAVES, entries, max_leaves=12)))
def test_any_tree_of_entries(entry):
    attempt(library_file, catalogues.catalogue(entry()))
