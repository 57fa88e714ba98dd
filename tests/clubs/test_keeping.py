"""Who becomes a member when a series is kept as a club."""

from itertools import count

from ludo.clubs import keeping
from ludo.tables.commands import ChangeSeat, Join
from tests.clubs.founding import POLICY, club_of
from tests.tables.parlour import Parlour
from tests.tables.rooms import rematch_lobby


def kept(parlour, game, by, **options):
    series, access = list(parlour.tables.values()), parlour.context(game).access
    return keeping.with_players(
        club_of(), series, access, keeping.Keeping(game, by, **options), map(str, count()).__next__, POLICY
    )


def test_a_seat_that_changed_hands_gives_two_members_and_one_who_came_back_stays_one():
    parlour, again = rematch_lobby("ben")
    for color, token, name in (("green", "zoe", "Zoe"), ("yellow", "ravi's tablet", "RAVI")):
        parlour.submit(again, ChangeSeat("ben", color, "open"))
        parlour.submit(again, Join(token, name))
    club, member_of = kept(parlour, again, "zoe", names={"red": "Ben"})
    names = [
        [club.name_of(member_of[seat.person]) for seat in each.seats.values()]
        for each in parlour.tables.values()
    ]
    assert [sorted(each) for each in names] == [["Asha", "Ben", "Ravi"], ["Ben", "Ravi", "Zoe"]]
    assert club.member_of("ravi") == club.member_of("ravi's tablet") is not None
    assert [club.name_of(each) for each in club.organisers] == ["Zoe"]


def test_people_at_one_screen_have_no_device_and_namesakes_are_told_apart():
    parlour, seats = Parlour(), {"red": "human", "green": "human", "yellow": "human", "blue": "bot:easy"}
    game = parlour.create("ben", seats, names={"red": "Sam", "green": "Sam"})
    club, _ = kept(parlour, game, "ben", me="green")
    assert club.roll == {"0": "Sam", "organiser": "Sam 2", "1": "Yellow"}
    assert club.with_devices == {"organiser"}
