from affray.engine.matching import best_first, rank

NAMES = {name: name for name in ("Wolf rider", "Dire wolf", "Werewolf", "Wolf", "Épée", "Orc")}


def test_the_whole_name_comes_before_its_start_a_words_start_and_its_inside():
    assert best_first("wolf", NAMES) == ["Wolf", "Wolf rider", "Dire wolf", "Werewolf"]


def test_nothing_typed_keeps_the_order_and_accents_and_plurals_do_not_matter():
    assert best_first("", NAMES) == list(NAMES)
    assert (best_first("epee", NAMES), best_first("orcs", NAMES)) == (["Épée"], ["Orc"])


def test_scattered_letters_match_only_when_asked_for_and_after_the_description():
    assert rank("nxt", "Next turn") is None
    assert rank("nxt", "Next turn", scattered=True) > rank("fight", "Next turn", "Fight menu")
