"""GameService."""

from typing import cast

from google.protobuf.struct_pb2 import Struct, Value

from cardhall.engines.bots import BOTS
from cardhall.engines.cards.faces import FACES
from cardhall.engines.registry import all_games, find_game
from cardhall.engines.rulebooks import common_rules, rules_of
from cardhall.engines.rules.game import Game
from cardhall.engines.rules.moves import FOUL_FORM
from cardhall.engines.rules.options import Option, OptionType
from cardhall.engines.rules.zones import UNDEALT
from cardhall.engines.text.phrases import CATALOGUE
from cardhall.server.runtime.limits import page_size, page_start
from cardhall.server.settings import Settings
from cardhall.server.transport.calls import Call, OpenTo, open_to
from cardhall.v1 import game_service_pb2 as pb
from cardhall.v1 import words_pb2


class GameService:
    def __init__(self, settings: Settings) -> None:
        page = pb.BrowserTable(url=settings.web_url, port=settings.http_port, tls=bool(settings.tls_cert))
        self._page = None if settings.no_web else page
        self._games = [_describe(game) for game in all_games().values()]
        for game in all_games().values():
            for seats in game.seats:
                game.layout(seats)  # which puts its zones' names in the catalogue

    @open_to(OpenTo.ANYONE)
    async def list_games(self, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
        start = page_start(request.page_token)
        stop = start + page_size(request.page_size)
        more = str(stop) if stop < len(self._games) else ""
        return pb.ListGamesResponse(
            games=self._games[start:stop],
            next_page_token=more,
            bots=BOTS,
            faces=FACES,
            browser_table=self._page,
        )

    @open_to(OpenTo.ANYONE)
    async def get_rulebook(self, request: pb.GetRulebookRequest, call: Call) -> pb.GetRulebookResponse:
        return pb.GetRulebookResponse(
            markdown=rules_of(find_game(request.game)), common_markdown=common_rules()
        )

    @open_to(OpenTo.ANYONE)
    async def get_catalogue(self, request: pb.GetCatalogueRequest, call: Call) -> pb.GetCatalogueResponse:
        return pb.GetCatalogueResponse(
            sentences=[
                words_pb2.Sentence(key=key, text=sentence.text, arguments=sentence.arguments)
                for key, sentence in sorted(CATALOGUE.items())
            ]
        )


def _describe(game: Game) -> pb.Game:
    return pb.Game(
        id=game.id,
        name=game.name,
        about=game.about,
        seat_counts=sorted(game.seats),
        default_seat_count=game.seats[0],
        partners=game.partners,
        options=[_describe_option(option) for option in game.all_options().values()],
        moves=[form.pattern for form in game.moves if form is not FOUL_FORM],
        face=game.face,
        revision=game.revision,
        has_foul=FOUL_FORM in game.moves,
        clockwise=game.clockwise,
        zones=[
            pb.ZoneKind(
                name=kind.name, role=f"ZONE_ROLE_{kind.role.name}", layout=f"ZONE_LAYOUT_{kind.spread.name}"
            )
            for kind in (UNDEALT, *game.zones)
        ],
    )


def _describe_option(option: Option) -> pb.Option:
    about = words_pb2.Phrase(key=option.about.key, rule=option.about.rule, text=option.about.text)
    described = pb.Option(
        name=option.name, type=f"OPTION_TYPE_{option.type.name}", about=about, words=option.words
    )
    if option.type not in (OptionType.FLAG, OptionType.WORD):
        described.min, described.max = option.low, option.high
    if option.type not in (OptionType.SEAT, OptionType.NUMBER_PER_SEAT):
        described.default_value.CopyFrom(_as_value(option.default))
    described.default_by_seat_count.update(dict(option.other_defaults))
    return described


def _as_value(default: object) -> Value:
    holder = Struct()
    holder.update({"default": cast(str, default)})
    return holder.fields["default"]
