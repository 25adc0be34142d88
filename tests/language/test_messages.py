"""Every word for a reader is marked, and every marked message has its German."""

import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from support.languages import english_in, entry, header, messages
from support.program import SOURCE, cannot_run

WEB = SOURCE / "bsudoku/web"


@pytest.fixture(autouse=True)
def gettext():
    if not shutil.which("xgettext"):
        cannot_run("collecting the messages needs gettext")


def script(*arguments):
    result = subprocess.run([SOURCE / "scripts/messages", *arguments], capture_output=True,
                            text=True)
    return result.returncode, result.stdout + result.stderr


def test_every_shipped_language_is_complete():
    status, faults = script("--check")
    assert status == 0, faults


def test_the_german_says_who_made_it():
    assert "Last-Translator: model-translated" in (SOURCE / "po/de.po").read_text()


GERMAN = {
    "c": entry(msgid="%d found", msgstr="%d gefunden"),
    "js": entry(msgid="{count} hint", msgid_plural="{count} hints", msgstr0="ein Tipp",
                msgstr1="{count} Tipps"),
    "html": entry(msgctxt="menu", msgid="Play {id}", msgstr="{id} spielen"),
}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    """A source tree with one message of each sort."""
    root = tmp_path_factory.mktemp("tree")
    for name, text in {"lib/a.c": 'f(N_("%d found"));',
                       "bsudoku/web/assets/a.js": 'plural("{count} hint", "{count} hints", 2);',
                       "bsudoku/web/templates/a.html": "<p>{{_menu Play\n  {id}}}</p>",
                       "po/de.po": header("de")}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    assert script(root) == (0, "")
    return root


@pytest.mark.parametrize("change, fault", [
    ({}, None),
    ({"c": ""}, 'po/de.po: missing: "%d found"'),
    ({"js": GERMAN["js"].replace("{count} Tipps", "")}, 'missing: "{count} hint"'),
    ({"html": ""}, 'missing: "menu" "Play {id}"'),
    ({"c": "#, fuzzy\n" + GERMAN["c"]}, 'fuzzy: "%d found"'),
    ({"old": entry(msgid="Gone", msgstr="Weg")}, 'stale: "Gone"'),
    ({"html": GERMAN["html"].replace("{id} spielen", "{nr} spielen")}, "does not have there: {nr}"),
    ({"c": entry(msgid="%d found", msgstr="gefunden")}, "lacks the placeholder %d"),
])
def test_the_check_names_a_fault(tree, change, fault):
    (tree / "po/de.po").write_text(header("de") + "".join({**GERMAN, **change}.values()))
    status, faults = script("--check", tree)
    assert (status == 1 and fault in faults) if fault else (status, faults) == (0, "")


def test_a_new_message_fails_the_check_and_the_update_keeps_the_german(tree, tmp_path):
    root = shutil.copytree(tree, tmp_path / "tree")
    (root / "po/de.po").write_text(header("de") + "".join(GERMAN.values()))
    (root / "lib/b.c").write_text('f(_("New"));')
    missing = 'po/de.po: missing: "New"\n'
    stale = "po/bsudoku.pot: out of date; run scripts/messages\n"
    assert script("--check", root) == (1, missing + stale)
    assert script(root) == (0, "")
    assert script("--check", root) == (1, missing)


class Words(HTMLParser):
    """The text of a page, and of the attributes that are shown or spoken."""

    def __init__(self, html):
        super().__init__()
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.text += " ".join(value or "" for name, value in attributes
                              if name in ("alt", "aria-label", "label", "placeholder", "title"))
        self.text += " "

    def handle_data(self, data):
        self.text += data + " "


def test_no_template_has_a_word_outside_its_marks():
    found = {path.name: english_in(Words(re.sub(r"(?s)\{\{.*?\}\}+", " ", path.read_text())).text)
             for path in WEB.glob("templates/*.html")}
    assert len(found) > 20
    assert not any(found.values()), str({name: words for name, words in found.items() if words})


def test_xgettext_misses_no_mark_in_the_scripts():
    """It loses its place in some regular expressions and template strings, and says nothing."""
    marked = {text for path in WEB.glob("assets/*.js")
              for text in re.findall(r'\b(?:_|plural)\(\s*"([^"\\]+)"\s*[,)]', path.read_text())}
    assert len(marked) > 20
    assert marked - {message.keys["msgid"] for message in messages()} == set()


def test_no_script_or_view_has_a_sentence_outside_the_catalogue():
    """For the branches that no browser test reaches. It knows a sentence by its capital."""
    catalogue = "\n".join(text for message in messages() for text in message.keys.values())
    sources = {*WEB.glob("assets/*.js"), *WEB.glob("views/*.c"), *WEB.glob("routes/*.c")}
    sources.remove(WEB / "routes/status.c")  # its sentences describe the metrics
    sentences = {text for path in sources for text in re.findall(
        r"""(?<![\w}])(?<!Error\()["`]([A-Z][a-z]+ [a-z$][^"`\\\n]*)""", path.read_text())}
    assert len(sentences) > 20
    assert {text for text in sentences if text not in catalogue} == set()


def unmarked(keywords, paths):
    """xgettext takes the format of such a call only if no mark encloses it."""
    found = subprocess.run(["xgettext", "--from-code=UTF-8", "--output=-", "--keyword",
                            *(f"--keyword={keyword}" for keyword in keywords), *paths],
                           capture_output=True, text=True, check=True).stdout
    return {message.keys["msgid"] for message in messages(found)}


def test_every_fault_in_a_readers_file_is_marked():
    formats = unmarked(["bs_emit_fault:3", "bs_emit_caveat:2"], SOURCE.glob("lib/format/**/*.c"))
    assert formats == {"%s", '"entries": %s'}
