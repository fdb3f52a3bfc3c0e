import pytest

from affray.engine.abilities.record import Amount
from affray.engine.abilities.typed_amounts import as_typed, read_amount
from affray.engine.abilities.vocabulary import Vocabulary
from affray.engine.errors import AffrayError

WORDS = Vocabulary(rounds_a_minute=6, triggers=(), words={"numbers": {"magic": "its user's Magic"}})


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ("3", {"base": 3}),
        ("−10", {"base": -10}),
        ("d10", {"dice": 1}),
        (" 2D10 - 1", {"dice": 2, "base": -1}),
        ("MAGIC", {"per": "magic"}),
        ("1d10+2xmagic", {"dice": 1, "per": "magic", "times": 2}),
        ("-its user's Magic / 2", {"per": "magic", "times": -1, "over": 2}),
        ("Rating + 1", {"per": "rating", "base": 1}),
    ],
)
def test_an_amount_is_read_as_typed_and_reads_back(typed, fields):
    assert read_amount(WORDS, typed) == Amount(**fields)
    assert read_amount(WORDS, as_typed(WORDS, Amount(**fields))) == Amount(**fields)


@pytest.mark.parametrize(
    "typed",
    ["", "lots", "1d6", "2d100", "3 +", "1.5", "magic + rating", "magic + magic", "@", "12345", "1 2"],
)
def test_what_is_no_amount_is_refused_with_what_would_do(typed):
    with pytest.raises(AffrayError, match=r"1d10 \+ 2. It may use its user's Magic, Rating"):
        read_amount(WORDS, typed)
