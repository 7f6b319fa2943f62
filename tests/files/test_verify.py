import copy
import gzip
import json

import pytest

from bot.files.verify import Tampered, Unreadable, read, verify


@pytest.fixture
async def log(club):
    said = await club.say("""
        ann: /roll dice:4d6
        ann: /roll dice:3d20 private:true
        ann: /roll dice:DR
        ann: /table dice reveal:true
        ann: [Reveal]
        ann: /roll dice:d1000 private:true
        ann: /table export format:json
    """)
    return json.loads(said.files["umpire-log.json"])


def check(log):
    return verify(read(json.dumps(log).encode()))


def test_an_honest_log_verifies(log):
    verdict = check(log)
    assert (verdict.checked, verdict.sealed, verdict.uncommitted) == (3, 1, 1)


def test_the_live_seed_and_its_private_rolls_stay_secret(log):
    assert [period["seed"] is None for period in log["periods"]] == [False, True]
    assert log["entries"][-1]["rolls"][0]["faces"] is None
    assert log["entries"][-1]["text"] == ""


def alter_a_face(log):
    faces = log["entries"][2]["rolls"][0]["faces"]
    faces[0] = faces[0] % 6 + 1


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (alter_a_face, "Roll 3, in entry 3, was altered"),
        (
            lambda log: log["entries"][0]["rolls"][0]["faces"].pop(),
            "Roll 1, in entry 1, was altered",
        ),
        (
            lambda log: log["entries"][1].update(interaction_id="5"),
            "Roll 2, in entry 2, was altered",
        ),
        (lambda log: log["entries"][1]["rolls"][0].update(faces=None), "Roll 2, .* taken out"),
        (lambda log: log["entries"].pop(1), "Roll 2 is missing"),
        (lambda log: log["entries"].pop(), "Roll 4 is missing"),
        (lambda log: log["entries"][1]["rolls"][0].update(number=None), "Roll 2 is missing"),
        (
            lambda log: log["entries"].insert(2, copy.deepcopy(log["entries"][1])),
            "Roll 2 is repeated",
        ),
        (lambda log: log["entries"].reverse(), "Roll 1 is out of order"),
        (lambda log: log["periods"][0].update(seed="00" * 32), "does not match its commitment"),
        (lambda log: log["periods"][0].update(seed=None), "has been taken out"),
    ],
)
def test_the_first_fault_is_named(log, tamper, finding):
    tamper(log)
    with pytest.raises(Tampered, match=finding):
        check(log)


def test_a_gzipped_or_resaved_log_reads_the_same(log):
    text = json.dumps(log)
    for data in (gzip.compress(text.encode()), text.encode("utf-8-sig"), text.encode("utf-16")):
        assert read(data) == read(text.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"# After-action report", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not an Umpire log"),
        (b'{"format": "umpire-log", "version": 2}', "newer Umpire"),
        (b'{"format": "umpire-log", "version": 1}', "At rolls"),
    ],
    ids=lambda value: value[:12],
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)
