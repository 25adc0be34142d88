"""The commands, as describe.c writes them."""

import json
from pathlib import Path
from typing import Optional, TypedDict


class Option(TypedDict):
    name: str
    value: Optional[str]
    help: str
    choices: list[str]
    environment: Optional[str]


class Command(TypedDict):
    name: str
    operands: Optional[str]
    summary: str
    details: Optional[str]
    options: list[Option]
    examples: list[str]


def read_commands(path: str) -> list[Command]:
    commands: list[Command] = json.loads(Path(path).read_text(encoding="utf-8"))
    return commands
