"""Lists of deals, lists of moves, and files of rules."""

import random
import re

import pytest

import winnable
from winnable import InputError
from winnable.games.klondike.formats import FORMATS
from winnable.notation.deal_files import read_deals
from winnable.notation.move_lists import read_moves
from winnable.notation.text_files import read_text

GAME = winnable.game("klondike")
ONE, TWO = GAME.deal(1), GAME.deal(2)
COMMAS = str(ONE).replace(" ", ",")


@pytest.fixture
def deals_in(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "deals.csv").write_bytes(text.encode(encoding))
        return list(read_deals(GAME._rules, tmp_path / "deals.csv", FORMATS))

    return read


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (f"{ONE}\n\n{TWO}", "1,2"),
        (f"# mine\n{COMMAS}\n{TWO.to_text('digits')}\n,,,\n", "1,2"),
        (f'"{ONE}"\r\n"{TWO}"\r\n', "1,2"),
        (f"deal\n{COMMAS}\n{TWO}\n", "1,2"),
        (f"seed,deal\na,{ONE}\nb,{TWO}\n", "a,b"),
        (f"seed,deal\n#7,{ONE}\n# a comment, with a comma\n#N/A,{TWO}\n", "#7,#N/A"),
        (f'seed,deal\n"#1 a",{ONE}\n#2 b,{TWO}\n', "#1 a,#2 b"),
        (f"#,seed,deal\n,#1 a,{ONE}\n#,2,{TWO}\n", "#1 a,2"),
        (f"deal,seed\n{ONE},1\n#{ONE},9\n# {ONE},9\n{TWO},2\n", "1,2"),
        (f'seed,deal,note\n1,{ONE},"close,\nwith AS 2S 3S 4S 5S 6S 7S 8S"\n2,{TWO},5" tall\n', "1,2"),
        (f'note,seed,deal,"more\nnotes"\n"two\nlines",1,{ONE}\n,2,"{TWO}" \n', "1,2"),
        (f"seed;deal;notes, or not\n1;{ONE};a, b\n2;{TWO};\n", "1,2"),
        (f"\tdeal\n0\t{ONE}\n1\t{TWO}\n", "1,2"),
        (f"My deals;;\n;;\n Deal ;Note;SEED\r\n{COMMAS};1,5;7\r\n;;\r\n{TWO};;9\r\n", "7,9"),
        (f"sep=;\nseed;deal\n7;{ONE}\n;{TWO}\n", "7,line 4"),
        (f'seed\tdeal\tnote\n7\t"{ONE.to_text("pysol")}"\t"a ""b"""\n9\t{TWO}\n', "7,9"),
    ],
)
def test_a_list_of_deals_is_read_as_a_spreadsheet_saves_it(deals_in, text, labels):
    assert deals_in(text) == list(zip(labels.split(","), [ONE._board, TWO._board], strict=True))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_may_be_in_any_common_encoding(deals_in, encoding):
    assert deals_in(f"seed,deal\r\ncafé €,{ONE}\r\n", encoding) == [("café €", ONE._board)]


