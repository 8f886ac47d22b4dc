"""scikit-learn: with_sklearn.py extract|train|converge|predict FILE SEPARATOR CLASS...

`train` stops at scikit-learn's default tolerance, and `converge` goes on to the optimum.
"""

import pickle
import re
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from timing import report

MODEL = Path("sklearn.pickle")


def read(path: str) -> tuple[list[str], list[bool]]:
    rows = [line.split("\t") for line in Path(path).read_text().splitlines()]
    return [row[0] for row in rows], [row[1] == "true" for row in rows]


def grams(symbols: Sequence[str], k: int) -> list[tuple[str, ...]]:
    padded = ["^"] * (k - 1) + list(symbols) + ["$"] * (k - 1)
    return list(zip(*(padded[i:] for i in range(k)), strict=False))


def analyse(text: str, separator: str, classes: list[str]) -> list[str]:
    """The predicates that hold, for the classes that CountVectorizer has no analyser for."""
    symbols = text.split(separator) if separator else text
    found: list[str] = []
    for name in classes:
        family, k = name.split(":")[0], int(name.split(":")[1])
        if family in ("sl", "lt"):
            found += map(" ".join, grams(symbols, k))
        elif family in ("sp", "pt"):
            for length in range(1, k + 1):
                found += {"~" + " ".join(s) for s in combinations(symbols, length)}
        else:
            for length in range(1, k + 1):
                counts = Counter(map(" ".join, grams(symbols, length)))
                found += counts
                found += [f"{gram} twice" for gram, n in counts.items() if n > 1]
    return found


def pad(text: str, k: int, off_tier: str) -> str:
    projected = re.sub(off_tier, "", text) if off_tier else text
    return "^" * (k - 1) + projected + "$" * (k - 1)


def vectoriser(separator: str, classes: list[str]) -> Any:
    family, size, *rest = classes[0].split(":")
    if separator or len(classes) > 1 or family not in ("sl", "lt", "tsl"):
        analyser = partial(analyse, separator=separator, classes=classes)
        return CountVectorizer(analyzer=analyser, binary=True)
    k, off_tier = int(size), f"[^{rest[0]}]" if rest else ""
    prepare = partial(pad, k=k, off_tier=off_tier)
    return CountVectorizer(
        analyzer="char", ngram_range=(k, k), preprocessor=prepare, binary=True
    )


def main(job: str, path: str, separator: str, *classes: str) -> None:
    features = vectoriser(separator, list(classes))

    def train() -> None:
        tolerance = 1e-8 if job == "converge" else 1e-4
        solver = LogisticRegression(tol=tolerance, max_iter=10_000)
        model = make_pipeline(features, solver)
        MODEL.write_bytes(pickle.dumps(model.fit(*read(path))))

    def predict() -> None:
        scores = pickle.loads(MODEL.read_bytes()).decision_function(read(path)[0])
        Path("scores.txt").write_text("".join(f"{score}\n" for score in scores))

    if job == "extract":
        strings = read(path)[0]
        report(
            lambda: features.fit_transform(strings), lambda: len(features.vocabulary_)
        )
    else:
        report(predict if job == "predict" else train)


if __name__ == "__main__":
    main(*sys.argv[1:])
