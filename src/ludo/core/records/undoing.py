"""Taking back the end of a record."""

from dataclasses import replace

from ludo.core.records.record import Entry, Record
from ludo.core.records.spans import up_to


def cut_at(entries: tuple[Entry, ...], count: int, awaits_move: bool) -> tuple[Entry, ...]:
    """The first `count`. With `awaits_move`, the last of them loses its move."""
    return (*entries[: count - 1], entries[count - 1]._replace(move=None)) if awaits_move else entries[:count]


def undone(record: Record, count: int, awaits_move: bool) -> Record:
    """It with its entries cut short, and one more undo."""
    entries = cut_at(record.entries, count, awaits_move)
    kept = replace(record, entries=entries, line_numbers=(), undos=record.undos + 1)
    rolls = len(kept.dice)
    # A proof that ran past the record's end would read as a mismatch.
    proofs = (
        replace(proof, count=min(proof.count, rolls - proof.first + 1))
        for proof in record.proofs
        if proof.first <= rolls + 1
    )
    return replace(kept, proofs=tuple(proofs), own_rolls=up_to(record.own_rolls, rolls))
