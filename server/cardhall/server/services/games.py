"""GameService."""

from contextlib import suppress
from functools import cache

from cardhall.engines.bots import BOTS
from cardhall.engines.cards.faces import FACES
from cardhall.engines.languages.labels import how_to_play_in
from cardhall.engines.languages.loading import LANGUAGES, find_language
from cardhall.engines.registry import all_games, find_game
from cardhall.engines.rulebooks import common_rules, rules_of
from cardhall.engines.text.language import Language
from cardhall.engines.text.phrases import CATALOGUE
from cardhall.server.moderation.permissions import games_on_offer, kept_to_host
from cardhall.server.runtime.limits import page_size, page_start
from cardhall.server.settings import Settings
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.v1 import game_service_pb2 as pb
from cardhall.wire.games import encode_bots, encode_game, encode_sentence


class GameService:
    def __init__(self, settings: Settings) -> None:
        page = pb.BrowserTable(url=settings.web_url, port=settings.http_port, tls=bool(settings.tls_cert))
        self._page = None if settings.no_web else page
        self._offered = games_on_offer(settings)
        self._closed_calls = [*kept_to_host(settings), *([] if settings.archive_url else ["ReportPlayer"])]
        for game in all_games().values():
            for seats in game.seats:
                game.layout(seats)  # which puts its zones' names in the catalogue

    @open_to(OpenTo.ANYONE)
    async def list_games(self, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
        start, language = page_start(request.page_token), find_language(request.language)
        stop, games = start + page_size(request.page_size), _games_in(language)
        return pb.ListGamesResponse(
            games=[games[each] for each in self._offered[start:stop]],
            next_page_token=str(stop) if stop < len(self._offered) else "",
            bots=BOTS,
            faces=FACES,
            browser_table=self._page,
            bot_kinds=encode_bots(language),
            languages=LANGUAGES,
            closed_calls=self._closed_calls,
        )

    @open_to(OpenTo.ANYONE)
    async def get_rulebook(self, request: pb.GetRulebookRequest, call: Call) -> pb.GetRulebookResponse:
        game, language = find_game(request.game), find_language(request.language)
        response = pb.GetRulebookResponse(
            markdown=rules_of(game), common_markdown=common_rules(), section=game.section
        )
        with suppress(ImportError, OSError, ValueError):  # a plugin's fault, which `cardhall check` reports
            response.how_to_play = how_to_play_in(game, language)
        return response

    @open_to(OpenTo.ANYONE)
    async def get_catalogue(self, request: pb.GetCatalogueRequest, call: Call) -> pb.GetCatalogueResponse:
        language = find_language(request.language)
        return pb.GetCatalogueResponse(
            sentences=[encode_sentence(sentence, language) for _, sentence in sorted(CATALOGUE.items())],
            language=language.code,
        )


@cache
def _games_in(language: Language) -> dict[str, pb.Game]:
    return {game.id: encode_game(game, language) for game in all_games().values()}
