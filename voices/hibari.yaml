format: 1
engine: hibari
repo: maureesewilliams/hibari
# No commit of the repository is known, so the checksums alone pin the files. They, the sizes and
# the paths are those in the maker's package, hibari-tts 0.2.1, and in its model card.
revision: main
publisher: Maureese Williams
licence: Apache-2.0
heard: [hibari-heart]
sexes: {female: [hibari-heart, hibari-kore, hibari-emma], male: [hibari-fenrir, hibari-fable]}
voices:
  hibari-heart:
    language: en-US
    stands_in_for: kokoro-af_heart
    model:
      graph:
        {path: onnx/hibari.int8.onnx, size: 7936868,
         sha256: 5f70741d4e900f4e85d0037498736cc1b3e1b9a63a13546a5da1e63abf4fccd8}
  hibari-kore:
    language: en-US
    stands_in_for: kokoro-af_kore
    model:
      graph:
        {path: voices/af_kore.int8.onnx, size: 7936868,
         sha256: 346885752673e45d42f9864c9e2432094bc4b6385df060d4b83273da764d2fa9}
  hibari-fenrir:
    language: en-US
    stands_in_for: kokoro-am_fenrir
    model:
      graph:
        {path: voices/am_fenrir_v2.int8.onnx, size: 8031158,
         sha256: f59fbd87908c91f827bc21b1b89443757b9a8580db9eee20aa948deb731321f4}
  hibari-emma:
    language: en-GB
    stands_in_for: kokoro-bf_emma
    model:
      graph:
        {path: voices/bf_emma.int8.onnx, size: 7936868,
         sha256: f709f0488ee63b583a22189a955aaf4257b9806dd330be3490661e53af0a89c1}
  hibari-fable:
    language: en-GB
    stands_in_for: kokoro-bm_fable
    model:
      graph:
        {path: voices/bm_fable.int8.onnx, size: 7936868,
         sha256: c28529302f2d27cd12f62625c24425888c4e3c2675583100ec530259136b8bc6}
