"""Cards, moves and faces as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.engines.cards.faces import FACES
from cardhall.engines.cards.notation import RANK_CODES, SUIT_CODES, code_of, codes_of, read_cards
from cardhall.engines.cards.values import PACK_78
from cardhall.engines.errors import MalformedMove
from cardhall.engines.registry import all_games
from cardhall.engines.rules.moves import notation, read_move

FORMS = [form for game in all_games().values() for form in game.moves]
TYPED = st.lists(
    st.sampled_from(
        [word for form in FORMS for word in form.pattern.split()] + ["10", "T", "♥", "7", "FOOL", "٣", ","]
    )
    | st.text(max_size=3),
    max_size=5,
)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("PLAY th", "play 10H"),
        ("  play\t10 ♥️\r\n", "play 10H"),
        ("play ♤Q", "play QS"),
        ("playcc", "play CC"),
        ("play t 5", "play T5"),
        ("Play\u00a0Fool", "play FOOL"),
        ("bet  1   05", "bet 1 5"),
        ("bid62", "bid 62"),
        ("suit ♦", "suit D"),
        ("Title Run K♠, A♠, 7♠", "title run KS AS 7S"),
        ("title four t", "title four 10"),
        ("TITLE FOUR 7 SHORT", "title four 7 short"),
    ],
)
def test_a_move_is_read_in_any_case_and_spacing(typed, clean):
    assert notation(read_move(typed, FORMS)) == clean


@pytest.mark.parametrize(
    "typed", ["play", "play 1H", "play T22", "play T0", "play 10H 9H", "bid -1", "bid ٣", "bid 1e3"]
)
def test_a_miswritten_move_is_told_its_form(typed):
    with pytest.raises(MalformedMove, match=f"write it as: {typed.split()[0]} "):
        read_move(typed, FORMS)


@given(words=TYPED, glue=st.sampled_from(["", " "]))
def test_any_text_is_a_move_that_round_trips_or_is_clearly_refused(words, glue):
    try:
        move = read_move(glue.join(words), FORMS)
    except MalformedMove as refusal:
        assert str(refusal).isprintable()
    else:
        assert read_move(notation(move), FORMS) == move


@given(words=TYPED)
def test_any_text_is_cards_or_names_the_word_that_is_none(words):
    for face in FACES.values():
        try:
            cards = read_cards(face.to_notation(" ".join(words)))
        except ValueError as refusal:
            assert len(refusal.args) == 1 and " " not in refusal.args[0]
        else:
            assert read_cards(codes_of(cards)) == cards


@pytest.mark.parametrize("face", FACES.values(), ids=FACES)
def test_each_face_reads_what_it_writes_and_the_notation_too(face):
    for pack in (face.separator.join(map(face.card, PACK_78)), codes_of(PACK_78), codes_of(PACK_78).lower()):
        assert read_cards(face.to_notation(pack)) == PACK_78
    assert [face.to_notation(f"suit {name}") for name in face.suits[:4]] == [
        f"suit {code}" for code in SUIT_CODES[:4]
    ]
    assert [face.to_notation(face.rank(rank)) for rank in RANK_CODES] == list(RANK_CODES.values())


@pytest.mark.parametrize(
    ("face", "typed", "clean"),
    [
        ("french", "play Queen of Spades", "play QS"),
        ("italian", "play re di coppe", "play KH"),
        ("italian", "play Cavallo swords", "play CS"),
        ("swiss", "play 7 bells", "play 7D"),
        ("satire", "play A of Ice", "play AC"),
        ("satire", "play 10 green", "play 10S"),
        ("damjanicus", "play 3p", "play 9C"),
        ("damjanicus", "play 3P", "play KC"),
        ("damjanicus", "title eight r claim", "title eight H claim"),
        ("damjanicus", "title four Great 4 short", "title four A short"),
    ],
)
def test_cards_are_read_in_the_rulebooks_faces(face, typed, clean):
    assert notation(read_move(FACES[face].to_notation(typed), FORMS)) == clean


def test_the_faces_write_the_king_of_clubs():
    (king,) = read_cards("kc")
    written = [face.card(king) for face in FACES.values()]
    assert written == [code_of(king), "re di bastoni", "K of acorns", "3P", "K of Ice"]
