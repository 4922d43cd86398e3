"""Runs a scenario by its name, and prints its figures."""

import asyncio
import shutil
import statistics
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import partial
from pathlib import Path

from faults.checker import Findings
from faults.run import run_scenario
from faults.scenarios import Scenario

CLOCK_AIM_MS = 2_000
SHOWN_VIOLATIONS = 20


def figures(counts: Counter[str]) -> str:
    return "; ".join(f"{name} {count:,}" for name, count in sorted(counts.items()) if count)


def _report(name: str, findings: Findings) -> None:
    print(f"{name}: {figures(findings.counts)}")
    if late := findings.orphans_late_ms:
        print(
            f"  {len(late)} clocks of dead nodes fired {statistics.median(late):.0f} ms late at the median "
            f"and {max(late)} ms at worst; {sum(ms > CLOCK_AIM_MS for ms in late)} over {CLOCK_AIM_MS} ms"
        )
    if findings.recoveries:
        in_all, after = zip(*findings.recoveries, strict=True)
        print(
            f"  After {len(after)} primaries were killed, the next move was acknowledged "
            f"{statistics.median(after):.1f} s after the promotion at the median, "
            f"and {max(after):.1f} s at worst; "
            f"{statistics.median(in_all):.1f} and {max(in_all):.1f} s after the kill"
        )
    for violation in findings.violations[:SHOWN_VIOLATIONS]:
        print(f"  VIOLATION {violation}")


def run_and_report(name: str, scenario: Scenario, seed: str, moves: int) -> Findings:
    folder, began = Path(tempfile.mkdtemp(prefix=f"cardhall-faults-{name}-")), time.monotonic()
    tell = partial(print, f"{name:<16}", flush=True)
    try:
        findings = asyncio.run(run_scenario(scenario, folder, f"{seed} {name}", moves, tell))
    except Exception:  # such as a call that was refused for good; the other scenarios go on
        findings = Findings([f"the run broke off.\n{traceback.format_exc()}"])
    if scenario.fails_over and not scenario.replicas and not findings.counts["acknowledged and lost"]:
        findings.violations.append(
            "no loss was found, so this run does not show that the checker can find one"
        )
    findings.counts.update(seconds=round(time.monotonic() - began), violations=len(findings.violations))
    _report(name, findings)
    if findings.violations:
        print(f"  The logs are kept in {folder}")
    else:
        shutil.rmtree(folder)
    sys.stdout.flush()
    return findings
