"""Reading roster files, however they were saved or typed. No database is needed."""

import csv
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from cliffhanger.core.faults import Refusal
from cliffhanger.games.fantastic_worlds.book import BOOK
from cliffhanger.games.fantastic_worlds.rosters.notation import Notation
from cliffhanger.games.fantastic_worlds.rosters.reading import read_roster
from cliffhanger.games.fantastic_worlds.rosters.teams import Player
from cliffhanger.games.fantastic_worlds.rules.traits import Gain
from cliffhanger.spreadsheets.writing import to_csv, to_xlsx, unescape_formula

PLAYERS = [Player("club-1", "Renée", 1), Player("club-2", "Sam", 2), Player("club-3", "Sam", 3)]
ROWS = [
    ["team", "player", "alignment", "name", "archetype", "leader", "abilities", "heroic"],
    ["Rangers", "Renée", "heroic", "Zoë", "Star Commander", "yes", "Sharpshooter +2, Pistol (Energy)", -3],
    ["Rangers", "", "", "Ace", "Hotshot Pilot", "", "", ""],
]
HEAD = "team,alignment,name,archetype"


def text(rows=ROWS, **dialect):
    file = StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def read(data):
    return read_roster(data.encode() if isinstance(data, str) else data, BOOK, PLAYERS, 9)


def teams(data):
    rows = {"sheet": True, "row": True, "equipment_row": True, "models": {"__all__": {"row"}}}
    return [team.model_dump(exclude=rows) for team in read(data)[0].teams]


def faults(data):
    with pytest.raises(Refusal) as refused:
        read(data)
    return refused.value.faults


def places(data):
    return [(fault.row, fault.column) for fault in faults(data)]


def zipped(name, content):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def second_sheet():
    book, file = Workbook(), BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [["Season 2"], [], *ROWS]:
        sheet.append([None, *row])
    book.save(file)
    return file.getvalue()


def test_a_clean_file_gives_its_team():
    (team,) = read(text())[0].teams
    assert (team.name, team.seat, team.alignment, team.heroic, team.reputation) == ("Rangers", 1, "heroic", -3, 0)
    assert [(model.row, model.build.name, model.build.archetype, model.build.leader) for model in team.models] == [
        (2, "Zoë", "star-commander", True),
        (3, "Ace", "hotshot-pilot", False),
    ]


