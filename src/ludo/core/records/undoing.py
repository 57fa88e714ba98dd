"""Taking back the end of a record."""

from dataclasses import replace

from ludo.core.records.record import Record


def undone(record: Record, count: int, awaits_move: bool) -> Record:
    """Its first `count` entries, and one more undo. With `awaits_move`, the last of them loses its move."""
    entries = record.entries[:count]
    if awaits_move:
        entries = (*entries[:-1], entries[-1]._replace(move=None))
    kept = replace(record, entries=entries, line_numbers=(), undos=record.undos + 1)
    rolls = len(kept.dice)
    # A proof that ran past the record's end would read as a mismatch.
    proofs = (
        replace(proof, count=min(proof.count, rolls - proof.first + 1))
        for proof in record.proofs
        if proof.first <= rolls + 1
    )
    return replace(kept, proofs=tuple(proofs))
