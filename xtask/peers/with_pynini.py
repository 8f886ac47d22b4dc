"""Uniform balanced strings with pynini: with_pynini.py ATT COUNT MIN_LENGTH MAX_LENGTH"""

import sys
from pathlib import Path
from typing import Any

import pynini
from timing import report


def read(path: str) -> tuple[Any, Any]:
    """The automaton, and that of any one symbol. Each symbol is one ASCII character."""
    rows = [line.split() for line in Path(path).read_text().splitlines()]
    fst = pynini.Fst()
    fst.add_states(1 + max(int(state) for row in rows for state in row[:2]))
    fst.set_start(0)
    for row in rows:
        if len(row) == 1:
            fst.set_final(int(row[0]))
        else:
            label = ord(row[2])
            arc = pynini.Arc(label, label, 0, int(row[1]))  # type: ignore[attr-defined]
            fst.add_arc(int(row[0]), arc)
    return fst, pynini.union(*{row[2] for row in rows if len(row) > 1}).optimize()


def sample(language: Any, count: int) -> list[str]:
    # Pushing path counts to the start makes a weighted walk uniform over the strings.
    counted = pynini.arcmap(language, map_type="to_log64")
    pushed = pynini.push(counted, push_weights=True, remove_total_weight=True)
    paths = pynini.randgen(pushed, npath=count, seed=1, select="log_prob")
    return list(paths.paths().ostrings())


def generate(path: str, count: int, lengths: range) -> None:
    accepted, symbol = read(path)
    each = count // (2 * len(lengths))
    with open("pynini.tsv", "w") as out:
        for length in lengths:
            strings = (symbol**length).optimize()
            for label, language in [
                ("true", pynini.intersect(strings, accepted)),
                ("false", pynini.difference(strings, accepted)),
            ]:
                out.writelines(f"{s}\t{label}\n" for s in sample(language, each))


count, shortest, longest = map(int, sys.argv[2:])
report(
    lambda: generate(sys.argv[1], count, range(shortest, longest + 1)),
    lambda: len(Path("pynini.tsv").read_text().splitlines()),
)
