"""Checks translations against the English, and lists what is missing: `python scripts/check_language.py de`.

It fails on a message that is unused, whose places differ from the English, or that lacks a plural form.
A message that is missing or out of date is only listed, since the page shows it in English.
"""

import argparse
import sys
from pathlib import Path

from ludo.page import wording


def check(language: str, folder: Path) -> bool:
    try:
        translation = wording.translation_of(language, folder)
    except wording.CatalogueError as error:
        print(f"{language}: FAULT {error}")
        return False
    found = {
        "missing": translation.missing,
        "out of date": translation.out_of_date,
        "FAULT": translation.faults,
    }
    for kind, lines in found.items():
        for line in lines:
            print(f"{language}: {kind} {line}")
    print(
        f"{language}: {len(translation.messages)} translated, {len(translation.missing)} missing, "
        f"{len(translation.out_of_date)} out of date, {len(translation.faults)} faults; "
        f"digits: {wording.digits_of(language, translation)}"
    )
    return not translation.faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="by default, every translation")
    parser.add_argument("--folder", type=Path, default=wording.FOLDER, help="where the .po files are")
    arguments = parser.parse_args()
    languages = arguments.languages or wording.languages(arguments.folder)
    passed = [check(name, arguments.folder) for name in languages if name != wording.SOURCE_LANGUAGE]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