SAVED = {
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "a delimiter hint": "sep=;\r\n" + text(delimiter=";"),
    "old Mac lines": text(lineterminator="\r"),
    **{name: text().encode(name) for name in ("cp1252", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "titles and blanks": text([["Our team, season 2"], [], ROWS[0], ["", ""], ROWS[1], [], ROWS[0], ROWS[2]]),
    "other headings": text(
        [["Team Name", "OWNER", "Alignment", "Model", "Class", "Leader?", "Skills", "XP"], *ROWS[1:]]
    ),
    "other cases": text().replace("Star Commander,yes", "STAR commander,TRUE").replace("Renée", "renee"),
    "a merged team cell": text([*ROWS[:2], ["", *ROWS[2][1:]]]),
    "repeated team cells": text(
        [*ROWS[:2], ["RANGERS", "Renée", "Heroic", "Ace", "Hot Shot Pilot", "no", "-", "-3.0"]]
    ),
    "a row of totals": text([*ROWS, ["Total", "", "", "", "", "", "", -3]]),
    "an exponent": text().replace("-3", "-3.00E+00"),
    "xlsx": to_xlsx(ROWS, "Roster"),
    "a second sheet": second_sheet(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert teams(SAVED[way]) == teams(text())


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("sharpshooter +2", ("sharpshooter", 2, None, [])),
        ("SHARP SHOOTER 2", ("sharpshooter", 2, None, [])),
        ("Sharpshooter (+2)", ("sharpshooter", 2, None, [])),
        ("Pistol (Energy) x2", ("pistol-energy", 2, None, [])),
        ("2 x energy pistol", ("pistol-energy", 2, None, [])),
        ("sword", ("long-blade", 1, None, [])),
        ("+1 WS on Sword", ("plus-1-ws", 1, "long-blade", [])),
        ("Stun Ray (Pistol (Energy))", ("stun-ray", 1, "pistol-energy", [])),
        ("Supreme Effort +2 [Head, legs]", ("supreme-effort", 2, None, ["head", "legs"])),
        ("Lucky (Butter Fingers)", ("lucky", 1, None, ["butter-fingers"])),
    ],
)
def test_an_ability_is_read_as_people_type_it(typed, expected):
    ability = Notation(BOOK).read_ability(typed).ability
    assert (ability.id, ability.level, ability.weapon, ability.choices) == expected


def test_every_ability_in_the_book_is_read_as_it_is_written():
    notation = Notation(BOOK)
    for id_ in BOOK.abilities_and_weapons:
        for level in (1, 2):
            ability = notation.read_upgrade_or_injury(
                notation.write_gain(Gain(source="upgrade", name=id_, level=level))
            ).ability
            assert (ability.id, ability.level) == (id_, level)


@pytest.mark.parametrize(
    ("typed", "effect", "stats"),
    [
        ("Arms -1", "minus-one", ("ray-gun", "blade")),
        ("DODGE and SPEED halved", "halved", ("dodge", "speed")),
        ("brains falls to 1", "set-to-one", ("brains",)),
    ],
)
def test_an_injury_is_named_by_its_location_or_its_stats(typed, effect, stats):
    injury = Notation(BOOK).read_injury(typed)
    assert (injury.effect, injury.stats) == (effect, stats)


def test_every_bad_cell_is_reported_at_the_row_that_a_spreadsheet_shows():
    file = (
        f"Title\n\n{HEAD},abilities,heroic\n"
        'A,heroic,Vera,Star Comander,"Pilot\nSharpshoter +1",4\n'
        "A,evil,,Rogue,Pilot +0,1.000\n"
    )
    assert sorted(places(file)) == [
        *[(4, column) for column in ("abilities", "archetype")],
        *[(5, column) for column in ("abilities", "alignment", "heroic", "name")],
    ]
    first, second = (fault.detail for fault in faults(file)[:2])
    assert first == "Row 4, column archetype: There is no archetype 'Star Comander'. Did you mean 'Star Commander'?"
    assert second.endswith("Did you mean 'Sharpshooter'?")


@pytest.mark.parametrize(
    ("file", "place"),
    [
        ("team,alignment,name\nA,heroic,Vera", (1, "archetype")),
        (f"{HEAD},abilites\nA,heroic,Vera,Rogue,Pilot", (1, "E")),
        (f"{HEAD},model\nA,heroic,Vera,Rogue,Vera", (1, "name")),
        (f"{HEAD},abilities\nA,heroic,Vera,Rogue,Pilot,Savvy", (2, "F")),
        (f"{HEAD},abilities\nA,heroic,Vera,Rogue,Pilot -1", (2, "abilities")),
        (f"{HEAD},abilities\nA,heroic,,Sparkles,Pilot", (2, "abilities")),
        (f"{HEAD},player\nA,heroic,Vera,Rogue,Sam", (2, "player")),
        (f"{HEAD},player\nA,heroic,Vera,Rogue,Nobody", (2, "player")),
        (f"{HEAD}\n,heroic,Vera,Rogue", (2, "team")),
        (f"{HEAD}\nA,,Vera,Rogue", (2, "alignment")),
        (f"{HEAD}\nA,heroic,{'n' * 81},Rogue", (2, "name")),
    ],
)
def test_what_could_be_misread_is_refused_at_its_cell(file, place):
    assert places(file) == [place]


def test_a_column_of_the_clubs_own_is_passed_over_with_a_warning():
    assert [warning.code for warning in read(f"{HEAD},Painted\nA,heroic,Vera,Rogue,no")[1]] == ["ignored-column"]


UNREADABLE = {
    "empty": (b"", "missing-column"),
    "only headings": (HEAD, "empty-roster"),
    "an open quote": (f'{HEAD},notes\nA,heroic,Vera,Rogue,"oops\nA,,Ace,Rogue', "unreadable-file"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "unreadable-file"),
    "another zip": (zipped("content.xml", "<a/>"), "unreadable-file"),
    "half a workbook": (SAVED["xlsx"][:900], "unreadable-file"),
    "6 MiB unzipped": (zipped("sheet.xml", " " * 6 * 2**20), "file-too-large"),
    "1001 rows": (HEAD + "\nA,heroic,Vera,Rogue" * 1000, "file-too-large"),
    "61 columns": (HEAD + ",x" * 57, "file-too-large"),
}


@pytest.mark.parametrize("way", UNREADABLE)
def test_a_file_that_is_no_roster_is_refused_plainly(way):
    data, code = UNREADABLE[way]
    assert [fault.code for fault in faults(data)] == [code]


@pytest.mark.parametrize("name", ["=1+1", "+Ace", "-Ace", "@Ace", "'=Ace", "'Tis"])
def test_text_that_looks_like_a_formula_is_written_as_text_and_read_back_whole(name):
    ((written,),) = csv.reader([to_csv([[name]]).removeprefix("\ufeff")])
    assert written.startswith("'")
    assert unescape_formula(written) == name


def test_a_workbooks_columns_fit_their_text_but_are_never_wider_than_a_screen():
    sheet = load_workbook(
        BytesIO(to_xlsx([["name", "abilities"], ["Vera Storm", "Sharpshooter, " * 60]], "Roster"))
    ).active
    assert [sheet.column_dimensions[letter].width for letter in "AB"] == [12, 80]
