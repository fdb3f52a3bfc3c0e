from dataclasses import replace

import pytest

from affray.engine.present.players import players_view
from affray.engine.session.log import Blow, Line
from affray.engine.session.session import Session
from affray.engine.state.effects import Effect
from affray.engine.state.sides import PARTY
from affray.storage.examples import example
from affray.systems import TITLES, system_for


class Evening:
    """A game's example, started in roster order with nobody hidden or waiting."""

    def __init__(self, game):
        self.system = system_for(game)
        session = Session(self.system, example(game))
        for fighter in session.fight.fighters.values():
            fighter.hidden, fighter.status, fighter.effects = False, "fighting", ()
        session.begin(roll=False)
        self.fight, self.log = session.fight, []
        self.hero = next(f for f in self.fight.present() if f.side == PARTY and not f.profile.on_paper)
        self.foe, self.lurker, *_ = (f for f in self.fight.present() if f.side != PARTY)
        self.foe.name, self.lurker.name = "Ghoul 2", "Ghoul"

    def blow(self, attacker, target, aloud="", landed=True):
        text = f"{attacker} hits {target}"
        blow = Blow(attacker.id, target.id, "Hit", landed, "body", "SECRET roll", "SECRET sum", aloud or text)
        self.log.append(Line(text, "blow", ("SECRET detail",), blow))

    @property
    def view(self):
        return players_view(self.system, self.fight, self.log)

    def seen(self, fighter):
        return next((seen for seen in self.view.order if seen.name == fighter.name), None)


@pytest.fixture(params=TITLES)
def evening(request):
    return Evening(request.param)


@pytest.mark.parametrize("secret", [{"hidden": True}, {"status": "waiting"}])
def test_a_hidden_foe_or_a_reserve_is_nowhere_to_be_seen(evening, secret):
    lurker = evening.fight.fighters[evening.lurker.id] = replace(evening.lurker, name="Vampire", **secret)
    evening.fight.turn = lurker.id
    for attacker, target, aloud in (
        (lurker, evening.hero, ""),
        (evening.hero, lurker, ""),
        (evening.hero, evening.foe, "Ghoul 2 is thrown at the VAMPIRE's feet"),
    ):
        evening.blow(attacker, target, aloud)
        assert "vampire" not in repr(evening.view).lower()
    assert evening.view.blow.sentence.startswith("Ghoul 2 is struck")
    assert not any(seen.acting for seen in evening.view.order)


def test_a_hidden_ghoul_does_not_silence_a_blow_on_ghoul_2(evening):
    evening.lurker.hidden = True
    evening.blow(evening.hero, evening.foe, "Ghoul 2 reels")
    assert evening.view.blow.sentence == "Ghoul 2 reels"


def test_a_blow_on_a_hidden_foe_changes_nothing_on_the_display(evening):
    evening.lurker.hidden = True
    evening.blow(evening.hero, evening.foe)
    before = evening.view
    evening.blow(evening.hero, evening.lurker)
    assert evening.view == before


def test_a_hidden_foe_stays_secret_when_it_is_removed_and_its_id_is_used_again(evening):
    evening.lurker.name, evening.lurker.hidden = "Vampire", True
    evening.blow(evening.hero, evening.lurker)
    evening.fight.fighters[evening.lurker.id] = replace(evening.foe, id=evening.lurker.id, name="Rat")
    assert evening.view.blow is None


def test_a_foe_shows_words_and_looks_but_no_number_note_or_working(evening):
    foe = evening.foe
    foe.profile = foe.profile.revised(notes="SECRET note")
    foe.gain(Effect("SECRET curse", ("SECRET",), zone="body"))
    foe.gain(evening.system.rules.conditions["surprised"])
    evening.fight.title = evening.fight.notes = "SECRET plan"
    evening.blow(evening.hero, foe)
    portrait = evening.view.blow.target
    assert "SECRET" not in repr(evening.view)
    assert portrait.who.health == evening.system.present.gauge(foe).words
    assert portrait.who.conditions == ("surprised", "unaware")
    assert not any(
        letter.isdigit() for letter in repr((portrait.likeness[1:], portrait.boxes, portrait.who.health))
    )
    assert portrait.boxes == ()


def test_the_party_sees_its_own_health_in_numbers(evening):
    assert evening.seen(evening.hero).health == str(evening.system.present.gauge(evening.hero))


