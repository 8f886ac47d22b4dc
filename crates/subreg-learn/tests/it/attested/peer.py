"""Learn a positive grammar with SigmaPie, and judge some strings by it.

Arguments: the family, k, the training words and the test strings, each list joined by commas.
Prints the tier, or else the alphabet, and then a 1 or a 0 for each test string.
"""

import contextlib
import sys

# It prints a greeting.
with contextlib.redirect_stdout(sys.stderr):
    from sigmapie.sl_class import SL
    from sigmapie.sp_class import SP
    from sigmapie.tsl_class import TSL


def main(family: str, k: str, words: str, tests: str) -> None:
    grammar = {"sl": SL, "sp": SP, "tsl": TSL}[family](k=int(k), data=words.split(","))
    grammar.extract_alphabet()
    grammar.learn()
    print("".join(sorted(grammar.tier if family == "tsl" else grammar.alphabet)))
    for test in tests.split(","):
        if family == "sp":
            # SP.scan is inverted for a positive grammar.
            accepted = set(grammar.subsequences(test)) <= set(grammar.grammar)
        else:
            accepted = grammar.scan(test)
        print(int(accepted))


if __name__ == "__main__":
    main(*sys.argv[1:])
