import io

import pytest
import soundfile

from tests.support.club import Club


def test_the_built_in_voice_speaks_at_the_rate_asked_for(club):
    def seconds(rate):
        answer = guest.post(
            "/api/speech", json={"text": "Knight to F three. Your move.", "rate": rate}
        )
        sound, samples_a_second = soundfile.read(io.BytesIO(answer.raise_for_status().content))
        assert abs(sound).max() > 0.5
        return len(sound) / samples_a_second

    guest = club.guest()
    assert seconds(2) < 0.8 * seconds(1)


@pytest.mark.parametrize("text", ["…", "\0", "<b>", "[[ x", "漢字 🙂"])
def test_any_name_can_be_put_to_it(club, text):
    assert club.guest().post("/api/speech", json={"text": text}).content.startswith(b"RIFF")


def test_without_its_files_it_says_so(tmp_path):
    with Club(tmp_path, model_dir=tmp_path) as club:
        answer = club.guest().post("/api/speech", json={"text": "Check."})
        assert (answer.status_code, "could not fetch" in answer.text) == (503, True)
