"""Who becomes a member when a series is kept as a club."""

from ludo.clubs import keeping
from ludo.clubs.club import Holder
from ludo.tables.commands import ChangeSeat, Join
from tests.clubs.founding import POLICY, club_of
from tests.tables.parlour import Parlour
from tests.tables.rooms import rematch_lobby


def kept(parlour, game, by, **options):
    return keeping.with_players(
        club_of(), list(parlour.tables.values()), keeping.Keeping(game, by, **options), str, POLICY
    )


def test_a_seat_that_changed_hands_gives_two_members_and_one_who_came_back_stays_one():
    parlour, again = rematch_lobby("ben")
    for color, token, name in (("green", "zoe", "Zoe"), ("yellow", "ravi's tablet", "RAVI")):
        parlour.submit(again, ChangeSeat("ben", color, "open"))
        parlour.submit(again, Join(token, name))
    club, seated = kept(parlour, again, "zoe", names={"red": "Ben"})
    names = [[club.name_of(member) for member in table.values()] for table in seated.values()]
    assert [sorted(each) for each in names] == [["Asha", "Ben", "Ravi"], ["Ben", "Ravi", "Zoe"]]
    assert club.holder("ravi") == club.holder("ravi's tablet")
    assert club.holder("organiser") == Holder(club.holder("zoe").member, is_organiser=True)


def test_people_at_one_screen_have_no_device_and_namesakes_are_told_apart():
    parlour, seats = Parlour(), {"red": "human", "green": "human", "yellow": "human", "blue": "bot:easy"}
    game = parlour.create("ben", seats, names={"red": "Sam", "green": "Sam"})
    club, _ = kept(parlour, game, "ben", me="green")
    assert club.roll == {"0": "Sam", "1": "Sam 2", "2": "Yellow"}
    assert club.tokens == {"organiser": Holder("1", is_organiser=True)}
