"""Reading a list of names as people paste it: from a spreadsheet, a document, a message or a CSV file."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from ludo.clubs.protocol import PastedColumn, PastedName
from ludo.core.names import NAME_LENGTH, name_key

# What heads a column of names, in the page's languages.
_NAME_HEADINGS = """
    name, names, full name, first name, firstname, last name, lastname, given name, family name, surname,
    forename, pupil, pupils, student, students, player, players, member, members, class list, pupil name,
    student name, student names, player name, name of student, الاسم, اسم, الأسماء, الاسم الأول, الاسم الكامل,
    اسم العائلة, اسم الطالب, الطلاب, নাম, পদবি, শিক্ষার্থী, শিক্ষার্থীর নাম, navn, navne, fornavn, efternavn, elev,
    elever, namen, vorname, nachname, familienname, schüler, schülerin, klassenliste, nombre, nombres,
    apellido, apellidos, nombre completo, alumno, alumnos, alumna, estudiante, estudiantes, nom, noms, prénom,
    prénoms, nom de famille, élève, élèves,
    नाम, उपनाम, छात्र, छात्र का नाम, विद्यार्थी, نام, طالب علم, طالب علم کا نام
"""
_FAMILY_HEADINGS = """
    last name, lastname, family name, surname, اسم العائلة, পদবি, efternavn, nachname, familienname, apellido,
    apellidos, nom, nom de famille, उपनाम
"""
_MOST_COLUMNS = 12
# With fewer rows, a column that repeats itself may well be a family's name.
_ROWS_TO_JUDGE_BY = 6

_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Control characters, and the marks of direction that come along from a right-to-left document.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_BULLET = re.compile(r"^(?:[-\u2013\u2014*+>]\s+|[•◦▪‣·●○■□☐☑✓\uf0b7]\s*)")
_NUMBER = re.compile(r"^[#(]?\d{1,4}(?:\s*[-.):\u0964\u06d4\u2013\u2014]+\s*|\s+)(?=\D)")
_ADDRESS = re.compile(r"\s*<?\S+@\S+\.\S+")
_QUOTED = re.compile("^[\"'“„\u2018«»](.*)[\"'”“\u2019»«]$")
_COMMAS = re.compile("[,;،؛]")


def _plain(text: str) -> str:
    """Without case, accents or punctuation, and whatever the order of its words."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name_key(text)))
    spaced = "".join(" " if unicodedata.category(each)[0] == "P" else each for each in letters)
    return " ".join(sorted(spaced.split()))


_NAMING, _FAMILY = ({_plain(each) for each in text.split(",")} for text in (_NAME_HEADINGS, _FAMILY_HEADINGS))


def read(
    text: str, members: Iterable[str], columns: Sequence[int] | None = None
) -> tuple[list[PastedName], list[PastedColumn]]:
    """Each name and what stands in its way. `columns` are those to use, where the guess was wrong."""
    rows = _rows(text)
    heading = next((at for at, row in enumerate(rows[:3]) if any(map(_names_a_column, row))), -1)
    if heading < 0 and len(rows) > 1 and rows[0][0].endswith(":"):
        heading = 0
    width = max(map(len, rows), default=0)
    rows = [[*row, *[""] * (width - len(row))] for row in rows]
    guessed = _name_columns(rows[heading] if heading >= 0 else [], rows[heading + 1 :])
    used = guessed
    if columns is not None:
        used = [at for at in dict.fromkeys([*guessed, *range(width)]) if at in columns]
    names = [(" ".join(filter(None, (row[at] for at in used))), n <= heading) for n, row in enumerate(rows)]
    samples = [next((row[at] for row in rows[max(heading, 0) :] if row[at]), "") for at in range(width)]
    return _judged([each for each in names if name_key(each[0])], members), [
        {"sample": sample[:NAME_LENGTH], "is_used": at in used} for at, sample in enumerate(samples)
    ]


