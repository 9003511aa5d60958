"""Parlor's built-in voice, really played, and the microphone really hearing it or the player over it."""

import time

from playwright.sync_api import expect

from tests.support.club import eventually

# No voice of the browser's, and none of its echo cancellation: Parlor's own guard is what is tested.
BARE = """
speechSynthesis.getVoices = () => [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = ({ audio }) => open({ audio: { ...audio, echoCancellation: false } });
const ask = window.fetch;
window.fetch = (path, options) => {
    if (path === "/api/speech") spoken.push(JSON.parse(options.body).text);
    return ask(path, options);
};
"""


def finishes_speaking(player, text):
    player.hears(text)
    expect(player.page.locator(".capsule")).to_have_attribute("data-open", "true", timeout=30_000)


def test_on_a_loudspeaker_parlor_never_obeys_itself(club, player):
    player.page.add_init_script(BARE)
    with player.on_a_loudspeaker(delay_ms=450) as loudest:
        boris = player.sit_in(club, clock="No clock")
        boris.keep_reading()
        player.type_against(boris, "Nf3 Nc6 Nc3 Nf6 e4 d5 exd5 Nxd5")
        finishes_speaking(player, "Knight takes D five.")  # White could play just that.
        player.type("resign")
        finishes_speaking(player, "Say yes or no.")
        time.sleep(1.5)
        expect(player.page.locator(".question")).to_be_visible()
        boris.say("draw")
        finishes_speaking(player, "Yes or no?")
        time.sleep(1.5)
        assert (len(boris.moves), boris.state["result"], boris.state["offered"]) == (
            8,
            None,
            ["draw"],
        )
        assert loudest() > 0.3
        player.speak("bishop to charlie four")
        boris.until(lambda: boris.sans.endswith("Bc4"))


def test_speaking_over_a_long_reading_stops_it_and_is_heard(club, player):
    player.page.add_init_script(BARE)
    boris = player.sit_in(club, clock="No clock")
    boris.keep_reading()
    player.type_against(boris, "e4 e5")
    player.type("clock")
    finishes_speaking(player, "no clock")
    for over in ("be quiet", "knight to f three"):
        player.make_sound(0.1)
        player.type("position")
        player.hears("White king on E one.")
        player.make_sound(1.5, over, 0.3)
        expect(player.page.get_by_text("Speaking.")).to_have_count(0, timeout=1_500)
    eventually(lambda: boris.sans == "e4 e5 Nf3")
    assert not any("Black king" in said for said in player.page.evaluate("spoken"))

    boris.say("Nc6")
    finishes_speaking(player, "Knight to C six.")
    player.type("resign")
    player.hears("Say yes or no.")
    player.make_sound(1.1, "yes", 0.3)
    player.hears("I could not hear you over my own voice.")
    assert boris.state["result"] is None
