"""A private authority, made with the least that openssl asks for, as many are."""

import subprocess
from pathlib import Path
from typing import NamedTuple


class Issued(NamedTuple):
    authority: Path
    cert: Path
    key: Path


def privately_issued(folder):
    """A certificate for 127.0.0.1. Its authority has no key usage, which strict verification demands."""
    folder.mkdir(exist_ok=True)
    (folder / "names").write_text("subjectAltName=IP:127.0.0.1")
    new_key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    for command in (
        f"req -x509 {new_key} -subj /CN=authority -keyout authority.key -out authority.pem",
        f"req {new_key} -subj /CN=server -keyout key.pem -out request.pem",
        "x509 -req -in request.pem -CA authority.pem -CAkey authority.key -extfile names -out cert.pem",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    return Issued(folder / "authority.pem", folder / "cert.pem", folder / "key.pem")
