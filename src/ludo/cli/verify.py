"""`ludo verify`"""

from typing import Annotated

import typer

from ludo.cli.files import RecordFile, read_game
from ludo.core.errors import LudoError, quoted
from ludo.core.game import record_of
from ludo.core.records.proof import HASH_PATTERN
from ludo.core.records.verification import verify_dice
from ludo.core.text import tidy

_SOME_UNPROVEN = 3


def verify(
    file: RecordFile,
    hashes: Annotated[
        list[str] | None,
        typer.Option(
            "--hash",
            metavar="H",
            help="The hash noted before play. Repeat it for a continued or a restored game.",
        ),
    ] = None,
) -> None:
    """Check a record's dice against its proof. Rolls are numbered from 1, the opening rolls first.

    Exit 0: every roll is proven. Exit 1: a mismatch. Exit 3: some rolls have no proof.
    """
    noted = [tidy(text).replace(" ", "") for text in hashes or ()]
    for text in noted:
        if not HASH_PATTERN.fullmatch(text):
            raise LudoError(f"a hash is 64 hex digits, not {quoted(text)}")
    record = record_of(read_game(file))
    verdict = verify_dice(record, noted)
    if verdict.mismatches:
        raise LudoError(f"the dice do not match: {'; '.join(verdict.mismatches)}")
    if verdict.is_proven:
        print(f"All {verdict.rolls} rolls are proven.")
    elif verdict.proven:
        print(f"Not proven: a proof can be checked for only {verdict.proven} of {verdict.rolls} rolls.")
    else:
        print("Not proven: no roll has a proof that can be checked.")
    for remark in verdict.remarks:
        print(f"Note: {remark}.")
    if not noted:
        for proof in record.proofs:
            shown = "after the restore" if proof.restored else "before play"
            print(f"Compare with the hash shown {shown}: {proof.hash}")
    if not verdict.is_proven:
        raise typer.Exit(_SOME_UNPROVEN)
