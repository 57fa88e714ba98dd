from dataclasses import replace

import pytest

from ludo.core.records.proof import hash_of
from ludo.core.records.record import write_record
from tests.cli.running import assert_refused, ludo
from tests.core.records.test_proof import OTHER_SECRET, SECRET, proven_record, with_proof
from tests.core.records.test_records import RECORD

PROVEN = write_record(proven_record())


@pytest.mark.parametrize(
    ("record", "flags", "status", "words"),
    [
        (PROVEN, [], 0, "rolls are proven"),
        (PROVEN, ["--hash", hash_of(SECRET).upper()], 0, "rolls are proven"),
        (PROVEN, ["--hash", hash_of(OTHER_SECRET)], 1, "no proof under the hash"),
        (PROVEN.replace(SECRET, OTHER_SECRET), [], 1, "does not match the hash"),
        (write_record(with_proof(proven_record(), secret=None)), [], 3, "withheld"),
        (RECORD, [], 3, "no proof covers 5"),
    ],
    ids=["proven", "noted hash", "other hash", "other secret", "mid-game", "no proof"],
)
def test_the_exit_status_gives_the_verdict(record, flags, status, words):
    result = ludo("verify", "-", *flags, stdin=record)
    assert result.returncode == status
    assert words in result.stdout + result.stderr


def test_a_mistyped_hash_is_refused():
    assert_refused(ludo("verify", "-", "--hash", "abc", stdin=PROVEN), "64 hex digits")


def test_the_rolls_named_as_sealed_are_the_servers_alone():
    whole = proven_record()
    first = len(whole.opening) + 1
    own = (range(first, first + 1), range(first + 2, first + 3))
    begun = replace(whole, entries=whole.entries[:4], own_rolls=own)
    result = ludo("verify", "-", stdin=write_record(with_proof(begun, count=first + 3, secret=None)))
    assert result.stdout.splitlines()[:3] == [
        "Not proven: no roll has a proof that can be checked.",
        f"Note: the secret behind rolls 1-{first - 1}, {first + 1}, {first + 3} is withheld"
        " until the game is over.",
        f"Note: the players threw 2 of the rolls with their own dice: {first}, {first + 2}.",
    ]
