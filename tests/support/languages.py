"""PO files for tests, and a pseudo-language in which any English that is left stands out."""

import json
import re
import string
from dataclasses import dataclass

from support.program import SOURCE

# It starts each translation, and would end a string, an attribute or a script if it were not text.
MARKUP = "\"'\\<u>&"
CYRILLIC = str.maketrans(string.ascii_uppercase + string.ascii_lowercase, "".join(
    chr(first + index) for first in (ord("А"), ord("а")) for index in range(26)))
PLACEHOLDER = r"(\{[\w.]+\}|%[.\d*]*(?:<PRI\w+>|[hlz]*[dufsc]))"


@dataclass
class Message:
    keys: dict  # msgid, and any msgctxt and msgid_plural
    files: list


def messages(text=None):
    """Those of a PO file, or of the template."""
    text = text or (SOURCE / "po/bsudoku.pot").read_text()
    return [Message({key: json.loads(value)
                     for key, value in re.findall(r'(?m)^(msg(?:ctxt|id\w*)) (".*")$', entry)},
                    " ".join(re.findall(r"(?m)^#: (.*)", entry)).split())
            for entry in text.replace('"\n"', "").split("\n\n")[1:]]


def entry(**keys):
    """`msgstr0` stands for `msgstr[0]`."""
    return "".join(re.sub(r"(\d)", r"[\1]", key) + f" {json.dumps(text, ensure_ascii=False)}\n"
                   for key, text in keys.items()) + "\n"


def header(language, plurals="nplurals=2; plural=(n != 1);"):
    return entry(msgid="", msgstr=f"Language: {language}\nPlural-Forms: {plurals}\n"
                                  "Content-Type: text/plain; charset=UTF-8\n")


def pseudo(english):
    """`english` in Cyrillic letters, but for its placeholders."""
    return "".join(part if index % 2 else part.translate(CYRILLIC)
                   for index, part in enumerate(re.split(PLACEHOLDER, english)))


def write_pseudo_language(path, language="ru"):
    entries = []
    for message in messages():
        one, many = message.keys["msgid"], message.keys.get("msgid_plural")
        forms = {"msgstr0": one, "msgstr1": many} if many else {"msgstr": one}
        entries.append(entry(**message.keys,
                             **{key: MARKUP + pseudo(text) for key, text in forms.items()}))
    path.write_text(header(language) + "".join(entries))
    return path


def english_in(text):
    """Its words in Latin letters, other than addresses and names of cells, files and formats."""
    text = re.sub(r"http://\S+|\S+\.pdf|Perfect Sudoku|\(\.\w+\)", "", text)
    return set(re.findall(r"\b[A-Za-z][a-z]+\b", text, re.ASCII))
