import subprocess
import sys

import pytest


def umpire(*arguments, stdin="", cwd=None):
    command = [sys.executable, "-c", "from bot.cli import main; main()", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd)


def test_a_seeded_script_repeats_and_its_export_verifies(tmp_path):
    script = (
        "/roll dice:9d20\n/roll dice:nonsense\n/table dice reveal:true\n/table export format:json"
    )
    runs = [
        umpire("demo", "--script", "-", "--seed", 4, "--out", tmp_path, stdin=script) for _ in "12"
    ]
    assert [run.returncode for run in runs] == [0, 0]
    assert runs[0].stdout == runs[1].stdout
    verified = umpire("verify", tmp_path / "umpire-log.json")
    assert (verified.returncode, verified.stdout[:20]) == (0, "OK. 1 roll verified.")


def test_a_line_that_cannot_be_sent_ends_the_script_with_its_number():
    run = umpire("demo", "--script", "-", stdin="# first\n/roll dice:d6\n/roll sides:6\n")
    assert run.returncode == 2
    assert run.stderr.startswith("umpire: line 3: There is no option sides.")


@pytest.mark.parametrize("command", [["verify"], ["demo", "--script"]])
def test_a_missing_file_is_named(command, tmp_path):
    run = umpire(*command, tmp_path / "absent")
    assert run.returncode == 2
    assert "absent: No such file" in run.stderr
