import pytest

from affray.engine.abilities.record import Ability, Amount, Clause, Duration
from affray.engine.abilities.sentence import sentence
from affray.engine.abilities.standing import Standing
from affray.engine.abilities.vocabulary import Vocabulary
from affray.engine.bundled import read_json
from affray.engine.dice.sums import Term
from affray.engine.errors import AffrayError
from affray.engine.state.effects import Effect

WORDS = Vocabulary.model_validate(
    {
        "rounds_a_minute": 6,
        "triggers": ["always", "on wound", "action"],
        "verbs": read_json("vocabulary.json")
        | {"lose": {"label": "Lose Wounds", "sentence": "loses {amount} Wounds", "amount": "Wounds"}},
        "words": {
            "tests": {"t": "Toughness"},
            "stats": {"parry": "parries"},
            "conditions": {"prone": "prone"},
            "numbers": {"magic": "Magic"},
            "circumstances": {"shield": "with a shield"},
            "immunities": {"poison": "poison"},
        },
    }
)
VENOM = {
    "name": "Ghoul venom",
    "when": "on wound",
    "do": [{"test": "t", "modifier": -10, "fail": [{"lose": 2}]}],
}


def test_a_verb_may_be_written_as_a_key():
    venom = Ability.read(VENOM)
    assert venom.id == "ghoul-venom"
    lose = Clause(verb="lose", amount=Amount(base=2))
    assert venom.do == (Clause(verb="test", what="t", modifier=-10, fail=(lose,)),)


@pytest.mark.parametrize(
    ("written", "amount"),
    [
        (3, Amount(base=3)),
        ("2d10", Amount(dice=2)),
        ("-1d10", Amount(dice=-1)),
        ("magic", Amount(per="magic")),
    ],
)
def test_an_amount_may_be_written_short(written, amount):
    assert Amount.model_validate(written) == amount
    assert Duration.model_validate(written) == Duration(amount=amount, unit="rounds")


def test_a_record_is_saved_without_its_defaults_and_reads_back():
    venom = Ability.read(VENOM | {"lasts": "for good"})
    saved = venom.model_dump(mode="json")
    assert saved.keys() == {"name", "id", "when", "do", "lasts"}
    assert Ability.read(saved) == venom


def test_a_misspelt_field_is_named():
    with pytest.raises(AffrayError, match="modifer"):
        Ability.read(VENOM | {"do": [{"test": "t", "modifer": -10}]})


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"do": [{"explode": 2}]}, "an effect must be one of .*'explode'"),
        ({"do": [{"test": "t", "fail": [{"cond": "sleepy"}]}]}, "cond must be one of prone"),
        ({"do": [{"lose": True, "amount": "luck"}]}, "an amount must be one of rating, magic"),
        ({"when": "always"}, "cannot be always on"),
        ({"when": "round end"}, "when must be one of always, on wound, action"),
    ],
)
def test_a_word_that_the_game_does_not_know_is_refused(change, fault):
    WORDS.check(Ability.read(VENOM))
    with pytest.raises(ValueError, match=f"Ghoul venom: .*{fault}"):
        WORDS.check(Ability.read(VENOM | change))


def test_a_record_reads_back_as_a_sentence():
    assert sentence(WORDS, Ability.read(VENOM)) == (
        "When it wounds, the victim tests Toughness at −10, and on a failure loses 2 Wounds."
    )


def test_standing_abilities_and_effects_add_up_with_their_reasons():
    drill = Ability.read({"name": "Drill", "do": [{"mod": "parry", "amount": 10, "while": ["shield"]}]})
    veteran = Ability.read({"name": "Veteran", "do": [{"grant": "drill"}, {"immune": "poison"}]})
    cramp = Effect("Cramp", modifiers=(("parry", -5),))
    standing = Standing([veteran, Ability.read(VENOM)], [cramp], {"drill": drill}.get)
    cramped = Term(-5, "cramp", "Cramp: parry")
    assert standing.terms("parry") == [cramped]
    assert standing.terms("parry", {"shield"}) == [Term(10, "Drill", "drill: parry"), cramped]
    assert standing.has("drill")
    assert standing.immunities == {"poison"}
    assert [ability.name for ability in standing.triggered["on wound"]] == ["Ghoul venom"]