def _rows(text: str) -> list[list[str]]:
    text = _LINE_BREAK.sub("\n", text).replace("\0", "")
    lines = [line for line in text.split("\n") if line.strip()]
    rows = _split(text, delimiter := _delimiter(lines))
    if len(lines) == 1:  # the names side by side
        cells = rows[0] if "\t" in text.strip() else _split(_COMMAS.sub(",", lines[0]), ",")[0]
        rows = [[cell] for cell in cells]
    elif delimiter == "," and _runs_on(rows):
        rows = [[cell] for row in rows for cell in row]
    tidied = ([_tidied(cell) for cell in row[:_MOST_COLUMNS]] for row in rows)
    return [row for row in tidied if any(row)]


def _runs_on(rows: Sequence[Sequence[str]]) -> bool:
    """Names with commas between them, over several lines. A CSV file's rows are all of one length."""
    cells = [cell for row in rows for cell in row if cell.strip()]
    is_ragged = len({len(row) for row in rows if "".join(row).strip()}) > 1
    return is_ragged and all(_is_wordy(cell) and not _names_a_column(cell) for cell in cells)


def _split(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:  # a quotation mark that is no spreadsheet's, and would swallow the lines after it
        return [line.split(delimiter) for line in text.split("\n") if line.strip()]


def _delimiter(lines: Sequence[str]) -> str:
    """One comma on each line is more often `Rao, Asha` than two columns."""
    if any("\t" in line for line in lines):
        return "\t"
    for mark in ";,":
        inner = [line.strip(f" {mark}") for line in lines]
        if inner and all(mark in line for line in inner):
            first = _split(inner[0], mark)[0]
            if mark == ";" or len(first) > 2 or any(_names_a_column(c) or not _is_wordy(c) for c in first):
                return mark
    return "\t"


def _tidied(cell: str) -> str:
    cell = " ".join(_UNWANTED.sub("", " ".join(cell.split())).split())
    cell = _ADDRESS.sub("", _NUMBER.sub("", _BULLET.sub("", cell))).strip(" ,;،؛")
    cell = _QUOTED.sub(r"\1", cell)
    return (cell.strip('"') if cell.count('"') == 1 else cell).strip()


def _names_a_column(cell: str) -> bool:
    return _plain(cell) in _NAMING or all(_plain(part) in _NAMING for part in _COMMAS.split(cell))


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell)) and "@" not in cell


def _name_columns(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    """Those whose heading says so, the family's name last. Else the first of words, or the first two."""
    headed = [at for at, cell in enumerate(heading) if _names_a_column(cell)]
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    wordy = [at for at, cells in enumerate(columns) if 2 * sum(map(_is_wordy, cells)) > len(cells)]
    if named := [at for at in headed if at in wordy] or headed:
        return sorted(named, key=lambda at: _plain(heading[at]) in _FAMILY)
    if not wordy:
        return [at for at, cells in enumerate(columns) if any(map(str.isalpha, "".join(cells)))][:1]
    first, second = wordy[0], wordy[0] + 1
    has_full_names = 2 * sum(" " in cell for cell in columns[first]) > len(columns[first])
    if has_full_names or second not in wordy:
        return [first]
    others = columns[second]
    is_category = len(others) >= _ROWS_TO_JUDGE_BY and 3 * len({*others}) <= len(others)
    return [first] if is_category else [first, second]


def _judged(names: Sequence[tuple[str, bool]], members: Iterable[str]) -> list[PastedName]:
    taken = {name_key(name): name for name in members}
    alike = {_plain(name): name for name in taken.values()}
    pasted: dict[str, str] = {}
    judged: list[PastedName] = []
    for name, is_heading in names:
        key, plain = name_key(name), _plain(name)
        if len(name) > NAME_LENGTH and not is_heading:
            judged.append({"name": name, "status": "too_long", "like": None})
        elif is_heading:
            judged.append({"name": name, "status": "heading", "like": None})
        elif key in taken:
            judged.append({"name": name, "status": "member", "like": taken[key]})
        elif key in pasted:
            judged.append({"name": name, "status": "repeated", "like": pasted[key]})
        else:
            like = alike.get(plain) if plain else None
            judged.append({"name": name, "status": "similar" if like else "new", "like": like})
            pasted[key] = name
            alike.setdefault(plain, name)
    return judged
