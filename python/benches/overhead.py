"""The CPU time of a local cluster beside that of one process, on MM(4,10)."""

import json
import os
import subprocess
import sys
import time

BOARD, TOTAL = ["--json", "--rules", "mastermind", "--symbols", "10"], 55632


def cpu_seconds(name: str, *command: str) -> float:
    """That of the command and of all that it starts."""
    before, started = os.times(), time.monotonic()
    summary = json.loads(subprocess.check_output([sys.executable, "-m", *command, *BOARD]))
    after = os.times()
    assert (summary["total"], summary["proved"]) == (TOTAL, True)
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    print(f"{name}: {cpu:.1f} s of CPU in {time.monotonic() - started:.1f} s", flush=True)
    return cpu


if __name__ == "__main__":
    for _ in range(3):
        alone = cpu_seconds("one process", "pycowbell", "solve", "--threads", "1")
        shared = cpu_seconds("two workers", "pycowbell.cluster", "--workers", "2")
        print(f"ratio {shared / alone:.2f}")
