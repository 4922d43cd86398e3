"""The set phrases. They travel as keys, so each player can read them in their own language."""

from cardhall.engines.text.phrases import Sentence

PHRASES = {
    sentence.key: sentence
    for sentence in (
        Sentence("chat.hello", "Hello!"),
        Sentence("chat.good_luck", "Good luck!"),
        Sentence("chat.well_played", "Well played!"),
        Sentence("chat.thanks", "Thank you!"),
        Sentence("chat.sorry", "Sorry!"),
        Sentence("chat.one_moment", "One moment, please."),
        Sentence("chat.good_game", "Good game!"),
        Sentence("chat.again", "Another match?"),
        Sentence("chat.goodbye", "Goodbye!"),
    )
}
