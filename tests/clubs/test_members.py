"""Members, their devices, and the organiser's rights."""

import pytest

from ludo import LudoError
from ludo.clubs import members
from ludo.clubs.club import Holder
from tests.clubs.founding import POLICY, club_of


def refused(action, *arguments):
    with pytest.raises(LudoError) as caught:
        action(*arguments)
    return caught.value.reason


def test_a_link_moves_a_member_to_another_device_and_can_shut_out_a_lost_one():
    club = members.link(club_of("asha", "ben"), "asha", "tablet", None, shuts_out=False)
    assert club.holder("tablet") == club.holder("asha") == Holder("asha")
    club = members.link(club, "organiser", "new phone", "asha", shuts_out=True)
    assert set(club.tokens) == {"organiser", "ben", "new phone"}
    assert club.holder("new phone") == Holder("asha")


def test_links_cannot_pile_up_and_never_shut_out_their_maker():
    club = club_of("asha")
    for number in range(50):
        club = members.link(club, "asha", f"link {number}", None, shuts_out=False)
    assert len(club.tokens) == members.TOKENS_PER_HOLDER + 1
    assert {"organiser", "asha", "link 49"} <= club.tokens.keys()


def test_a_token_that_is_only_the_organisers_as_a_player_cannot_shut_them_out():
    club = members.join(club_of(), "organiser", "mum", "Mum", POLICY)
    club = members.link(club, "organiser", "borrowed", "mum", shuts_out=False)
    club = members.link(club, "borrowed", "another", None, shuts_out=True)
    assert (club.holder("organiser"), club.holder("another")) == (Holder("mum", True), Holder("mum"))


def test_handing_over_leaves_one_organiser_who_must_have_a_device():
    club = members.join(club_of("asha"), "organiser", "mum", "Mum", POLICY)
    club = members.add(club, "organiser", "gran", "Gran", POLICY)
    assert refused(members.hand_over, club, "organiser", "gran") == "member_has_no_device"
    club = members.hand_over(club, "organiser", "asha")
    assert club.tokens == {"organiser": Holder("mum"), "asha": Holder("asha", True)}


def test_a_removed_member_frees_their_name_and_place_and_an_organiser_keeps_the_club():
    club = members.hand_over(club_of("asha", "ben"), "organiser", "asha")
    club = members.remove(members.remove(club, "asha", "ben"), "asha", "asha")
    assert (club.roll, club.tokens) == ({}, {"asha": Holder(None, True)})
    assert members.join(club, "new", "new", "ben", POLICY._replace(most_members=1)).roll == {"new": "ben"}


def test_merges_follow_on_from_each_other_and_a_second_tap_changes_nothing():
    club = members.merge(members.merge(club_of("a", "b", "c"), "organiser", "a", "b"), "organiser", "b", "c")
    assert (club.roll, club.ids_of("c"), club.holder("a")) == ({"c": "c"}, ["a", "b", "c"], Holder("c"))
    assert members.merge(club, "organiser", "b", "c") == club
    assert refused(members.merge, club, "organiser", "c", "c") == "merge_with_self"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("\uff21SHA", "member_name_taken"),
        ("as\u200bha", "member_name_taken"),
        ("asha\u3164", "member_name_taken"),
        ("a\ufe0fsha \u2800", "member_name_taken"),
        ("\u3164", "name_empty"),
        (" ", "name_empty"),
        ("\u200b", "name_empty"),
        ("x" * 41, "name_too_long"),
        ("a\nb", "name_control_character"),
    ],
)
def test_a_name_is_checked_on_joining_and_on_renaming(name, reason):
    club = club_of("asha", "ben")
    assert refused(members.join, club, "new", "new", name, POLICY) == reason
    assert refused(members.rename, club, "ben", "ben", name) == reason
