"""Flags that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from cardhall.engines.cards.faces import FACES, Face
from cardhall.engines.errors import BadInput, no_such

Server = Annotated[
    str,
    typer.Option(
        metavar="HOST:PORT",
        envvar="CARDHALL_SERVER",
        help="A node's gRPC address, or ws://HOST:PORT for its HTTP port; or several with commas between.",
    ),
]
Token = Annotated[str, typer.Option(envvar="CARDHALL_TOKEN", help="Be this player, and not a new guest.")]
Tls = Annotated[bool, typer.Option("--tls", help="Reach the server by TLS.")]
TlsRoots = Annotated[Path | None, typer.Option(help="Reach it by TLS, and trust the roots in this PEM file.")]
Players = Annotated[
    int | None, typer.Option(min=1, max=99, help="How many seats; by default the game's usual number.")
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="An option of the game. May be repeated."),
]


def trust(tls: bool, roots: Path | None) -> bool | bytes:
    return roots.read_bytes() if roots else tls


def read_options(given: list[str] | None) -> dict[str, str]:
    """The values stay text, for the game to read. A name alone switches its option on."""
    pairs = [text.partition("=") for text in given or []]
    return {name.strip(): value.strip() if equals else "true" for name, equals, value in pairs}


FaceName = Annotated[
    str, typer.Option("--face", help=f"The cards' face: {', '.join(FACES)}. By default the game's own.")
]


def pick_face(name: str, default: str) -> Face:
    face = FACES.get(name.strip().lower() or default)
    if face is None:
        raise BadInput(no_such("face", name, FACES))
    return face
