"""Players' names: any script and any punctuation, but nothing that can steer a terminal or a line."""

import unicodedata

from ludo.core.errors import SetupError, excerpt, quoted

NAME_LENGTH = 40

_UNPRINTABLE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
# These would reverse the text that follows the name.
_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def checked_name(name: object) -> str:
    """The name as typed, without the spaces around it."""
    if not isinstance(name, str) or not name.strip():
        raise SetupError(
            f"a name needs at least one character, not {quoted(name)}",
            reason="name_empty",
            text=excerpt(name),
        )
    name = name.strip()
    if len(name) > NAME_LENGTH:
        raise SetupError(
            f"a name has at most {NAME_LENGTH} characters, not {len(name)}",
            reason="name_too_long",
            limit=NAME_LENGTH,
            length=len(name),
        )
    for character in name:
        if unicodedata.category(character) in _UNPRINTABLE_CATEGORIES or character in _DIRECTION_OVERRIDES:
            code_point = f"U+{ord(character):04X}"
            raise SetupError(
                f"a name cannot hold the control character {code_point}",
                reason="name_control_character",
                code_point=code_point,
            )
    return name
