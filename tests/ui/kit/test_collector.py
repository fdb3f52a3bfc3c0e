import gc
import weakref

from affray.ui.kit import collector


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_cycle_that_was_long_in_use_is_collected_in_the_end(monkeypatch):
    monkeypatch.setattr(gc, "get_threshold", lambda: (-1, 10, 10))
    cycle = Cycle()
    left = weakref.ref(cycle)
    gc.collect()
    del cycle
    assert left() is not None
    for _ in range(collector.WHOLE_EVERY):
        collector.collect_if_due()
    assert left() is None
