import re

import httpx

from tests.support.nodes import NodeProcess


def get(node, path, **headers):
    return httpx.get(f"{node.http}/{path}", headers=headers, trust_env=False)


def test_the_welcome_ends_with_a_page_whose_files_are_served_under_a_strict_policy(node):
    assert node.welcome_file.read_text().endswith(f"{node.http}/\n")
    page = get(node, "")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    files = [get(node, path) for path in re.findall(r'(?:src|href)="\./(.*?)"', page.text)]
    types = {file.headers["content-type"].partition(";")[0] for file in files if file.is_success}
    assert types == {"image/svg+xml", "text/javascript", "text/css"}


def test_a_file_is_compressed_for_those_who_ask_and_not_sent_twice(node):
    packed, plain = get(node, "app.js"), get(node, "app.js", **{"accept-encoding": "identity"})
    assert packed.content == plain.content and packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert get(node, "app.js", **{"if-none-match": packed.headers["etag"]}).status_code == 304
    assert get(node, "app.js", **{"if-none-match": '"older"'}).status_code == 200


def test_a_flag_turns_the_page_off(tmp_path):
    with NodeProcess(tmp_path, "--no-web") as node:
        assert "ListGames" in get(node, "").text and get(node, "app.js").status_code == 404
        assert "browser" not in node.welcome_file.read_text()
