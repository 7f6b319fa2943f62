"""Fuzzes one parser with atheris. It is not part of the test suite.

    uv run --with atheris python -m tests.fuzz.harness weapons -max_total_time=60

The targets are in targets.py. Options go to libFuzzer; an input that fails is saved as `crash-*`.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot"]):
    from tests.fuzz.targets import BINARY, TEXT, attempt


def main(name, *options):
    target = {each.__name__: each for each in (*TEXT, *BINARY)}[name]
    seeds = BINARY.get(target) or [text.encode() for text in TEXT[target]]

    def run(data):
        attempt(target, data if target in BINARY else data.decode(errors="ignore"))

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        longest = 20_000 if target in BINARY else 200
        atheris.Setup([name, corpus, "-timeout=5", f"-max_len={longest}", *options], run)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
