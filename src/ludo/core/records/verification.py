"""Checks a record's dice against its proofs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ludo.core.records.proof import Proof, hash_of, proven_die
from ludo.core.records.record import Record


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
    verdict = Verdict(len(dice))
    for noted in noted_hashes:
        if all(proof.hash != noted for proof in record.proofs):
            verdict.mismatches.append(f"the record has no proof under the hash {noted}")
    for proof in record.proofs:
        span = f"rolls {proof.first} to {proof.first + proof.count - 1}" if proof.count else "rolls to come"
        if mismatch := _mismatch(proof, dice):
            verdict.mismatches.append(mismatch)
        elif proof.secret is None:
            verdict.remarks.append(f"the secret behind {span} is withheld until the game is over")
        elif noted_hashes and proof.hash not in noted_hashes:
            verdict.remarks.append(f"{span} are under a hash that was not noted before play: {proof.hash}")
        else:
            verdict.proven += proof.count
            if not proof.contributions:
                verdict.remarks.append(f"no player contributed to {span}, so the server alone chose them")
    if (uncovered := len(dice) - sum(proof.count for proof in record.proofs)) > 0:
        verdict.remarks.append(f"no proof covers {uncovered} of the rolls")
    return verdict


def _mismatch(proof: Proof, dice: Sequence[int]) -> str | None:
    if proof.numbers.stop - 1 > len(dice):
        return f"a proof runs to roll {proof.numbers.stop - 1}, but the record ends at roll {len(dice)}"
    if proof.secret is None:
        return None
    if hash_of(proof.secret) != proof.hash:
        return f"the secret does not match the hash {proof.hash}"
    for number in proof.numbers:
        due = proven_die(proof.secret, proof.contributions, number)
        if due != dice[number - 1]:
            return f"roll {number} is a {dice[number - 1]}, but the proof gives a {due}"
    return None
