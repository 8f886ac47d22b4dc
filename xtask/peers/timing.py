"""What the peers' scripts share. A timing leaves out Python's start and the imports."""

import json
import time
from collections.abc import Callable


def report(job: Callable[[], object], check: Callable[[], object] = str) -> None:
    """Prints how long `job` takes, and then what `check` makes of its result."""
    start = time.perf_counter()
    job()
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "result": check()}))
