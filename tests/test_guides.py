"""Follows the manual word for word, each page in an empty folder, with the spheresim that is beside pytest."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bridge_fake.client import BridgeUnavailable
from tests.scenarios.conftest import _own_folders  # noqa: F401
from tests.scenarios.support import DOCS, examples

FOR_A_CLONE = {"extending.md", "performance.md", "platforms.md"}
PAGES = sorted(page.name for page in DOCS.glob("*.md"))
NAMED_IN_ITS_FIRST_LINE = re.compile(r"```\w+\n(?P<text>(?://|#) (?P<name>\S+\.\w+)\n.*?)```", re.DOTALL)
NAMED_JUST_BEFORE = re.compile(r"`(?P<name>\w+\.py)`[^`\n]*:\n\n```python\n(?P<text>.*?)```", re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if page not in FOR_A_CLONE and examples(page, "sh")])
def test_every_command_on_a_page_succeeds(page):
    pages = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("ci.md", page))
    for file in (*NAMED_IN_ITS_FIRST_LINE.finditer(pages), *NAMED_JUST_BEFORE.finditer(pages)):
        Path(file["name"]).parent.mkdir(exist_ok=True)
        Path(file["name"]).write_text(file["text"], encoding="utf-8")
    environment = os.environ | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    script = "".join(examples(page, "sh"))
    done = subprocess.run(["bash", "-exc", script], env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]


def test_the_clients_page_runs_and_its_hook_loses_a_reply(start_game, capsys):
    exec("".join(examples("client.md", "python")), names := {})
    assert capsys.readouterr().out.startswith("ACTION_NOT_FOUND False")
    game = start_game("iron-line")
    game.fake.supervisor.transport.hooks.append(names["lose_commit_replies"])
    with pytest.raises(BridgeUnavailable):
        game.player.save()
