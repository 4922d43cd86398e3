"""Where the console is served. clients/web/tests/console.spec.ts uses it."""

import httpx
import pytest

CONSOLE, TABLE = {"admin", "admin.js", "admin.css"}, {"app.js"}


@pytest.mark.parametrize(
    ("settings", "served"),
    [
        ({}, CONSOLE | TABLE),
        ({"no_console": True}, TABLE),
        ({"host_key": ""}, TABLE),
        ({"no_web": True}, CONSOLE),
    ],
)
async def test_it_needs_a_host_key_and_a_flag_turns_it_off(embedded, settings, served):
    async with httpx.AsyncClient(
        base_url=(await embedded(**settings)).http_url, trust_env=False, verify=False
    ) as http:
        files = {path: await http.get(f"/{path}") for path in CONSOLE | TABLE}
    assert {path for path, file in files.items() if file.status_code != 404} == served
    assert all("default-src 'none'" in files[path].headers["content-security-policy"] for path in served)
    assert "listAuditEntries" not in files["app.js"].text
