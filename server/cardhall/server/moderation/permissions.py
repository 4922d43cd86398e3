"""What players may do: the games on offer, the calls that are kept to the host, and its hook."""

import secrets
from contextlib import suppress
from typing import Any

from cardhall.engines.errors import UnknownGame, no_such
from cardhall.engines.registry import all_games, find_game
from cardhall.server.identity.players import Players
from cardhall.server.moderation.hook import Hook, PlayerCall, load_hook
from cardhall.server.runtime.errors import StartupError, denied
from cardhall.server.settings import Settings
from cardhall.server.tables.summaries import Summaries


def games_on_offer(settings: Settings) -> list[str]:
    """Their ids, in the order given. Raises StartupError."""
    try:
        return list(dict.fromkeys(find_game(name).id for name in settings.games)) or list(all_games())
    except UnknownGame as error:
        raise StartupError(f"--games: {error}") from None


def kept_to_host(settings: Settings) -> list[str]:
    """The calls that players may not make."""
    return [
        *["CreateTable", "Rematch"] * settings.no_player_tables,
        *["CreateTournament"] * settings.no_player_tournaments,
        *["Rename"] * settings.no_renaming,
    ]


class Permissions:
    """Checks each call that changes something, moves aside."""

    def __init__(self, players: Players, summaries: Summaries, settings: Settings) -> None:
        hook = settings.hook
        function = load_hook(hook) if hook and isinstance(hook, str) else hook
        self._hook = Hook(function, settings.hook_timeout) if callable(function) else None
        self._games = games_on_offer(settings) if settings.games else []
        self._kept = kept_to_host(settings)
        self._keeps_names = settings.no_renaming
        self._players = players
        self._summaries = summaries

    async def check_player(self, method: str, request: Any, player: str, address: str) -> Any:
        """Gives the request as it is to take effect. Raises ApiError."""
        if method in self._kept:
            raise denied("HOST_ONLY", f"on this server, players may not call {method}")
        if self._keeps_names and method in ("CreateGuest", "EnterTournament"):
            request.name = f"Guest {100 + secrets.randbelow(900)}" if method == "CreateGuest" else ""
        if self._hook is None:
            return request
        profile = await self._players.profile(player)
        return await self._hook.check(
            PlayerCall(method, request, player, profile.user if profile else "", address)
        )

    async def check_game(self, method: str, request: Any) -> None:
        """For the host too. Tables and tournaments that exist already go on."""
        if self._games and (typed := await self._game_to_begin(method, request)) is not None:
            with suppress(UnknownGame):
                if find_game(typed).id in self._games:
                    return
            raise UnknownGame(no_such("game on offer", typed, self._games))

    async def _game_to_begin(self, method: str, request: Any) -> str | None:
        if method == "Rematch":
            return (await self._summaries.existing(request.table_id)).game
        if method == "CreateTournament":
            return str(request.settings.game)
        return str(request.game) if method in ("CreateTable", "EnterQuickMatch") else None
