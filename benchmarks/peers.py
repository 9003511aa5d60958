"""Other recognisers, each as a function from 16 kHz PCM to text, on one thread."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

from parlor.hearing.encoder_file import ENCODER
from parlor.language.words import NATO_FILES, PLAIN_PIECES, PLAIN_RANKS

Transcribe = Callable[[bytes], str]

_MAX_TOKENS = 24
_CHESS = f"""#JSGF V1.0; grammar chess;
<file> = eigh | b | c | d | e | f | g | h | {" | ".join(NATO_FILES)};
<square> = <file> ({" | ".join(PLAIN_RANKS)});
<piece> = {" | ".join(PLAIN_PIECES)};
public <said> = [<piece>] [<square> | <file>] [to | takes] <square> [<piece>] [check]
    | (castle | castles) (king side | queen side | short | long) | (short | long) castle
    | i resign | i offer a draw | repeat moves;"""


def _samples(audio: bytes) -> np.typing.NDArray[np.float32]:
    return np.frombuffer(audio, "<i2").astype(np.float32) / np.float32(2**15)


def pocketsphinx() -> Transcribe:
    """One grammar for every position, which is its cheapest way: none is built for each move."""
    from pocketsphinx import Decoder

    decoder = Decoder(lm=None, loglevel="FATAL", bestpath=False)
    decoder.add_word("eigh", "EY", update=False)
    decoder.add_jsgf_string("chess", _CHESS)
    decoder.activate_search("chess")

    def transcribe(audio: bytes) -> str:
        decoder.start_utt()
        decoder.process_raw(audio, full_utt=True)
        decoder.end_utt()
        return str(decoder.hyp().hypstr) if decoder.hyp() else ""

    return transcribe


def moonshine() -> Transcribe:
    """Moonshine-tiny with its own decoder, greedy and unconstrained."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    encoder, decoder = (
        onnxruntime.InferenceSession(hf_hub_download(ENCODER.repo, file), options)
        for file in (ENCODER.file, "onnx/decoder_model_merged.onnx")
    )
    vocabulary = json.loads(Path(hf_hub_download(ENCODER.repo, "tokenizer.json")).read_bytes())[
        "model"
    ]["vocab"]
    pieces = {number: piece.replace("▁", " ") for piece, number in vocabulary.items()}
    names = [given.name for given in decoder.get_inputs() if given.name.startswith("past")]

    def transcribe(audio: bytes) -> str:
        [heard] = encoder.run(None, {"input_values": _samples(audio.ljust(9_600, b"\0"))[None]})
        past, tokens = {name: np.zeros((0, 8, 1, 36), np.float32) for name in names}, [1]
        while len(tokens) < _MAX_TOKENS and tokens[-1] != 2:
            first = len(tokens) == 1
            given = {
                "input_ids": [tokens[-1:]],
                "encoder_hidden_states": heard,
                "use_cache_branch": [not first],
            }
            scores, *present = decoder.run(None, given | past)
            past |= {
                name: value
                for name, value in zip(names, present, strict=True)
                if first or "decoder" in name
            }
            tokens.append(int(scores[0, -1].argmax()))
        return "".join(pieces.get(token, "") for token in tokens[1:] if token != 2)

    return transcribe


def whisper() -> Transcribe:
    import torch
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    torch.set_num_threads(1)
    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained("openai/whisper-tiny")
    model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")

    def transcribe(audio: bytes) -> str:
        features = processor(
            _samples(audio), sampling_rate=16_000, return_tensors="pt"
        ).input_features
        tokens = model.generate(features, language="en", max_new_tokens=_MAX_TOKENS)
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0])

    return transcribe
