"""A player in real Chromium, with a microphone that the test speaks into."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import soxr
from playwright.sync_api import expect

from tests.support import speech
from tests.support.club import PATIENCE_S, eventually

expect.set_options(timeout=15_000)

# Headless Chromium has no voice. This one keeps what it is given, and ends at once.
_VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ name: "Test", voiceURI: "test", lang: "en-US", localService: true }];
speechSynthesis.cancel = () => {};
speechSynthesis.speak = (utterance) => {
    if (window.blocked) return utterance.onerror({ error: "not-allowed" });
    spoken.push(utterance.text);
    utterance.onstart();
    utterance.onend?.();
};
"""


@contextmanager
def microphone(rate):
    """A sound server of its own, whose only input is whatever is played to "mouth"."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "socket"
        env = os.environ | {
            "HOME": folder,
            "XDG_RUNTIME_DIR": folder,
            "PULSE_SERVER": f"unix:{path}",
        }
        modules = [
            f"module-null-sink sink_name=loudspeaker rate={rate} norewinds=1",
            f"module-null-sink sink_name=mouth rate={rate} norewinds=1",
            "module-remap-source master=mouth.monitor source_name=microphone "
            "source_properties=device.description=Headset",
            f"module-native-protocol-unix auth-anonymous=1 socket={path}",
        ]
        command = [
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--log-target=null",
        ]
        server = subprocess.Popen(
            [*command, *(f"--load={module}" for module in modules)],
            env=env,
            stderr=subprocess.DEVNULL,
        )
        try:
            eventually(path.exists)
            for default in (
                ("set-default-source", "microphone"),
                ("set-default-sink", "loudspeaker"),
            ):
                subprocess.run(["pactl", *default], env=env, check=True)
            yield env
        finally:
            server.terminate()
            server.wait()


@contextmanager
def browser_player(playwright, url, *, rate=48_000, allow_microphone=True, **context):
    with ExitStack() as stack:
        env = stack.enter_context(microphone(rate))
        chromium = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("PARLOR_CHROMIUM", "chromium")),
            env=env,
            ignore_default_args=["--mute-audio"],
            args=[
                "--disable-quic",
                "--enable-unsafe-swiftshader",  # WebGL with no graphics card.
                "--use-fake-ui-for-media-stream"
                if allow_microphone
                else "--deny-permission-prompts",
            ],
        )
        stack.callback(chromium.close)
        page = chromium.new_context(base_url=url, **context).new_page()
        errors = []
        page.on("pageerror", errors.append)
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and errors.append(line.text),
        )
        yield Player(page, env, rate)
        assert errors == []


class Player:
    def __init__(self, page, env=None, rate=None):
        """Without a sound server's ``env``, nothing can be spoken to it."""
        page.add_init_script(_VOICE)
        self.page, self._env, self._rate = page, env, rate
        self._heard, self.captions = 0, []
        page.on("websocket", lambda socket: socket.on("framereceived", self._note_caption))

    def _note_caption(self, frame):
        if '"caption"' in frame and not frame.endswith('""}'):
            self.captions.append(frame)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def choose(self, name="Wanda", mode="Easy", clock="10+0"):
        self.page.goto("/")
        self.page.get_by_label("Your name").fill(name)
        for option in (mode, clock, "White"):
            self.page.get_by_role("radio", name=re.compile(f"^{re.escape(option)}")).check()

    def invite(self, friend, **choice):
        self.choose(**choice)
        self.button("Invite a friend").click()
        friend.page.goto(self.page.get_by_label("Friend link").input_value())
        friend.page.get_by_label("Your name").fill("Boris")
        friend.button("Accept").click()

    def sit_in(self, club, **choice):
        """Start a game as White against a scripted friend, and return the friend's seat."""
        self.choose(**choice)
        self.button("Invite a friend").click()
        link, friend = self.page.get_by_label("Friend link").input_value(), club.guest("Boris")
        seat = club.sit(
            friend, friend.post(f"/api/invites/{link.rsplit('/')[-1]}/accept").json()["game"]
        )
        self.button("I’m ready").click()
        seat.send("ready")
        self.has_the_move()
        return seat

    def has_the_move(self):
        expect(self.page.locator("[data-turn]")).to_have_attribute("data-turn", "yours")

    def make_sound(self, *parts):
        samples = soxr.resample(speech.sound(*parts), speech.RATE, self._rate).tobytes()
        command = [
            "pacat",
            "--device=mouth",
            "--format=float32le",
            "--channels=1",
            f"--rate={self._rate}",
            "--latency-msec=200",
        ]
        subprocess.run(command, input=samples, env=self._env, check=True)

    def speak(self, *parts):
        speech.sound(*parts)  # Made first, so that making it takes none of the player's time.
        expect(self.page.locator(".capsule:visible")).to_have_attribute(
            "data-open", "true", timeout=60_000
        )
        self.make_sound(0.4, *parts, 0.3)

    def type(self, text):
        self.page.get_by_label("Type a move or command").fill(text)
        self.page.keyboard.press("Enter")

    def type_against(self, seat, moves):
        """As White, with that seat playing Black's moves."""
        for ply, move in enumerate(moves.split()):
            seat.say(move) if ply % 2 else self.type(move)
            seat.until(lambda ply=ply: len(seat.moves) > ply)
            if ply % 2:
                self.has_the_move()

    def was_told(self, text):
        eventually(lambda: any(text in said for said in self.page.evaluate("spoken")))

    def hears(self, text):
        """Like `was_told`, but only after whatever was last heard."""
        deadline = time.monotonic() + PATIENCE_S
        while not (
            found := [
                n
                for n, said in enumerate(self.page.evaluate("spoken"))
                if n >= self._heard and text in said
            ]
        ):
            assert time.monotonic() < deadline, (
                text,
                self.page.evaluate("spoken")[-4:],
                self.captions[-6:],
            )
            time.sleep(0.05)
        self._heard = found[0] + 1

    def converse(self, said, answer):
        self.speak(said)
        self.hears(answer)

    @contextmanager
    def on_a_loudspeaker(self, delay_ms):
        """Everything that the page plays goes back into its microphone. Gives the peak so far."""
        loopback = [
            "module-loopback",
            "source=loudspeaker.monitor",
            "sink=mouth",
            f"latency_msec={delay_ms}",
        ]
        subprocess.run(
            ["pactl", "load-module", *loopback], env=self._env, check=True, capture_output=True
        )
        with tempfile.NamedTemporaryFile() as heard:
            recording = [
                "parec",
                "--device=microphone",
                "--format=float32le",
                "--rate=8000",
                "--channels=1",
            ]
            with subprocess.Popen(recording, stdout=heard, env=self._env) as recorder:
                try:
                    yield lambda: np.abs(np.fromfile(heard.name, np.float32)).max()
                finally:
                    recorder.terminate()

    def point(self, *squares):
        box = self.page.locator("cg-board").bounding_box()
        for file, rank in squares:
            across, down = ord(file) - ord("a") + 0.5, 8.5 - int(rank)
            self.page.mouse.click(
                box["x"] + across * box["width"] / 8, box["y"] + down * box["height"] / 8
            )
