from collections import Counter
from itertools import product

import pytest

from affray.engine.dice.sums import Sum, Term
from affray.engine.errors import BadAnswer
from affray.systems.scarterra.pool import BOTCH, Pool, Score, difficulty


def pool(dice, target=6, known=True, no_willpower="", **more):
    size = Sum.of(Term(dice, "dots"), known=known)
    return Pool("Roll", size, difficulty(Term(target, "set")), id="roll", no_willpower=no_willpower, **more)


def typed(question, text, entered=True):
    return question.take(question.parse(text, entered=entered))


@pytest.mark.parametrize("target", [2, 6, 10])
@pytest.mark.parametrize(("ones_cancel", "specialty", "willed"), list(product([True, False], repeat=3)))
def test_the_worked_out_chances_are_those_of_every_throw(target, ones_cancel, specialty, willed):
    question = pool(3, target, ones_cancel=ones_cancel, specialty=specialty, willed=willed)
    thrown = Counter(question.read(faces) for faces in product(range(1, 11), repeat=3))
    chances = {score: chance for score, chance in question.outcomes() if chance > 1e-12}
    assert chances == pytest.approx({score: ways / 1000 for score, ways in thrown.items()})


def test_a_hundred_dice_add_up():
    assert sum(chance for _, chance in pool(100, specialty=True).outcomes()) == pytest.approx(1)


def test_modifiers_are_summed_before_the_difficulty_is_held_to_its_limits():
    assert difficulty(Term(7, "axe"), [Term(5, "bashed"), Term(-1, "close")]).total == 10
    assert difficulty(Term(7, "axe"), [Term(5, "bashed"), Term(-3, "GM")]).total == 9
    assert str(difficulty(Term(5, "bite"), [Term(-6, "GM")])) == "5 bite − 6 GM + 3 limit of 2"


def test_a_bare_number_waits_for_enter_and_is_the_successes():
    assert pool(12).parse("1", entered=False) is None
    assert [typed(pool(12), text) for text in ("0", "3", "11")] == [Score(0), Score(3), Score(11)]
    assert (typed(pool(5), "B", entered=False), typed(pool(5), "N", entered=False)) == (BOTCH, Score(0))


def test_faces_are_taken_as_the_pool_fills_with_0_for_ten():
    assert pool(4).parse("/071", entered=False) is None
    answer = pool(4).parse("/0713", entered=False)
    assert (answer.faces, pool(4).take(answer)) == ((10, 7, 1, 3), Score(1))
    assert pool(4).marks(answer.faces) == ["success", "success", "one", "plain"]


@pytest.mark.parametrize(
    ("dice", "text", "successes"),
    [(4, "!/7111", 1), (3, "/9!81", 2), (3, "!2", 3), (3, "0!", 1), (3, "!B", 1)],
)
def test_willpower_adds_its_success_after_the_ones_have_cancelled(dice, text, successes):
    assert typed(pool(dice), text) == Score(successes, willed=True)


def test_willpower_already_declared_is_not_added_twice():
    assert typed(pool(3, willed=True), "!2") == typed(pool(3, willed=True), "2") == Score(3, willed=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6", "5 dice cannot give 6"),
        ("/77", "takes 5 dice, not 2"),
        ("2/7", "type the successes"),
        ("2B", "type the successes"),
        ("/", "type the successes"),
        ("!2", "none left"),
    ],
)
def test_what_cannot_be_the_roll_is_refused(text, message):
    with pytest.raises(BadAnswer, match=message):
        typed(pool(5, no_willpower="none left"), text)


def test_a_pool_on_paper_takes_successes_or_any_number_of_faces():
    question = pool(0, known=False)
    assert not question.rollable
    assert question.parse("/987", entered=False) is None
    assert (typed(question, "7"), typed(question, "/9871")) == (Score(7), Score(2))
