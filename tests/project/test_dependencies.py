"""What we count on that older versions of our libraries lack. `make floors` runs these on the oldest."""

import filelock
import pytest
from games import ROOT, run_python, wartable

from wartable.envs.core.system.files import read_text


@pytest.mark.parametrize("title", ["BMW rush", "MZ's orcs", "ID3 league", "OTTO"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_chardet_reads_text_that_starts_like_a_binary_format(title, encoding, tmp_path):
    text = f"{title}\n3 Troll Vomit\n3 Squig Herders\n"
    (path := tmp_path / "deck.txt").write_bytes(text.encode(encoding))
    assert read_text(path) == text


@pytest.mark.parametrize(("command", "argument"), [("simulate", "GAME"), ("replay", "FILE")])
def test_typer_names_a_missing_argument(command, argument):
    done = wartable(command, check=False)
    assert done.returncode == 2
    assert f"MISSING ARGUMENT '{argument}'" in done.stderr.upper()


def test_anyio_lets_play_start_its_server():
    """The server's limiter is made before its event loop runs."""
    program = "import uvicorn; uvicorn.Server.run = lambda *_: print('serving')\nimport wartable.cli.__main__"
    done = run_python("-c", program, "play", ROOT / "examples" / "kuhn_poker.py", "--no-browser")
    assert done.stdout == "serving\n"


def test_filelock_lets_a_holder_delete_its_file_without_freeing_the_next_holders(tmp_path):
    path = tmp_path / "lock"
    first, second, third = (filelock.FileLock(path, blocking=False) for _ in range(3))
    first.acquire()
    path.unlink()
    with second:
        first.release()
        with pytest.raises(filelock.Timeout):
            third.acquire()
