"""What a table knows of the club that it counts for. Everything else about clubs is in `clubs/`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ludo.core.color import Color
from ludo.core.records.occasion import FINAL


@dataclass(frozen=True, slots=True)
class ClubTie:
    id: str
    name: str  # as it was when the game was made
    members: Mapping[Color, str]
    # For a table of a tournament evening.
    evening: int | None = None
    round: int | None = None
    is_final: bool = False

    @property
    def written_round(self) -> str | None:
        return FINAL if self.is_final else str(self.round) if self.round else None

    def without(self, color: Color) -> "ClubTie":
        return replace(self, members={each: held for each, held in self.members.items() if each != color})

    def for_rematch(self) -> "ClubTie":
        """It counts for the club, but is no part of an evening."""
        return ClubTie(self.id, self.name, self.members)