def test_who_is_next_passes_over_the_hidden_and_the_dead_and_into_the_next_round(evening):
    first, second, third, fourth, *_, last = evening.fight.present()
    second.hidden, third.status = True, "dead"
    assert [seen.name for seen in evening.view.order if seen.acting or seen.next] == [first.name, fourth.name]
    evening.fight.turn, evening.fight.to_act = last.id, ()
    assert evening.seen(first).next
    evening.fight.options = evening.fight.options.revised(initiative="every round")
    assert not any(seen.next for seen in evening.view.order)


def test_a_slain_foe_leaves_the_order_but_its_last_blow_is_shown(evening):
    evening.blow(evening.hero, evening.foe)
    evening.foe.status = "dead"
    assert evening.seen(evening.foe) is None
    assert evening.view.blow.target.who.health == "dead"


@pytest.mark.parametrize("game", TITLES)
def test_no_foe_is_shown_while_the_encounter_is_being_prepared(game):
    fight = example(game).fight
    view = players_view(system_for(game), fight, [])
    assert [seen.name for seen in view.order] == [f.name for f in fight.present() if f.side == PARTY]
    assert (view.acting, view.blow, view.strip) == (None, None, ())
    assert [each.who for each in view.waiting] == list(view.order)


def strike_in_play(evening, attacker, target, *, kills=False):
    """Through a session, which gives the line its ids."""
    encounter = example(evening.system.id)
    encounter.fight = evening.fight
    session = Session(evening.system, encounter)

    def strike(table, fight):
        blow = Blow(attacker.id, target.id, "Hit", True, "body", aloud=f"{attacker} hurts {target}.")
        table.record(Line, "A blow", "blow", (), blow)
        if kills:
            fight.set_status(fight.fighters[target.id], "dead")

    session.do("Strike", strike)
    evening.fight, evening.log = session.fight, encounter.log


def test_a_blow_that_kills_is_read_aloud_as_a_kill(evening):
    strike_in_play(evening, evening.hero, evening.foe, kills=True)
    assert (evening.view.blow.headline, evening.view.blow.sentence) == (
        "Slain",
        f"{evening.hero} kills Ghoul 2.",
    )


def test_a_hidden_attacker_stays_secret_under_a_new_name_and_its_kill_is_still_a_kill(evening):
    evening.lurker.name, evening.lurker.hidden = "Vampire", True
    strike_in_play(evening, evening.lurker, evening.foe, kills=True)
    revealed = evening.fight.fighters[evening.lurker.id]
    revealed.name, revealed.hidden = "Stranger", False
    assert (evening.view.blow.attacker, evening.view.blow.sentence) == (None, "Ghoul 2 is killed.")


def test_a_blow_on_the_hidden_is_not_shown_on_whoever_takes_its_id(evening):
    evening.lurker.hidden = True
    strike_in_play(evening, evening.hero, evening.lurker)
    evening.fight.fighters[evening.lurker.id] = replace(evening.foe, id=evening.lurker.id)
    assert evening.view.blow is None


def test_a_hidden_namesake_does_not_silence_a_line_that_has_ids(evening):
    evening.lurker.name, evening.lurker.hidden = "hurts", True
    strike_in_play(evening, evening.hero, evening.foe)
    assert evening.view.blow.sentence == f"{evening.hero} hurts Ghoul 2."


def test_a_blow_gives_way_to_whoever_acts_next(evening):
    strike_in_play(evening, evening.hero, evening.foe)
    assert evening.view.blow.fresh
    evening.fight.turn = evening.lurker.id
    assert (evening.view.blow.fresh, evening.view.acting.who.name) == (False, "Ghoul")


def test_the_acting_fighter_faces_its_melee_or_else_foes_who_can_be_seen(evening):
    evening.fight.turn, evening.lurker.hidden = evening.hero.id, True
    faced = [portrait.who.name for portrait in evening.view.opponents]
    assert len(faced) == 3 and "Ghoul" not in faced
    evening.fight.engage(evening.hero, evening.foe)
    assert [portrait.who.name for portrait in evening.view.opponents] == ["Ghoul 2"]


def test_the_strip_leaves_out_the_hidden(evening):
    evening.foe.at, evening.lurker.at, evening.lurker.hidden = 31, 77, True
    places = {token.at for knot in evening.view.strip for token in knot.tokens}
    assert 31 in places and 77 not in places
