"""Vowpal Wabbit, with its own command-line arguments."""

import sys

from timing import report
from vowpalwabbit import Workspace

report(lambda: Workspace(arg_list=[*sys.argv[1:], "--quiet"]).finish())
