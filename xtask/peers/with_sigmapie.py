"""Learning from a word list with SigmaPie: with_sigmapie.py FILE sl|sp|tsl K"""

import sys
from pathlib import Path

from sigmapie import SL, SP, TSL
from timing import report

grammar = {"sl": SL, "sp": SP, "tsl": TSL}[sys.argv[2]](k=int(sys.argv[3]))
grammar.data = Path(sys.argv[1]).read_text().split()


def learn() -> None:
    grammar.extract_alphabet()
    grammar.learn()


report(learn)
