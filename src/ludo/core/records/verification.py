"""Checks a record's dice against its proofs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ludo.core.records.proof import Proof, hash_of, proven_die
from ludo.core.records.record import Record, spans_of, write_spans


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
    own = _own_numbers(record)
    unclaimed = set(range(1, len(dice) + 1)) - own
    verdict = Verdict(len(dice))
    is_restored = any(proof.restored for proof in record.proofs)
    _check_noted_hashes(record.proofs, noted_hashes, verdict)
    if record.own_rolls and (first := record.own_rolls[0].start) <= len(record.opening):
        verdict.mismatches.append(f"own-dice lists roll {first}, but the server makes every opening roll")
    for proof in record.proofs:
        numbers = _covered(proof, len(dice), own)
        span = _named(numbers) if numbers else "rolls to come"
        unclaimed.difference_update(numbers)
        if proof.restored:
            verdict.remarks.append(
                f"the host restored this game from a backup on {proof.restored}, "
                f"and drew a new secret for the rolls from {proof.first} on"
            )
        if mismatch := _mismatch(proof, numbers, dice):
            verdict.mismatches.append(mismatch)
        elif is_restored and not numbers:
            continue  # a secret that gave no roll leaves nothing open
        elif proof.secret is None:
            verdict.remarks.append(f"the secret behind {span} is withheld until the game is over")
        elif noted_hashes and proof.hash not in noted_hashes:
            verdict.remarks.append(f"the hash over {span} was not noted before play: {proof.hash}")
        else:
            verdict.proven += len(numbers)
            if not proof.contributions:
                verdict.remarks.append(f"no player contributed to {span}, so the server alone chose them")
    if is_restored:
        verdict.remarks.append(
            "a record cannot show what a restore took back, or why: a host could restore to change the dice"
        )
    if own:
        verdict.remarks.append(_own_remark(record, own))
    if unclaimed:
        verdict.remarks.append(f"no proof covers {len(unclaimed)} of the rolls")
    return verdict


def _check_noted_hashes(proofs: Sequence[Proof], noted_hashes: Sequence[str], verdict: Verdict) -> None:
    """A restore keeps the game's first hash, but drops any that a restore since its backup had brought."""
    hashes = [proof.hash for proof in proofs]
    last_restore = max((index for index, proof in enumerate(proofs) if proof.restored), default=0)
    is_known_from_before = any(noted in hashes[:last_restore] for noted in noted_hashes)
    for noted in noted_hashes:
        if noted in hashes:
            continue
        lack = f"the record has no proof under the hash {noted}"
        if is_known_from_before:
            verdict.remarks.append(f"{lack}, which is sound only if a later restore took its rolls back")
        elif last_restore:
            verdict.mismatches.append(f"{lack} (if a restore brought that hash, give the game's first too)")
        else:
            verdict.mismatches.append(lack)


def without_failed_proofs(record: Record) -> Record:
    """The rolls that they covered are left unproven."""
    dice, own = record.dice, _own_numbers(record)
    sound = (proof for proof in record.proofs if not _mismatch(proof, _covered(proof, len(dice), own), dice))
    return replace(record, proofs=tuple(sound))


def _own_numbers(record: Record) -> set[int]:
    return {number for span in record.own_rolls for number in span if number > len(record.opening)}


def _covered(proof: Proof, last: int, own: set[int]) -> list[int]:
    return [number for number in range(proof.first, min(proof.numbers.stop, last + 1)) if number not in own]


def _named(numbers: Sequence[int]) -> str:
    """As in "rolls 1-2, 4"."""
    return f"{'roll' if len(numbers) == 1 else 'rolls'} {write_spans(spans_of(numbers), ', ')}"


def _own_remark(record: Record, own: set[int]) -> str:
    listed = write_spans(record.own_rolls, ", ")
    remark = f"the players threw {len(own)} of the rolls with their own dice: {listed}"
    throwers = enumerate((entry.color for entry in record.entries if entry.die), len(record.opening) + 1)
    # It may be true: a seat can go to a bot when a game is continued.
    if of_bots := [number for number, color in throwers if number in own and color in record.bots]:
        return f"the record says that {remark}, though a bot now has the seat that made {_named(of_bots)}"
    return remark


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
