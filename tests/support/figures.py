import pytest


def nearly(value):
    """For the coach's JSON from another process, which may have thought plain, and so rounded otherwise."""
    if isinstance(value, dict):
        return {key: nearly(item) for key, item in value.items()}
    if isinstance(value, list):
        return [nearly(item) for item in value]
    return pytest.approx(value, abs=3e-6) if isinstance(value, float) else value
