"""The coach's round of the clubs' finished games."""

from ludo.service.log import LockedError
from tests.support.client import ok
from tests.support.clubs import RemoteClub
from tests.support.server import wait_until


def test_a_locked_club_waits_for_a_later_round_and_the_others_are_reviewed(host, client, monkeypatch):
    locked, other = (RemoteClub.create(client, "Asha", "Ben") for _ in range(2))
    store, reviewer, refused = host.service.log.clubs, host.service.clubs.reviewer, []

    def add_review(club_id, game_id, review, add=store.add_review):
        if club_id == locked.id:
            refused.append(game_id)
            raise LockedError(club_id)
        add(club_id, game_id, review)

    with monkeypatch.context() as patch:
        wake = reviewer.wake
        patch.setattr(reviewer, "wake", lambda: None)
        patch.setattr(store, "add_review", add_review)
        games = [club.new_game("Asha", "Ben") for club in (locked, other) * 4]
        for game in games:
            ok(game.internal("end"))
        client.portal.call(wake)
        held = {game.id for game in games[::2]}
        wait_until(lambda: refused and set(store.awaiting_review()) == held, "the other club's reviews")
        host.wait(0)
        assert len(set(refused)) == 1
    wait_until(lambda: host.wait(20) or not store.awaiting_review(), "a later round")
