"""Checks how a caller wants to be told of tables."""

from collections.abc import Mapping
from typing import Protocol

from cardhall.engines.cards.faces import FACES
from cardhall.engines.errors import no_such
from cardhall.engines.languages.loading import face_in, find_language
from cardhall.server.runtime.errors import invalid
from cardhall.server.runtime.limits import check_length, too_many
from cardhall.server.tables.keys import clean_table_id
from cardhall.server.watching.encoding import Viewer
from cardhall.v1.table_service_pb2 import PlayRequest, WatchTableRequest


class _Worded(Protocol):
    """A request that may ask for sentences."""

    sentences: bool
    face: str
    language: str


def viewer_of(request: _Worded, player: str, views: bool = True) -> Viewer:
    face = FACES.get(request.face.strip().lower() or "french")
    if face is None:
        raise invalid("UNKNOWN_FACE", no_such("face", request.face, FACES))
    worded = face_in(face, find_language(request.language)) if request.sentences else None
    return Viewer(player, worded, views)


def stream_viewer_of(request: WatchTableRequest | PlayRequest, player: str, views: bool = True) -> Viewer:
    if not views and (request.views_only or request.changes):
        raise invalid(
            "BAD_SETTING", "eventsOnly leaves the views out, so it cannot go with viewsOnly or changes"
        )
    return viewer_of(request, player, views)._replace(events=not request.views_only, changes=request.changes)


def clean_cursors(cursors: Mapping[str, str], most: int) -> dict[str, str]:
    if len(cursors) > most:
        raise too_many("TOO_MANY_TABLES", "cursors", most)
    return {clean_table_id(table): check_length("cursor", cursor) for table, cursor in cursors.items()}