@pytest.mark.parametrize("label", ["é", "€5", "Ærø", "Müller’s", "ñu"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_label_keeps_its_letters_however_far_down_the_first_one_comes(deals_in, label, encoding):
    assert deals_in("seed,deal\n" + "# a comment\n" * 2000 + f"{label},{ONE}", encoding) == [(label, ONE._board)]


def test_each_byte_that_is_not_utf_8_is_read_as_windows_1252(tmp_path):
    data = b"junk" + random.Random(1).randbytes(50_000).replace(b"\r", "♠é".encode())
    (tmp_path / "junk").write_bytes(data)
    escapes = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
    assert read_text(tmp_path / "junk", 10**5) == data.decode("utf-8", "surrogateescape").translate(escapes)


def test_a_stray_quotation_mark_never_loses_a_deal_in_silence(deals_in):
    deals = [GAME.deal(seed) for seed in range(4)]
    for seed in range(600):
        generator = random.Random(seed)
        names, delimiter = generator.sample(["deal", "seed", "note", "more"], 4), generator.choice(",;\t")
        quote, between = generator.choice([("", " "), ('"', " "), ('"', delimiter)])
        rows = [
            {"deal": quote + str(deal).replace(" ", between) + quote, "seed": f"{quote}#{at}{quote}", "more": ""}
            | {"note": generator.choice(["", "", "fine", '"', '"open', 'shut"', '"two\nlines, really"'])}
            for at, deal in enumerate(deals)
        ]
        lines = [names, *([row[name] for name in names] for row in rows)]
        text = "\n".join(delimiter.join(cells).rstrip(delimiter * (seed % 2)) for cells in lines)
        try:
            outcome = [board for _, board in deals_in(text)] == [deal._board for deal in deals]
        except InputError as fault:
            outcome = re.search(r"line \d", str(fault))
        assert outcome, text


def test_a_list_may_hold_games_in_progress(deals_in):
    later = ONE.play("draw", "AS t2>f")
    assert deals_in(str(later).replace("\n", " | ")) == deals_in(f'deal\n"{later}"') == [("1", later._board)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "deals.csv: there are no deals"),
        ("seed,deal\n\n", "deals.csv: there are no deals"),
        (f"{ONE}\n\n{str(TWO)[:-3]}\n", "deals.csv: line 3: the game has 52 cards, not 51: 6S is missing"),
        (f"title\nseed,deal\n1,{ONE}\n2,\n", "deals.csv: line 4: the deal is empty"),
        (f"{ONE}\ndeal\n{TWO}\n", "line 2: 'deal' is not a card"),
        (f"seed,cards\n1,{ONE}\n", "a CSV needs a column headed deal"),
        (f"deal,deal\n{ONE},{TWO}\n", "more than one deal column"),
        (f"{ONE}\n" + "x" * 70_000, "line 2 is too long"),
        (f'seed,deal,notes\n1,{ONE},\n2,{TWO},"close one\n3,{ONE},\n', "line 3: a quotation mark"),
        (f'seed\tdeal\tnotes\n1\t{ONE}\tmine\n2\t{TWO}\t"\n3\t{ONE}\t"\n', "line 3: a quotation mark"),
        (f'notes;deal\n";{ONE}\n";{TWO}\n', "line 2: a quotation mark"),
        (f'deal,notes\n{ONE},"a\n{TWO.to_text("digits")}\n', "line 2: a quotation mark"),
        (f'seed,deal,"notes\n1,{COMMAS}\n2,{TWO},"a"\n3,{ONE}', "line 1: a quotation mark"),
        (f'seed,deal\n# so,"this\n1,{str(ONE).replace(" ", "")}\n', "line 2: "),
        (f'seed,deal\n#1,"{ONE}\n#2,{TWO}\n', "line 2: a quotation mark"),
        (f"seed,deal\n1,{ONE}\n# 2,{TWO}\n", "line 3: '# 2' may be a label or a comment"),
        (f"seed,deal\n1,{ONE}\n#2 b,{str(TWO)[:-3]}\n", "line 3: the game has 52 cards, not 51"),
        ("PK\x03\x04", "workbook"),
    ],
)
def test_a_faulty_list_is_refused_with_its_line(deals_in, text, fault):
    with pytest.raises(InputError, match=re.escape(fault)):
        deals_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "draw\nTD w>t3\nredeal\n",
        "DRAW, 10♦ W > T3; Redeal",
        "draw td w>t3 redeal",
        "# a game\r\n1. draw\r\n\r\n2. TD w>t3  # at last\r\n3. redeal",
        '["draw", "TD w>t3", "redeal"]',
        '{"moves": ["draw", "TD w>t3", "redeal"]}',
    ],
)
def test_moves_are_read_as_people_type_them(text):
    assert read_moves(text) == ["draw", "TD w>t3", "redeal"]


def test_a_run_of_draws_may_be_written_as_solve_prints_it():
    assert read_moves("draw x3, redeal") == ["draw", "draw", "draw", "redeal"]


def test_what_is_no_move_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 2: 'TD to pile 3' is not a move"):
        read_moves("draw\nTD to pile 3")


def test_a_toml_file_changes_a_preset_and_keywords_change_that(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('base = "klondike-3"\npasses = "unlimited"\nworry-back = true\nspaces = "any"\n', "utf-16")
    assert winnable.game(path).name == "house"
    assert winnable.game(str(path), spaces="kings").rules == winnable.game("klondike-3-unlimited").rules


def test_a_variant_may_have_long_comments(tmp_path):
    (tmp_path / "a.toml").write_text("# Our rules... and so on.\n" * 1000 + 'base =\xa0"klondike"\ndraw = 2', "utf-8")
    assert winnable.game(tmp_path / "a.toml").rules["draw"] == 2


def test_a_variant_may_name_itself(tmp_path):
    path = tmp_path / "copy.toml"
    path.write_text('base = "four-packs"\nrefill = false\ncompulsory = false\nname = "Loose"')
    assert (winnable.game(path).name, winnable.game(path).rules) == ("Loose", winnable.game("four-packs-pysol").rules)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("draw = 3", 'as in base = "klondike"'),
        ('base = "spider"', "unknown game 'spider'"),
        ('base = "klondike"\ndraw = 0', "draw must be a whole number from 1"),
        ('base = "klondike"\ndraws = 3', "'draws' is not a rule of klondike"),
        ('base = "four-packs"\ndraw = 3', "'draw' is not a rule of four-packs"),
        ('base = "klondike"\nworry_back = true\nworry-back = false', "worry-back is given twice"),
        ('base = "klondike"\nname = "a\\u001b[2J"', "the name must be one line"),
        ("base = klondike", "not valid TOML"),
        ("base = " + "[" * 4000, "nested too deeply"),
        ("a" + ".a" * 30_000 + " = 1", "the limit is 4,096 characters"),
        ("[a" + ".a" * 30_000 + "]", "the limit is 4,096 characters"),
        ("#" * 70_000, "too long"),
    ],
)
def test_a_faulty_variant_is_refused(tmp_path, text, fault):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml: .*{re.escape(fault)}"):
        winnable.game(tmp_path / "mine.toml")


def test_a_label_cannot_become_a_formula_in_a_csv(cli, tmp_path):
    (tmp_path / "deals.csv").write_text(f"seed,deal\n=1+1,{ONE}\n@SUM(A1),{TWO}\n")
    out = cli("batch", "klondike", "--deals", tmp_path / "deals.csv", "--format", "csv").out
    assert [row.partition(",")[0] for row in out.splitlines()] == ["seed", "'=1+1", "'@SUM(A1)"]
