"""Print scikit-learn's weights and bias for an svmlight file, a line for each C."""

import sys

from sklearn.datasets import load_svmlight_file
from sklearn.linear_model import LogisticRegression


def main(path: str, *costs: str) -> None:
    rows, labels = load_svmlight_file(path)
    for cost in costs:
        model = LogisticRegression(C=float(cost), tol=1e-8, max_iter=1000)
        model.fit(rows, labels)
        print(*model.coef_[0], *model.intercept_)


if __name__ == "__main__":
    main(*sys.argv[1:])
