"""`cardhall words`: writes the PO files in which a plugin is translated."""

from pathlib import Path
from typing import Annotated

import typer

from cardhall.cli.terminal import printable
from cardhall.engines.errors import BadInput
from cardhall.engines.languages.checking import faults_in_file, wanted_by_plugin
from cardhall.engines.languages.loading import TRANSLATED
from cardhall.engines.languages.po_files import update_file
from cardhall.engines.registry import find_game


def words(
    game: Annotated[str, typer.Argument(metavar="GAME", help="An installed game.")],
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where its PO files are, or will be.")],
) -> None:
    """Add a plugin's new texts to its translations, for someone to fill in."""
    wanted = wanted_by_plugin(find_game(game))
    if not wanted:
        raise BadInput(f"cardhall itself translates every text of {game}")
    folder.mkdir(parents=True, exist_ok=True)
    for code in TRANSLATED:
        path = folder / f"{code}.po"
        update_file(path, code, wanted)
        left = len(faults_in_file(path, code, wanted))
        print(f"{printable(str(path))}: {left} of {len(wanted)} texts are still to translate")
