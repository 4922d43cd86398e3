"""The descriptions of games, bots and sentences on the wire, in a language."""

from typing import cast

from google.protobuf.struct_pb2 import Struct, Value

from cardhall.engines.bots.levels import DESCRIPTIONS
from cardhall.engines.cards.notation import RANK_CODES
from cardhall.engines.cards.values import FOOL, NONE, RANK
from cardhall.engines.languages import labels
from cardhall.engines.rules.game import Counting, Game
from cardhall.engines.rules.moves import FOUL_FORM
from cardhall.engines.rules.options import Option, OptionType
from cardhall.engines.rules.zones import UNDEALT, Zone
from cardhall.engines.text.language import OTHER, Language, text_of
from cardhall.engines.text.phrases import Sentence
from cardhall.v1 import game_service_pb2 as pb
from cardhall.v1 import words_pb2


def encode_game(game: Game, language: Language) -> pb.Game:
    return pb.Game(
        id=game.id,
        name=language.translate(labels.name_of(game)),
        about=language.translate(labels.about_of(game)),
        seat_counts=sorted(game.seats),
        default_seat_count=game.seats[0],
        partners=len(game.sides(4)) == 2,
        side_counts={seats: count for seats in game.seats if (count := len(game.sides(seats))) < seats},
        options=[_encode_option(option, language) for option in game.all_options().values()],
        moves=[form.pattern for form in game.moves if form is not FOUL_FORM],
        face=game.face,
        revision=game.revision,
        has_foul=FOUL_FORM in game.moves,
        clockwise=game.clockwise,
        zones=[
            pb.ZoneKind(
                name=kind.name,
                role=f"ZONE_ROLE_{kind.role.name}",
                layout=f"ZONE_LAYOUT_{kind.spread.name}",
                label=language.translate(labels.zone_label(kind)),
                has_top=Zone(kind, 0 if kind.per_seat else NONE).has_top,
            )
            for kind in (UNDEALT, *game.zones)
        ],
        forms=[_encode_button(button, language) for button in labels.buttons_of(game)],
        counting=None if game.counting is None else _encode_counting(game.counting, game),
    )


def encode_bots(language: Language) -> list[pb.BotKind]:
    described = {bot: labels.bot_texts(bot) for bot in DESCRIPTIONS}
    return [
        pb.BotKind(id=bot, name=language.translate(name), about=language.translate(about))
        for bot, (name, about) in described.items()
    ]


def encode_sentence(sentence: Sentence, language: Language) -> words_pb2.Sentence:
    wordings = language.wordings(text_of(sentence))
    message = words_pb2.Sentence(key=sentence.key, text=wordings[OTHER], arguments=sentence.arguments)
    if sentence.plural and len(wordings) > 1:
        message.plural_argument = sentence.plural
        message.plural_texts.update(wordings)
    return message


def _encode_about(about: Sentence, language: Language) -> words_pb2.Phrase:
    return words_pb2.Phrase(key=about.key, rule=about.rule, text=language.translate(text_of(about)))


def _encode_button(button: labels.Button, language: Language) -> pb.MoveForm:
    return pb.MoveForm(
        verb=button.form.verb,
        kind=button.form.kind,
        tail=button.form.tail,
        verb_label=language.translate(button.verb),
        rest_label=language.translate(button.rest),
        about=None if button.about is None else _encode_about(button.about, language),
        high_stakes=button.high_stakes,
        pattern=button.form.pattern,
    )


def _encode_counting(counting: Counting, game: Game) -> pb.Counting:
    cards = [card for seats in game.seats for card in game.pack_for(seats) if card < FOOL]
    return pb.Counting(
        zones=[kind.name for kind in counting.zones],
        joined_zones=[kind.name for kind in counting.joined_zones],
        values={RANK_CODES[RANK[card]]: counting.values[card] for card in cards},
        two_aces=counting.two_aces,
        ace_bonus=counting.ace_bonus,
        target=counting.target,
        modulus=counting.modulus,
    )


def _encode_option(option: Option, language: Language) -> pb.Option:
    described = pb.Option(
        name=option.name,
        type=f"OPTION_TYPE_{option.type.name}",
        about=_encode_about(option.about, language),
        words=option.words,
        label=language.translate(labels.option_label(option)),
        word_labels={word: language.translate(text) for word, text in labels.word_labels(option).items()},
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
