"""A translated site beside an English one, on the same bank."""

import json
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest

from support.languages import MARKUP, english_in, messages, pseudo, write_pseudo_language
from support.program import Program
from support.site import Site, stock

URL = "sqlite:bank.sqlite"


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    bsudoku = Program(tmp_path_factory.mktemp("site"))
    stock(bsudoku, URL, 5, "--level", "very-easy")
    path = write_pseudo_language(bsudoku.home / "he.po", "he_IL")
    with Site(bsudoku, URL) as english, Site(bsudoku, URL, "--language", path) as translated:
        english.get("/daily")
        yield SimpleNamespace(english=english, translated=translated, id=english.take()[0]["id"])


class Outline(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes if name != "dir"]))


@pytest.mark.parametrize("path", ["/", "/daily", "/solver", "/print", "/puzzle/{}", "/nowhere",
                                  "/puzzle/{}/solution", "/puzzle/{}/explanation"])
def test_a_translation_adds_no_markup_and_no_header(sites, path):
    english, translated = (site.get(path.format(sites.id), status=None)
                           for site in (sites.english, sites.translated))
    assert translated.status == english.status
    assert Outline(translated.text).tags == Outline(english.text).tags
    assert "&#34;&#39;\\&#60;u&#62;&#38;" in translated.text
    assert '<html lang="he-IL" dir="rtl"' in translated.text
    assert '<html lang="en"' in english.text and 'dir="rtl"' not in english.text
    for answer in english, translated:
        del answer.headers["Date"], answer.headers["Content-Length"]
    assert translated.headers.items() == english.headers.items()


def test_a_picture_holds_no_translation(sites):
    english, translated = (site.get(f"/puzzle/{sites.id}.svg", status=None)
                           for site in (sites.english, sites.translated))
    assert translated.status == english.status
    assert english.status != 200 or translated.body == english.body


def test_the_scripts_get_each_of_their_messages(sites):
    answer = sites.translated.get("/assets/messages.js")
    sent = json.loads(answer.text.removeprefix("export default "))["messages"]
    wanted = [message.keys["msgid"] for message in messages()
              if any(name.endswith(".js") for name in message.files)]
    assert wanted and [sent[text][0] for text in wanted] == [MARKUP + pseudo(t) for t in wanted]
    assert len(sent) < len(messages()) / 2
    assert answer.headers["ETag"] != sites.english.get("/assets/messages.js").headers["ETag"]


@pytest.mark.parametrize("text", ["1" * 80, "123456789\n" * 7, '{"puzzle": [1, 2', "%PDF-1.7", " ",
                                  '{"puzzle" 1}', "1" * 80 + "Z", "3x3:a1z", "1.23457E+80"])
def test_a_fault_in_a_file_is_translated_for_the_reader_but_not_in_the_api(sites, text):
    shown = sites.translated.post("/ui/board", text, status=400).json["error"]
    assert english_in(shown) == set() and MARKUP in shown
    english, translated = (site.post("/api/v1/solve", text, status=400).json
                           for site in (sites.english, sites.translated))
    assert translated == english


def test_the_log_stays_english(sites):
    sites.translated.get("/puzzle/999", status=404)
    assert "serving" in sites.translated.log and sites.translated.log.isascii()


def test_a_quotation_cut_inside_a_character_spoils_no_other(sites):
    answer = sites.english.post("/api/v1/take?size=a" + "%C3%A4" * 50, "", status=400)
    assert "'a" + "ä" * 39 + "?'" in answer.json["error"]
