import json
import subprocess
import sys

import chess
import pytest
import soundfile
import soxr

from tests.support import speech
from tests.support.club import free_port

PARLOR = [sys.executable, "-m", "parlor"]


def run(*arguments, stdin=b"", cwd=None):
    done = subprocess.run(
        [*PARLOR, *map(str, arguments)], input=stdin, capture_output=True, cwd=cwd, timeout=120
    )
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def line(**fields):
    return json.dumps({"fen": chess.STARTING_FEN} | fields, ensure_ascii=False).encode() + b"\n"


def test_parse_answers_each_line_in_order_however_the_file_was_saved():
    lines = b"".join(line(text=text) for text in ("♘f3", "e5", "resign", "hello", "knight f"))
    for saved in (lines, b"\xef\xbb\xbf" + lines.replace(b"\n", b"\r\n\r\n").strip()):
        status, out, _ = run("parse", stdin=saved)
        assert (status, list(map(json.loads, out.splitlines()))) == (
            0,
            [
                {"move": "g1f3"},
                {"illegal": True, "strike": True},
                {"command": "resign"},
                {"ignore": True},
                {"unclear": True},
            ],
        )


@pytest.mark.parametrize(
    "bad", [b"e4\n", b"\xff\n", line(), line(text="e4", fen="8/8"), line(text="e" * 201)]
)
def test_a_bad_line_is_named_and_the_rest_are_answered(bad):
    status, out, err = run("parse", stdin=bad + line(text="e4"))
    error, answer = map(json.loads, out.splitlines())
    assert (status, answer) == (1, {"move": "e2e4"})
    assert error["error"].startswith("line 1: ")
    assert error["error"] in err


def test_hear_takes_any_rate_and_says_which_file_it_could_not_read(tmp_path, encoder):
    sound = speech.sound(0.5, "knight to f three", 0.3)
    for rate in (16_000, 44_100, 48_000):
        soundfile.write(
            tmp_path / f"{rate}.wav", soxr.resample(sound, 16_000, rate)[:, None] * [1, 1], rate
        )
    (tmp_path / "notes.wav").write_text("not sound")
    names = ("16000", "44100", "48000", "absent", "notes")
    status, out, _ = run(
        "hear", stdin=b"".join(line(audio=str(tmp_path / f"{name}.wav")) for name in names)
    )
    *heard, absent, notes = map(json.loads, out.splitlines())
    assert [answer["move"] for answer in heard] == ["g1f3"] * 3
    assert all(0 < answer["decided_ms"] - (len(sound) / 16 - 300) + 100 < 400 for answer in heard)
    assert (status, "absent.wav" in absent["error"], "notes.wav" in notes["error"]) == (
        1,
        True,
        True,
    )


def test_serve_explains_what_stops_it(club, tmp_path):
    assert "Try another --port" in run("serve", "--port", club.port, "--data", tmp_path)[2]
    assert "already using" in run("serve", "--port", free_port(), "--data", club.data)[2]
    (tmp_path / ".env").write_text("\ufeffPARLOR_PUBLIC_URL=chess.example\r\n")
    assert run("serve", cwd=tmp_path)[2].startswith("PARLOR_PUBLIC_URL: ")
