"""Our Mimi on Kyutai's real weights, beside transformers', on real speech."""

import numpy as np
import pytest
import soxr

from tests.support import needs
from utterd.engines import piper
from utterd.engines.csm import codec, files
from utterd.engines.csm.config import CodecConfig
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import find_in_catalogue

RATE, FRAME, CODEBOOKS = 24000, 1920, 32
TEXT = "The front door is locked and the alarm is set for the night."


@pytest.mark.heavy
def test_the_real_codec_equals_transformers_and_is_understood(tmp_path, installed_piper, whisper):
    import torch
    import transformers

    from utterd.engines.build.checkpoint import Checkpoint
    from utterd.engines.csm.convert import kyutai_mimi

    published = find_in_catalogue("csm-default").model["mimi"]
    weights, config = Checkpoint(needs.from_the_hub(published)), CodecConfig()
    tables = kyutai_mimi.codebooks(weights)[:CODEBOOKS]
    np.save(tmp_path / files.CODEBOOKS, tables)
    heads = config.num_attention_heads
    kyutai_mimi.build_decoder(weights, heads, tmp_path / files.DECODER)
    kyutai_mimi.build_encoder(weights, tables, heads, tmp_path / files.ENCODER)
    voice = piper.load(installed_piper(DEFAULT_VOICE).model_folder, Runtime()).voice(None, None)
    speech = soxr.resample(np.concatenate(list(voice.speak(Utterance(TEXT)))), 22050, RATE)
    speech = np.pad(speech, (0, -len(speech) % FRAME))

    codes = codec.encode(tmp_path, config, speech, Runtime())
    audio = np.concatenate(
        list(codec.ExactDecoder(tmp_path, config, Runtime()).decode(codes[:, None]))
    )

    oracle = transformers.MimiModel.from_pretrained(published.repo, revision=published.revision)
    with torch.inference_mode():
        expected_codes = oracle.encode(torch.from_numpy(speech)[None, None])[0][0].T.numpy()
        expected_audio = oracle.decode(torch.from_numpy(codes.T)[None])[0].numpy().ravel()
    assert (codes == expected_codes).mean() >= 0.99
    np.testing.assert_allclose(audio, expected_audio, atol=1e-4)
    assert whisper.word_errors([TEXT], whisper.transcribe([audio], RATE)) == 0
