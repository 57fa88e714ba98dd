"""Members, their devices, and the organisers' rights."""

import pytest

from ludo import LudoError
from ludo.clubs import links, members
from ludo.tables.devices import MOST_OF_A_KIND
from tests.clubs.founding import POLICY, club_of


def refused(action, *arguments):
    with pytest.raises(LudoError) as caught:
        action(*arguments)
    return caught.value.reason


def linked(club, by, device, member=None, shuts_out=False):
    club = links.make_link(club, by, f"link to {device}", member, shuts_out=shuts_out)
    return links.claim_link(club, f"link to {device}", device)


def working(club):
    return {key: person for key in club.devices if (person := club.person_of(key))}


def test_a_link_moves_a_member_to_another_device_and_can_shut_out_a_lost_one():
    club = linked(club_of("asha", "ben"), "asha", "tablet")
    assert club.person_of("tablet") == club.person_of("asha") == "asha"
    club = linked(club, "organiser", "new phone", "asha", shuts_out=True)
    assert working(club) == {"organiser": "organiser", "ben": "ben", "new phone": "asha"}


def test_a_link_is_no_token_and_opens_once():
    club = links.make_link(club_of("asha"), "asha", "link", None, shuts_out=False)
    assert refused(members.rename, club, "link", "asha", "Zoe") == "club_token_unknown"
    club = links.claim_link(club, "link", "tablet")
    assert links.claim_link(club, "link", "tablet") == club
    assert refused(links.claim_link, club, "link", "stranger") == "club_link_used"


def test_neither_links_nor_devices_pile_up():
    club = club_of("asha")
    for number in range(500):
        club = linked(club, "organiser", f"phone {number}", "asha")
    assert (len(working(club)), len(club.devices) < 300) == (MOST_OF_A_KIND + 1, True)
    assert {"organiser", "phone 499"} <= working(club).keys()


def test_a_link_is_void_once_its_maker_could_not_make_it_again():
    club = links.make_link(club_of("asha", "ben"), "organiser", "kept back", "asha", shuts_out=False)
    assert (
        refused(links.claim_link, members.hand_over(club, "organiser", "asha"), "kept back", "x")
        == "club_link_void"
    )


def test_a_recovery_link_opens_again_and_again_until_there_is_a_new_one():
    club = links.make_recovery_link(club_of(), "organiser", "first")
    club = links.claim_link(links.claim_link(club, "first", "phone"), "first", "laptop")
    club = links.make_recovery_link(club, "laptop", "second")
    assert list(working(club)) == ["organiser", "phone", "laptop", "second"]
    assert refused(links.claim_link, club, "first", "thief") == "club_link_void"


def test_a_club_is_handed_over_only_to_someone_who_has_opened_their_link():
    club = members.start_playing(club_of("asha"), "organiser", "unused", "Mum", POLICY)
    club = members.add(club, "organiser", "gran", "Gran", POLICY)
    club = links.make_link(club, "organiser", "unopened", "gran", shuts_out=False)
    assert refused(members.hand_over, club, "organiser", "gran") == "member_has_no_device"
    club = members.hand_over(club, "organiser", "asha")
    assert (club.organisers, club.member_of("organiser")) == (("asha",), "organiser")


def test_a_club_can_have_several_organisers_but_never_none():
    club = members.appoint(club_of("asha", "ben"), "organiser", "asha")
    club = members.dismiss(members.appoint(club, "asha", "ben"), "ben", "organiser")
    assert (club.organisers, club.devices["organiser"].loss) == (("asha", "ben"), "stepped_down")
    club = members.remove(club, "asha", "ben")
    assert refused(members.dismiss, club, "asha", "asha") == "last_organiser"


def test_a_removed_member_frees_their_name_and_place_and_an_organiser_keeps_the_club():
    club = members.hand_over(club_of("asha", "ben"), "organiser", "asha")
    club = members.remove(members.remove(club, "asha", "ben"), "asha", "asha")
    assert (club.roll, working(club), club.organisers) == ({}, {"asha": "asha"}, ("asha",))
    assert members.join(club, None, "new", "new", "ben", POLICY._replace(most_members=1)).roll == {
        "new": "ben"
    }
    again = members.start_playing(club, "asha", "asha 2", "Asha", POLICY)
    assert (again.member_of("asha"), again.organisers) == ("asha 2", ("asha 2",))


def test_merges_follow_on_from_each_other_and_a_second_tap_changes_nothing():
    club = members.merge(members.merge(club_of("a", "b", "c"), "organiser", "a", "b"), "organiser", "b", "c")
    assert (club.roll, club.ids_of("c"), club.member_of("a")) == ({"c": "c"}, ["a", "b", "c"], "c")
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
    assert refused(members.join, club, None, "new", "new", name, POLICY) == reason
    assert refused(members.rename, club, "ben", "ben", name) == reason
