import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from parlor.hearing.encoder_file import ENCODER
from parlor.infra.hub import ModelMissing
from parlor.infra.settings import Settings
from tests.support.club import Club, play
from tests.support.speech import speak


@pytest.fixture
def hub(encoder):
    """A stand-in for the model hub, which sends nothing until it is released."""

    class Hub(BaseHTTPRequestHandler):
        content, released = encoder.read_bytes(), threading.Event()

        def do_HEAD(self):
            self.send_response(200)
            for name, value in {
                "etag": ENCODER.sha256,
                "x-repo-commit": ENCODER.revision,
                "content-length": len(self.content),
            }.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.released.wait(60)
            self.wfile.write(self.content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        Hub.url = f"http://127.0.0.1:{server.server_port}"
        yield Hub
        server.shutdown()


def test_typed_play_works_while_the_model_is_fetched_and_voice_joins_in(hub, tmp_path):
    with Club(tmp_path, hub_url=hub.url) as club:
        white, black = club.friend_game()
        play(white, black, "e4 e5")
        assert white.recogniser["status"] == "loading"
        assert "Typing works" in white.recogniser["detail"]
        hub.released.set()
        speak(white, "knight to f three")
        assert white.until(lambda: len(white.moves) == 3)
        assert "Fetching the speech model: 100%" in club.log.read_text()


def test_a_download_that_is_not_the_model_is_refused(hub, tmp_path):
    hub.content = b"something else"
    hub.released.set()
    with pytest.raises(ModelMissing, match="not the one expected"):
        ENCODER.obtain(Settings(hub_url=hub.url, model_cache=tmp_path))


def test_a_named_folder_is_checked_and_nothing_is_fetched_for_it(tmp_path):
    with pytest.raises(ModelMissing, match="does not hold"):
        ENCODER.obtain(Settings(model_dir=tmp_path))
    (tmp_path / "encoder_model.onnx").write_bytes(b"other weights")
    with pytest.raises(ModelMissing, match="not the file"):
        ENCODER.obtain(Settings(model_dir=tmp_path))
