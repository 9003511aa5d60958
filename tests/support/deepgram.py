"""A stand-in for Deepgram's streaming API on loopback, which holds a client to the documented limits."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import parse_qs, urlsplit

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

KEY = "stand-in-key"
REQUIRED = {
    "model": "nova-3",
    "encoding": "linear16",
    "sample_rate": "16000",
    "interim_results": "true",
    "mip_opt_out": "true",
}


class Deepgram:
    """It recognises nothing: each burst of sound gets the next of ``transcripts``."""

    def __init__(self):
        self.transcripts, self.confidence = [], 0.99
        self.answers, self.takes_configure, self.is_up = True, True, True
        self.faults, self.keyterms, self.sockets = [], [], []
        self.audio_bytes = self.keep_alives = 0

    def hang_up(self):
        self.is_up = False
        for socket in self.sockets:
            socket.close(1011, "NET-0000")

    def _admit(self, socket, request):
        query = parse_qs(urlsplit(request.path).query)
        if request.headers.get("Authorization") != f"Token {KEY}":
            return socket.respond(401, "Invalid credentials")
        if not self.is_up:
            return socket.respond(503, "Unavailable")
        self.faults += [
            f"{name} is not {value}"
            for name, value in REQUIRED.items()
            if query.get(name) != [value]
        ]
        return (
            None
            if self._set_keyterms(query.get("keyterm", []))
            else socket.respond(400, "Keyterm limit exceeded")
        )

    def _set_keyterms(self, terms):
        self.keyterms = terms
        within = len(terms) <= 100 and len(" ".join(terms).encode()) <= 500
        self.faults += ["too many keyterms"] * (not within)
        return within

    def _stream(self, socket):
        self.sockets.append(socket)
        seconds = 0.0
        began = quiet_since = None
        while True:
            try:
                frame = socket.recv(10)
            except TimeoutError:
                self.faults.append("10 s with no audio or KeepAlive")
                return socket.close(1011, "NET-0001")
            if isinstance(frame, str):
                self._control(socket, json.loads(frame), had_audio=seconds > 0)
                continue
            self.faults += [f"a frame of {len(frame)} bytes"] * (not 640 <= len(frame) <= 8_000)
            self.audio_bytes += len(frame)
            seconds += len(frame) / 32_000
            if np.abs(np.frombuffer(frame, "<i2")).max() > 500:
                if began is None and self.transcripts:
                    began = seconds
                    self._result(
                        socket, self.transcripts[0].split()[0], began, seconds, final=False
                    )
                quiet_since = seconds
            elif began and seconds - quiet_since >= 0.2:
                self._result(socket, self.transcripts.pop(0), began, seconds, final=True)
                began = None

    def _control(self, socket, message, had_audio):
        match message["type"]:
            case "KeepAlive":
                self.keep_alives += 1
                self.faults += ["KeepAlive before any audio"] * (not had_audio)
            case "Configure" if not self.takes_configure:
                socket.send(json.dumps({"type": "ConfigureFailure"}))
            case "Configure" if self._set_keyterms(message["keyterms"]):
                socket.send(json.dumps({"type": "ConfigureSuccess", "keyterms": self.keyterms}))
            case "Finalize" | "CloseStream":
                pass
            case other:
                self.faults.append(f"an unusable {other}")

    def _result(self, socket, text, start, end, final):
        words = [{"word": word, "confidence": self.confidence} for word in text.split()]
        channel = {
            "alternatives": [{"transcript": text, "confidence": self.confidence, "words": words}]
        }
        result = {"type": "Results", "start": start, "duration": end - start, "channel": channel}
        if self.answers:
            socket.send(
                json.dumps({"type": "SpeechStarted", "channel": [0, 1], "timestamp": time.time()})
            )
            socket.send(json.dumps(result | {"is_final": final, "speech_final": final}))

    @contextmanager
    def running(self):
        def handle(socket):
            with suppress(ConnectionClosed):
                self._stream(socket)

        with serve(handle, "127.0.0.1", 0, process_request=self._admit) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/v1/listen"
        assert self.faults == []
