"""How often a process that plays fights looks for garbage."""

import gc

# Nearly all that it keeps is rules and their caches, so Python's usual 700 looks in vain.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def collect_seldom() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
