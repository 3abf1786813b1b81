import csv
import io
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from fracas.errors import BadInputError
from fracas.formats.cells import unguard
from fracas.formats.export import render, save
from fracas.games import GAMES
from fracas.narration.log_text import log_line, summary
from support.logs import END, HOSTILE, alley, example, fought, hit, played

TEXT_FORMATS = ("md", "txt", "html", "csv", "json")


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def rows(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def readable(encounters, format, **options):
    text = render(encounters, format, **options)
    return Page(text).text if format == "html" else text


def test_the_markdown_of_a_short_fight():
    encounter = alley(hit("Ann", "Bob", 5), END)
    assert render([encounter], "md", players=True).startswith("""\
# The alley

Secret Wars. Undecided in round 1.

## Who fought

| Name | Side | Weapons | At the end |
| --- | --- | --- | --- |
| Ann | Heroes | Cudgel | unhurt |
| Bob | Thugs |  | hurt |

## Round 1

### Ann's turn

- Ann hits Bob for 5 (Cudgel)
  - Ann attacks Bob: 1d20 [12] = 12
  - Damage dice: 1d6 [5] = 5
""")


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("system", GAMES)
def test_every_die_is_there_unless_it_is_brief(system, format):
    encounter = fought(example(system))
    full, brief = readable([encounter], format), readable([encounter], format, brief=True)
    rolls = [roll for entry in encounter.history.log for roll in log_line(entry).rolls]
    assert len(rolls) > 10
    assert all(str(roll) in full and str(roll) not in brief for roll in rolls)
    assert all(summary(entry) in brief for entry in encounter.history.log)


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_what_is_undone_is_left_out(format):
    text = readable([alley(hit("Ann", "Bob", 5), {"do": "note", "text": "A mistake"}, {"do": "undo"})], format)
    assert "Ann hits Bob" in text
    assert "A mistake" not in text


@pytest.mark.parametrize("format", ["md", "txt", "html"])
def test_nothing_to_tell_says_so(format):
    for encounters in ([], [played({"system": "land-around"})], [alley()]):
        assert "Nothing has happened yet." in render(encounters, format)


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_the_players_are_not_told_what_is_only_prepared(format):
    evening = [alley(END, title="Tonight"), alley(title="Next week")]
    assert "Tonight" in render(evening, format, players=True)
    assert "Next week" not in render(evening, format, players=True)
    assert format == "csv" or "Next week" in render(evening, format)


def hostile(name):
    return alley(hit(name, "Bob", 5), {"do": "note", "text": f"{name}\n\n{name}"}, END, ann=name, title=name)


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_stays_text_in_html(name):
    markup = render([hostile(name), hostile(name)], "html")
    page, plain = Page(markup), Page(render([hostile("Ann"), hostile("Ann")], "html"))
    assert (page.tags, page.attributes) == (plain.tags, plain.attributes)
    assert f"{name} hits Bob for 5" in page.text
    for chart in re.findall(r"<svg.*?</svg>", markup, re.S):
        assert any(text.startswith(name[:19]) for text in ElementTree.fromstring(chart).itertext())


@pytest.mark.parametrize("name", [*HOSTILE, "# - a", "- [ ] b_c_ \\", "&amp; ~~d~~ #", "[e]: f", "> $g$"])
def test_a_hostile_name_stays_text_in_markdown(name, qapp):
    from PySide6.QtGui import QTextDocument

    def blocks(name):
        document = QTextDocument()
        document.setMarkdown(render([hostile(name)], "md"))
        return document.toPlainText()

    assert blocks(name) == blocks("Zed").replace("Zed", name)


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_stays_text_in_the_other_formats(name):
    table = rows(render([hostile(name)], "csv"))
    assert not any(cell.startswith(tuple("=+-@")) for row in table for cell in row.values())
    assert [unguard(table[0][key]) for key in ("encounter", "turn", "actor")] == [name] * 3
    assert json.loads(render([hostile(name)], "json"))["encounters"][0]["events"][0]["actor"] == name
    assert f"  {name} hits Bob for 5" in render([hostile(name)], "txt")


def test_the_page_stands_alone_with_its_charts_and_credit():
    encounter = fought(example("ludo", 1))
    markup = render([encounter], "html")
    page = Page(markup)
    assert not page.tags & {"script", "link", "img", "iframe"}
    assert not page.attributes & {"src", "href"}
    assert "url(" not in markup
    assert markup.count("<svg") == 3
    for words in ("HP over time", "Damage dealt", "rolled against expected", "Totals for each side", "Who fought"):
        assert words in page.text
    assert encounter.game.handbook.credit in page.text
    assert f"Victory to {encounter.fight.winner()}" in page.text


def test_csv_has_a_row_for_each_event():
    first, second = rows(render([alley(hit("Ann", "Bob", 5), {"do": "heal", "target": "Bob", "amount": 2})], "csv"))
    assert [first[key] for key in ("event", "round", "targets", "weapon", "outcome")] == [
        "1",
        "1",
        "Bob",
        "Cudgel",
        "hit",
    ]
    assert (first["damage"], first["healing"], second["damage"], second["healing"]) == ("5", "", "", "2")
    assert first["dice"] == "Ann attacks Bob, AC 10: 1d20 [12] = 12 | Damage dice: 1d6 [5] = 5"


def test_json_has_everything():
    document = json.loads(render([alley(hit("Ann", "Bob", 5, modifier=2))], "json"))
    assert (document["format"], document["version"]) == ("fracas-log", 1)
    (encounter,) = document["encounters"]
    (event,) = encounter["events"]
    assert event["lines"][0]["roll"] == {
        "purpose": "attack",
        "label": "Ann attacks Bob, AC 10",
        "who": "Ann",
        "dice": "1d20",
        "faces": [12],
        "natural": 12,
        "modifiers": [{"label": "GM", "value": 2, "struck": False}],
        "real": False,
        "total": 14,
    }
    assert event["health"] == [{"name": "Bob", "before": 20, "after": 15}]
    assert event["command"]["do"] == "attack"
    assert event["changes"]["fighters"]["1"] == {"hp": 15}
    assert [encounter[state]["fighters"][1]["hp"] for state in ("start", "end")] == [20, 15]
    assert encounter["sides"][0]["damage_dealt"] == encounter["sides"][1]["damage_taken"] == 5


def test_the_manual_names_every_key_and_column(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "exports.md").read_text(encoding="utf-8")
    encounters = [alley(hit("Ann", "Bob", 5, modifier=2))]

    def keys(value):
        if isinstance(value, list):
            return {key for item in value for key in keys(item)}
        if not isinstance(value, dict):
            return set()
        opaque = ("start", "end", "command", "changes", "damage_by_weapon")
        return {*value, *keys([item for key, item in value.items() if key not in opaque])}

    names = keys(json.loads(render(encounters, "json"))) | set(rows(render(encounters, "csv"))[0])
    assert [name for name in sorted(names) if f"`{name}`" not in manual] == []


def test_an_export_never_takes_a_sessions_place(tmp_path):
    source, link = tmp_path / "evening.json", tmp_path / "link.md"
    source.write_text("the session")
    link.hardlink_to(source)
    for path in (source, link, tmp_path / "other.FRACAS"):
        with pytest.raises(BadInputError, match="session"):
            save(b"the log", path, source)
    assert source.read_text() == "the session"


def test_weapons_in_a_chart_differ_by_letter_as_well_as_colour():
    page = render([alley(hit("Ann", "Bob", 5), END, END, hit("Lord Vex", "Ann", 3))], "html")
    _, damage, luck = re.findall(r"<svg.*?</svg>", page, re.DOTALL)
    assert re.findall(r">([A-H])</text>", damage) == ["A", "B", "A", "B"]  # in the legend, and on the bars
    assert not re.findall(r">([A-H])</text>", luck)
