import re
import shutil
import subprocess

import pytest

from fracas.narration.log_text import summary
from fracas_ui.platform import pdf
from support.logs import END, HOSTILE, alley, example, fought, hit, played
from support.tables_at_play import ludo_evening

reads_pdf = pytest.mark.skipif(not shutil.which("pdftotext"), reason="reading a PDF back needs poppler's pdftotext")
pytestmark = pytest.mark.usefixtures("qapp")


def pages(*encounters, **options):
    content = pdf.render(encounters, **options)
    text = subprocess.run(["pdftotext", "-raw", "-", "-"], input=content, capture_output=True, check=True).stdout
    return [" ".join(page.split()) for page in text.decode().split("\f")[:-1]]


def test_each_encounter_starts_a_page():
    counts = [len(re.findall(rb"/Type /Page\b", pdf.render([alley()] * count))) for count in (0, 1, 3)]
    assert counts == [1, 1, 3]


def test_the_recap_of_eight_rounds_of_ludo_fits_two_pages():
    for seed in range(3):
        printed = pdf.render([ludo_evening(8, seed)], players=True, recap=True)
        assert len(re.findall(rb"/Type /Page\b", printed)) <= 2


@reads_pdf
def test_it_holds_the_charts_and_every_event_once():
    encounter = fought(example("ludo"))
    printed = pages(encounter)
    text = " ".join(printed)
    for words in ("Who fought", "Totals for each side", "HP over time", "Damage by combatant", "rolled against"):
        assert words in text
    assert text.count("ends the turn") == sum("ends the turn" in summary(each) for each in encounter.history.log)
    assert len(printed) > 2
    assert all(f"Page {number}" in page for number, page in enumerate(printed, 1))


@reads_pdf
def test_a_note_longer_than_a_page_loses_no_line():
    note = {"do": "note", "text": "\n".join(f"line{number}x" for number in range(150))}
    found = re.findall(r"line\d+x|ends the turn", " ".join(pages(alley(note, END))))
    # Qt also writes a line on either side of each page break, clipped from sight.
    assert list(dict.fromkeys(found)) == [*(f"line{number}x" for number in range(150)), "ends the turn"]


@reads_pdf
@pytest.mark.parametrize("short", range(4))
def test_a_long_roster_turns_the_page_between_its_rows(short):
    sheets = [{"name": f"N{n}", "note": "" if n < short else f"from{n}x {'and on ' * 25} to{n}x"} for n in range(60)]
    printed = pages(played({"system": "secret-wars", "combatant": sheets}))
    starts, ends = ([re.findall(rf"{word}(\d+)x", page) for page in printed] for word in ("from", "to"))
    assert starts == ends
    assert [int(number) for page in starts for number in page] == list(range(short, 60))
    assert starts[1]
    assert all(found for found, page in zip(starts, printed, strict=True) if "At the end" in page)


@reads_pdf
@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_stays_text(name):
    assert f"{name} hits Bob for 5" in " ".join(pages(alley(hit(name, "Bob", 5), ann=name, title=name)))


@reads_pdf
def test_the_players_copy_hides_the_hidden():
    encounter = alley(END, END, hit("Lord Vex", "Ann", 6), title="Vex strikes")
    assert "Vex" in " ".join(pages(encounter))
    assert not re.search("Vex|Zq|HP", " ".join(pages(encounter, players=True)))
    assert "Vex".encode("utf-16-be") not in pdf.render([encounter], players=True)  # nor in its title
