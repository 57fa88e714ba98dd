"""The service's and the server's reasons for saying no, beside those of a table."""

from typing import ClassVar

from ludo.tables.refusals import Code, RefusalError

REASONS: dict[str, tuple[Code, str]] = {
    # The request
    "wrong_host": (
        "forbidden",
        "This server does not answer to that name. Its host can add it with --public-url.",
    ),
    "wrong_origin": ("forbidden", "Pages from other sites may not use this server."),
    "too_large": ("too_large", "That is larger than the limit of {limit:,} bytes."),
    "cut_short": ("bad_request", "The request did not arrive whole."),
    "not_json": ("bad_request", "The body must be a JSON object, sent as Content-Type: application/json."),
    "bad_field": ("bad_request", "'{field}': {problem}."),
    "bad_after": ("bad_request", "after is the last seq that you have, or 0 for every event."),
    "wrong_method": ("bad_request", "Method Not Allowed."),
    "no_such_address": ("not_found", "There is nothing at this address."),
    "no_such_game": ("not_found", "There is no such game. It may have been deleted."),
    "game_is_private": ("forbidden", "This game is in a private club. Only its players and members see it."),
    "token_missing": ("unauthorized", "This needs a seat's token, as Authorization: Bearer TOKEN."),
    "token_unknown": ("unauthorized", "That token is not one of this game's."),
    "create_key_missing": ("unauthorized", "Creating a game here needs a key, as Ludo-Create-Key: KEY."),
    "create_key_wrong": ("unauthorized", "That is not this server's key."),
    "only_host_machine": (
        "forbidden",
        "New games and clubs can be made only on the computer that is sharing this server.",
    ),
    # Limits
    "too_many_wrong_keys": (
        "rate_limited",
        "Too many wrong keys from your address. Try again in {seconds} s.",
    ),
    "too_many_rematches": (
        "forbidden",
        "This server allows no more rematches of this game. Someone with its key can start a new one.",
    ),
    "too_many_requests": ("rate_limited", "Too many requests from your address. Try again in {seconds} s."),
    "too_many_games": ("rate_limited", "Too many new games from your address. Try again in {seconds} s."),
    "too_many_clubs": ("rate_limited", "Too many new clubs from your address. Try again in {seconds} s."),
    "too_many_club_changes": (
        "rate_limited",
        "Too many changes to clubs from your address. Try again in {seconds} s.",
    ),
    "too_many_analyses": (
        "rate_limited",
        "Too many hints, replays and reviews from your address. Try again in {seconds} s.",
    ),
    "too_many_messages": ("rate_limited", "That is too many messages. Try again in {seconds} s."),
    "too_many_nudges": ("rate_limited", "You have just nudged. Try again in {seconds} s."),
    "too_many_sockets": ("rate_limited", "Too many games are open from your address."),
    "server_full": ("rate_limited", "This server is full."),
    # The server
    "game_damaged": ("storage", "This saved game is damaged. It has been left as it is."),
    "database_failed": (
        "storage",
        "The server could not use its database, so nothing was changed. Try again.",
    ),
    "database_silent": (
        "storage",
        "The database did not answer in time, so this may still take effect. Check before you try again.",
    ),
    "coach_busy": ("unavailable", "The coach is busy. Try again soon."),
    "worker_failed": ("unavailable", "The server could not work that out. Try again."),
    "cannot_open_network": (
        "forbidden",
        "Only plain `ludo` opens to the home network, from its own machine.",
    ),
    "no_home_network": ("conflict", "This machine is not on a home network."),
}


class ServiceRefusalError(RefusalError):
    reasons: ClassVar = REASONS

    def __init__(self, reason: str, *, retry_after: int | None = None, **values: object) -> None:
        super().__init__(reason, state=None, **values)
        self.retry_after = retry_after
