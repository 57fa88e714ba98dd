"""The ways in which a club says no. None of them changes it."""

from typing import ClassVar

from ludo.tables.refusals import Code, RefusalError

REASONS: dict[str, tuple[Code, str]] = {
    # Who may
    "no_such_club": ("not_found", "There is no such club. It may have been deleted."),
    "club_token_missing": ("unauthorized", "This needs a token of the club, as Authorization: Bearer TOKEN."),
    "club_token_unknown": ("unauthorized", "That token is not one of this club's."),
    "club_token_withdrawn": ("unauthorized", "That token no longer speaks for anyone in this club."),
    "only_organiser": ("forbidden", "Only the club's organiser can do that."),
    "not_admitted": ("forbidden", "Until an organiser admits you, you can play only your own seat."),
    "only_organiser_seats": ("forbidden", "In this club, only an organiser starts a game for other members."),
    "club_link_replaced": ("forbidden", "This club has a new link. Ask one of its members for it."),
    "club_link_void": ("forbidden", "That link no longer works."),
    "club_link_used": ("forbidden", "That link has been used already."),
    "last_organiser": ("conflict", "The club needs another organiser with a device first."),
    "club_is_closed": ("forbidden", "This club takes no new members. Ask its organiser."),
    "club_is_private": ("forbidden", "Only this club's admitted members can see that."),
    "projector_link_void": ("forbidden", "This projector link no longer works. Ask an organiser for one."),
    # Members
    "no_such_member": ("bad_request", "There is no such member in this club."),
    "member_name_taken": ("conflict", "The club already has a member named {name}."),
    "club_full": ("conflict", "This club has reached the limit of {limit:,} members."),
    "merge_with_self": ("bad_request", "Choose two different members to merge."),
    "member_in_evening": ("conflict", "{name} is in the tournament, so merge them once it is over."),
    "member_has_no_device": ("conflict", "{name} has no device yet. Send them their link first."),
    "member_not_admitted": ("forbidden", "{name} must be admitted before playing in a tournament."),
    # Games
    "no_such_club_game": ("not_found", "That game is not one of this club's."),
    "member_seated_twice": ("bad_request", "{name} can have only one seat."),
    "no_members_seated": ("bad_request", "A club's game needs at least one member in a seat."),
    "club_games_full": ("conflict", "This club has reached the limit of {limit:,} games."),
    "not_at_this_table": ("forbidden", "{name} has no seat in that game."),
    "already_in_club": ("conflict", "These games already belong to a club."),
    # Results from real boards
    "result_player_count": ("bad_request", "A result is for {least} to {most} players."),
    "result_uneven_teams": ("bad_request", "Each team needs two players."),
    "result_needs_winner": ("bad_request", "Someone must have finished ahead of someone else."),
    "result_needs_seats": ("bad_request", "Give a place to each seat of the table, or mark it absent."),
    "result_parts_partners": ("bad_request", "Partners share one place."),
    "result_not_entered": ("conflict", "Only a result from a real board can be corrected or withdrawn."),
    "result_has_changed": ("conflict", "That result has just been entered or changed. Look at it first."),
    "table_was_played": ("conflict", "That table's game was won on screen. Strike the game first."),
    "table_is_on_board": ("conflict", "This tournament is played on real boards."),
    "not_in_evening": ("bad_request", "{name} is not in that tournament."),
    "too_many_corrections": ("conflict", "This club has reached the limit of {limit:,} corrections."),
    # Seasons
    "no_such_season": ("not_found", "There is no such season."),
    "too_many_seasons": ("conflict", "This club has reached the limit of {limit:,} seasons."),
    "season_in_evening": ("conflict", "Finish the tournament before you start a new season."),
    # Importing
    "not_an_export": ("bad_request", "That file is not a club's export, which is a .json file."),
    "export_is_newer": (
        "bad_request",
        "That export is from a newer version of Fair Ludo. Upgrade to import it.",
    ),
    "export_damaged": (
        "bad_request",
        "That export is damaged or cut short, at {part}. Export the club again.",
    ),
    "export_has_too_many_members": ("too_large", "That club has more than the limit of {limit:,} members."),
    "export_has_too_many_games": ("too_large", "That club has more than the limit of {limit:,} games."),
    "club_is_here": ("conflict", "That club is already on this server."),
    "export_games_are_here": ("conflict", "That club's games already belong to a club on this server."),
    "club_was_here": (
        "conflict",
        "That club was here before. Whoever runs this server can bring it back with ludo clubs import.",
    ),
    # Evenings
    "no_such_evening": ("not_found", "There is no such tournament."),
    "evening_is_running": ("conflict", "A tournament is already going on."),
    "evening_is_over": ("conflict", "The tournament is over."),
    "entrant_count": ("bad_request", "A tournament is for {least} to {most} members."),
    "evening_full": ("conflict", "A tournament has room for {limit} members."),
    "too_few_present": ("conflict", "A round needs at least two members."),
    "tables_in_play": ("conflict", "Not every table has finished."),
}


class ClubRefusalError(RefusalError):
    reasons: ClassVar = REASONS
