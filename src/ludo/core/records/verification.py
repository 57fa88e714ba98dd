"""Checks a record's dice against its proofs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ludo.core.records.proof import Proof, hash_of, proven_die
from ludo.core.records.record import Record
from ludo.core.records.spans import write_spans


@dataclass
class Verdict:
    rolls: int  # the opening ones too
    proven: int = 0
    mismatches: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # why rolls lack proof, or what a proof leaves open

    @property
    def is_proven(self) -> bool:
        return not self.mismatches and 0 < self.proven == self.rolls


def verify_dice(record: Record, noted_hashes: Sequence[str] = ()) -> Verdict:
    """With `noted_hashes`, only proofs under those count: any other could have been made afterwards."""
    dice = record.dice
    own = {number for span in record.own_rolls for number in span}
    unclaimed = set(range(1, len(dice) + 1)) - own
    verdict = Verdict(len(dice))
    for noted in noted_hashes:
        if all(proof.hash != noted for proof in record.proofs):
            verdict.mismatches.append(f"the record has no proof under the hash {noted}")
    for proof in record.proofs:
        span = f"rolls {proof.first} to {proof.first + proof.count - 1}" if proof.count else "rolls to come"
        numbers = [
            number
            for number in range(proof.first, min(proof.numbers.stop, len(dice) + 1))
            if number not in own
        ]
        unclaimed.difference_update(numbers)
        if mismatch := _mismatch(proof, numbers, dice):
            verdict.mismatches.append(mismatch)
        elif proof.secret is None:
            verdict.remarks.append(f"the secret behind {span} is withheld until the game is over")
        elif noted_hashes and proof.hash not in noted_hashes:
            verdict.remarks.append(f"{span} are under a hash that was not noted before play: {proof.hash}")
        else:
            verdict.proven += len(numbers)
            if not proof.contributions:
                verdict.remarks.append(f"no player contributed to {span}, so the server alone chose them")
    if own:
        listed = write_spans(record.own_rolls)
        verdict.remarks.append(f"the players threw {len(own)} of the rolls with their own dice: {listed}")
    if unclaimed:
        verdict.remarks.append(f"no proof covers {len(unclaimed)} of the rolls")
    return verdict


def _mismatch(proof: Proof, numbers: Sequence[int], dice: Sequence[int]) -> str | None:
    if proof.numbers.stop - 1 > len(dice):
        return f"a proof runs to roll {proof.numbers.stop - 1}, but the record ends at roll {len(dice)}"
    if proof.secret is None:
        return None
    if hash_of(proof.secret) != proof.hash:
        return f"the secret does not match the hash {proof.hash}"
    for number in numbers:
        due = proven_die(proof.secret, proof.contributions, number)
        if due != dice[number - 1]:
            return f"roll {number} is a {dice[number - 1]}, but the proof gives a {due}"
    return None
