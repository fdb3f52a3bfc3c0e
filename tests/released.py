"""Comparing today's output with what a release gave."""


def known(found, expected):
    """What was found, less the keys that later versions have added."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: known(found[key], value) for key, value in expected.items() if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(known, found, expected))
    return found
