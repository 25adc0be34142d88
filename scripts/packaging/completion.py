"""Writes the bash completion: completion.py COMMANDS.json OUTPUT"""

import shlex
import sys
from pathlib import Path

from description import Command, read_commands


def cases(command: Command) -> list[str]:
    """The command's branches of the `case` in completion.bash, the most specific first."""
    name = command["name"]
    branches = []
    for option in command["options"]:
        if option["value"]:
            words = shlex.quote(" ".join(option["choices"]))
            offer = "files=yes" if option["value"] in ("FILE", "DIR") else f"words={words}"
            branches.append(f"'{name} --{option['name']}') {offer} ;;")
    flags = " ".join(f"--{option['name']}" for option in command["options"])
    files = " files=yes" if "FILE" in (command["operands"] or "") else ""
    return [*branches, f"'{name} '*) flags='{flags} --help'{files} ;;"]


def main(description: str, output: str) -> None:
    commands = read_commands(description)
    script = Path(__file__).with_name("completion.bash").read_text(encoding="utf-8")
    script = script.replace("@COMMANDS@", " ".join(command["name"] for command in commands))
    branches = [branch for command in commands for branch in cases(command)]
    Path(output).write_text(script.replace("# @CASES@", "\n    ".join(branches)), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
