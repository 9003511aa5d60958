"""Where speech starts and stops, from loudness alone.

Loudness is judged against the room and against the speaker's own peak. That finds the end of the
nearest voice through reverberation and other people's talk, which a speech detector would follow.
"""

import math
from collections import deque
from typing import Final

import numpy as np

RATE: Final = 16_000
FRAME_MS: Final = 20
FRAME_BYTES: Final = 2 * RATE * FRAME_MS // 1_000

_ROOM_FRAMES = 100
_LEAD_IN = 12
_PAUSE_EDGE = 9
_ONSET_FRAMES = 3
_SILENT_DB = -70.0
_ONSET_DB = 6.0
_ABOVE_ROOM_DB = 3.0
_SHARE_OF_PEAK = 0.2
_BELOW_PEAK_DB = 28.0
SAME_VOICE_DB = 10.0

# A band-pass filter: hum and rumble are often louder than the voice, and say nothing about it.
_TAPS = np.arange(-24, 25)
_VOICE_BAND = (
    (0.85 * np.sinc(0.85 * _TAPS) - 0.04 * np.sinc(0.04 * _TAPS)) * np.hamming(49) / 2**15
).astype(np.float32)


def loudness(frame: bytes) -> float:
    """Decibels below full scale."""
    voice = np.correlate(np.frombuffer(frame, "<i2").astype(np.float32), _VOICE_BAND)
    return max(_SILENT_DB, 10 * math.log10(float(voice.dot(voice)) / len(voice) + 1e-12))


class Utterance:
    """The audio since somebody began to speak, or the last moment of quiet if nobody has."""

    def __init__(self) -> None:
        self._room: deque[float] = deque(maxlen=_ROOM_FRAMES)
        self._frames: list[bytes] = []
        self._levels: list[float] = []
        self._let_go: deque[float] = deque(maxlen=_LEAD_IN)
        """The levels just before the lead-in. A voice that opens a stream can pass for the room."""
        self._loud = self._room_before = _SILENT_DB
        self.peak = _SILENT_DB
        self.begun = False

    def __len__(self) -> int:
        return len(self._frames)

    def add(self, frame: bytes) -> None:
        level = loudness(frame)
        self._room.append(level)
        self._frames.append(frame)
        self._levels.append(level)
        room = sorted(self._room)[len(self._room) // 10]
        if self.begun:
            # Some microphones send true silence after a while, which does not make the room's noise speech.
            room = max(room, self._room_before)
        else:
            self._room_before = room if len(self._frames) > _LEAD_IN else _SILENT_DB
            self._let_go.extend(self._levels[: -_LEAD_IN - _ONSET_FRAMES])
            del self._frames[: -_LEAD_IN - _ONSET_FRAMES], self._levels[: -_LEAD_IN - _ONSET_FRAMES]
            self.begun = min(self._levels[-_ONSET_FRAMES:]) > room + _ONSET_DB
            self.peak = max(self._levels)
        self.peak = max(self.peak, level)
        above_room = max(_ABOVE_ROOM_DB, _SHARE_OF_PEAK * (self.peak - room))
        self._loud = max(room + above_room, self.peak - _BELOW_PEAK_DB)

    def clear(self, *, keep: int = 0) -> None:
        """Forget the speech, all but its last ``keep`` frames, and remember the room."""
        del self._frames[: len(self._frames) - keep], self._levels[: len(self._levels) - keep]
        self._let_go.clear()
        self.begun = False

    @property
    def quiet(self) -> int:
        """Frames since the last loud one."""
        return next(
            (n for n, level in enumerate(reversed(self._levels)) if level > self._loud), len(self)
        )

    @property
    def age(self) -> int:
        """Frames since the first loud one."""
        return len(self) - next(
            (n for n, level in enumerate(self._levels) if level > self._loud), len(self)
        )

    @property
    def cut_short(self) -> bool:
        """Whether the voice was already sounding when the audio began."""
        first = max([*self._let_go, *self._levels[:_ONSET_FRAMES]])
        # In loud noise the room itself comes that close to the voice.
        return first > max(self.peak - SAME_VOICE_DB, self._loud + _ABOVE_ROOM_DB)

    def audio(self) -> bytes:
        """The speech, with each pause in it shortened to what the recogniser was trained on."""
        kept: list[bytes] = []
        gap: list[bytes] = []
        for frame, level in zip(self._frames, self._levels, strict=True):
            if level <= self._loud:
                gap.append(frame)
                continue
            del gap[slice(_PAUSE_EDGE, -_PAUSE_EDGE) if kept else slice(-_LEAD_IN)]
            kept += [*gap, frame]
            gap = []
        return b"".join(kept + gap[: 2 * _LEAD_IN])
