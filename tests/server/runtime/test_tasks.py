import asyncio
import json

from cardhall.server.runtime import tasks
from cardhall.server.runtime.metrics import Metrics


async def test_a_failure_is_logged_and_counted_and_a_loop_starts_again(caplog, monkeypatch):
    monkeypatch.setattr(tasks, "RESTART_SECONDS", 0)
    registry, group, runs = Metrics().registry, tasks.Tasks(), []
    before = registry.get_sample_value("cardhall_task_failures_total")

    async def fails_at_first():
        runs.append(len(runs))
        if len(runs) < 4:
            raise ValueError("the ace of spades")

    await asyncio.wait([group.start(fails_at_first())])
    await group.keep_running(fails_at_first)
    assert (runs, len(group)) == ([0, 1, 2, 3], 0)
    assert registry.get_sample_value("cardhall_task_failures_total") == before + 3
    lines = [json.loads(line) for line in caplog.messages]
    assert [line["error"] for line in lines] == ["ValueError"] * 3
    assert "fails_at_first" in lines[0]["frames"][-1] and "spades" not in caplog.text
