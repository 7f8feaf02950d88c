# Written by tools/update_piper_catalogue.py.
format: 1
engine: piper
repo: rhasspy/piper-voices
revision: 787e2bde51f316fdd6727dbe37b765f37c766413
publisher: Piper
licence: each voice has its own, in its MODEL_CARD
sample: samples/speaker_0.mp3
heard: [en_US-ljspeech-medium, en_US-john-medium, en_GB-cori-high]
qualities:
  very low: ['*-x_low']
  low: ['*-low']
  medium: ['*-medium']
  high: ['*-high']
sexes:
  female: ['*_female-*', en_GB-cori-*, en_US-ljspeech-*]
  male: ['*_male-*']
starters: [af_ZA-google-medium, ar_JO-kareem-medium, bg_BG-dimitar-medium, bn_BD-google-medium, ca_ES-upc_ona-medium, cs_CZ-jirka-medium, cy_GB-gwryw_gogleddol-medium, da_DK-talesyntese-medium, de_DE-thorsten-medium, el_GR-rapunzelina-medium, en_US-ljspeech-medium, en_GB-cori-medium, es_ES-davefx-medium, es_MX-ald-medium, et_EE-news-medium, eu_ES-maider-medium, fa_IR-amir-medium, fi_FI-harri-medium, fr_FR-siwis-medium, gu_IN-google-medium, hi_IN-pratham-medium, hu_HU-anna-medium, hy_AM-gor-medium, id_ID-news_tts-medium, is_IS-ugla-medium, it_IT-paola-medium, ka_GE-natia-medium, kn_IN-google-medium, ko_KR-kss-medium, ku_TR-berfin_renas-medium, lb_LU-marylux-medium, lv_LV-aivars-medium, ml_IN-meera-medium, mr_IN-google-medium, ne_NP-chitwan-medium, nl_NL-pim-medium, nl_BE-nathalie-medium, no_NO-talesyntese-medium, pl_PL-gosia-medium, pt_PT-tugão-medium, pt_BR-faber-medium, ro_RO-mihai-medium, ru_RU-irina-medium, si_LK-google-medium, sk_SK-lili-medium, sl_SI-artur-medium, sq_AL-edon-medium,
  sr_RS-serbski_institut-medium, sv_SE-nst-medium, sw_CD-lanfrica-medium, ta_IN-google-medium, te_IN-maya-medium, tr_TR-dfki-medium, uk_UA-lada-medium, ur_PK-fasih-medium, uz_UZ-cv30fd02-medium, vi_VN-vais1000-medium, zh_CN-huayan-medium, kk_KZ-raya-x_low, he_IL-saspeech-medium, lt_LT-reginute1-medium, ja_JP-hi_fi_captain-medium, th_TH-tsync2-medium]
data:
  tashkeel.onnx: {site: github, repo: mush42/libtashkeel, revision: 5fb45ee6729334c56c16809607b34f8ea15f3000, path: crates/core/data/ort/model.onnx, size: 4788213, sha256: 52c40d42ca094ff9ff07a091d0a1eafd7baa5cf2388e60a9cc89bacd8e5e955f}
  nakdimon.onnx: {site: github, repo: OHF-Voice/piper1-gpl, revision: 7b8e8f7197a480047677715f00d3d78903b55a2a, path: src/piper/hebrew/nakdimon.onnx, size: 21312753, sha256: 9ff491dcc7d66392019d427a98b97d5de10c0d721628ae740858174ae22b190e}
  lt_kirciai.tsv: {site: github, repo: OHF-Voice/piper1-gpl, revision: 1f8f445294064ca3a388aba3732601cd9ff3c804, path: src/piper/lithuanian/lt_kirciai.tsv, reported_sha256: 91e93a4192d8b7572d4a8e808dc681eaa509d1d05191dbd66e3cd421b5b63824}
voices:
  af_ZA-google-medium:
    language: af-ZA
    model:
      config: {path: af/af_ZA/google/medium/af_ZA-google-medium.onnx.json, size: 6605, md5: c3643afe0a15ae006569e2d482629f9c}
      graph: {path: af/af_ZA/google/medium/af_ZA-google-medium.onnx, size: 76768179, md5: d2dd59884ce2469bbcd0c218170ec4dc}
  ar_JO-clartts-medium:
    language: ar-JO
    model:
      config: {path: ar/ar_JO/clartts/medium/ar_JO-clartts-medium.onnx.json, size: 6064, md5: 40b1cbcc7a8694547df49ebdbe2e5e25}
      graph: {path: ar/ar_JO/clartts/medium/ar_JO-clartts-medium.onnx, size: 63221984, md5: 015df36143e7a9dc74d9623477cdbe2b}
    data: [tashkeel.onnx]
  ar_JO-kareem-low:
    language: ar-JO
    model:
      config: {path: ar/ar_JO/kareem/low/ar_JO-kareem-low.onnx.json, size: 5022, md5: 465724f7d2d5f2ff061b53acb8e7f7cc}
      graph: {path: ar/ar_JO/kareem/low/ar_JO-kareem-low.onnx, size: 63201294, md5: d335cd06fe4045a7ee9d8fb0712afaa9}
    data: [tashkeel.onnx]
  ar_JO-kareem-medium:
    language: ar-JO
    model:
      config: {path: ar/ar_JO/kareem/medium/ar_JO-kareem-medium.onnx.json, size: 6084, md5: 3ad8c5fb2a847629b6fce8ec19bd526a}
      graph: {path: ar/ar_JO/kareem/medium/ar_JO-kareem-medium.onnx, size: 63221984, md5: 2ea13b5f01be591a353183f356f8ab20}
    data: [tashkeel.onnx]
  bg_BG-dimitar-medium:
    language: bg-BG
    model:
      config: {path: bg/bg_BG/dimitar/medium/bg_BG-dimitar-medium.onnx.json, size: 6107, md5: 0baf0ec5f1d2ba0f0103c2274d42bbca}
      graph: {path: bg/bg_BG/dimitar/medium/bg_BG-dimitar-medium.onnx, size: 63221984, md5: 390962e2e64fdba8c6c889a8bcbffee4}
  bn_BD-google-medium:
    language: bn-BD
    model:
      config: {path: bn/bn_BD/google/medium/bn_BD-google-medium.onnx.json, size: 6556, md5: 36050bbcb1a4214b38cd720d41442cb8}
      graph: {path: bn/bn_BD/google/medium/bn_BD-google-medium.onnx, size: 76782515, md5: 796bd28ef88a2b437c215e16ef378b43}
  ca_ES-upc_ona-medium:
    language: ca-ES
    model:
      config: {path: ca/ca_ES/upc_ona/medium/ca_ES-upc_ona-medium.onnx.json, size: 6173, md5: 488289973eeb7d56bf0b965418832b8c}
      graph: {path: ca/ca_ES/upc_ona/medium/ca_ES-upc_ona-medium.onnx, size: 63221984, md5: 8f2e257e4a4cc4c161bc4a0a56ceb4c5}
  ca_ES-upc_ona-x_low:
    language: ca-ES
    model:
      config: {path: ca/ca_ES/upc_ona/x_low/ca_ES-upc_ona-x_low.onnx.json, size: 4159, md5: 82ccdadad1c203feaff8f77aef9087a3}
      graph: {path: ca/ca_ES/upc_ona/x_low/ca_ES-upc_ona-x_low.onnx, size: 20628813, md5: ca22734cd8c5b01dd1fefbb42067ab06}
  ca_ES-upc_pau-x_low:
    language: ca-ES
    model:
      config: {path: ca/ca_ES/upc_pau/x_low/ca_ES-upc_pau-x_low.onnx.json, size: 4159, md5: 0f6d8f5c3113d9443b9be1690c7a7d4c}
      graph: {path: ca/ca_ES/upc_pau/x_low/ca_ES-upc_pau-x_low.onnx, size: 28130791, md5: 504e8a643d5284fbfc95e9e392288b86}
  cs_CZ-jirka-low:
    language: cs-CZ
    model:
      config: {path: cs/cs_CZ/jirka/low/cs_CZ-jirka-low.onnx.json, size: 5022, md5: a28c860a87620da2a44ccae38a915aee}
      graph: {path: cs/cs_CZ/jirka/low/cs_CZ-jirka-low.onnx, size: 63201294, md5: 82b99b7adeaccf9fec011458623405b2}
  cs_CZ-jirka-medium:
    language: cs-CZ
    model:
      config: {path: cs/cs_CZ/jirka/medium/cs_CZ-jirka-medium.onnx.json, size: 6154, md5: a7fd2172d55ad75dccd398adb0494698}
      graph: {path: cs/cs_CZ/jirka/medium/cs_CZ-jirka-medium.onnx, size: 63221984, md5: 401f2032bfcd322626560c92462a211d}
  cs_CZ-kasandra-medium:
    language: cs-CZ
    model:
      config: {path: cs/cs_CZ/kasandra/medium/cs_CZ-kasandra-medium.onnx.json, size: 3232, md5: b7c458cdaccfc2709555961b6328087c}
      graph: {path: cs/cs_CZ/kasandra/medium/cs_CZ-kasandra-medium.onnx, size: 63511038, md5: 4b74926a8e7a25e86e1bdb01a25bae66}
  cy_GB-bu_tts-medium:
    language: cy-GB
    model:
      config: {path: cy/cy_GB/bu_tts/medium/cy_GB-bu_tts-medium.onnx.json, size: 5145, md5: 410fcba3c88586d4085be2efd8e57505}
      graph: {path: cy/cy_GB/bu_tts/medium/cy_GB-bu_tts-medium.onnx, size: 77061326, md5: 81827b7d290b9c478be3b22e07ee028e}
  cy_GB-gwryw_gogleddol-medium:
    language: cy-GB
    model:
      config: {path: cy/cy_GB/gwryw_gogleddol/medium/cy_GB-gwryw_gogleddol-medium.onnx.json, size: 4975, md5: d780e83a324e9ce8c73146b9d066a283}
      graph: {path: cy/cy_GB/gwryw_gogleddol/medium/cy_GB-gwryw_gogleddol-medium.onnx, size: 63511038, md5: 76ca79c170b0048b190758c3609e9ab9}
  da_DK-talesyntese-medium:
    language: da-DK
    model:
      config: {path: da/da_DK/talesyntese/medium/da_DK-talesyntese-medium.onnx.json, size: 4878, md5: 8a56843f52992e490f062e68c14fa193}
      graph: {path: da/da_DK/talesyntese/medium/da_DK-talesyntese-medium.onnx, size: 63201294, md5: 9c05494a3e0c1136337581e01222395d}
  de_DE-eva_k-x_low:
    language: de-DE
    model:
      config: {path: de/de_DE/eva_k/x_low/de_DE-eva_k-x_low.onnx.json, size: 4158, md5: 2034ba7a991ac47d911c98ee4844fc90}
      graph: {path: de/de_DE/eva_k/x_low/de_DE-eva_k-x_low.onnx, size: 20628813, md5: 51bfc52a58282c2e4fc01ae66567a708}
  de_DE-karlsson-low:
    language: de-DE
    model:
      config: {path: de/de_DE/karlsson/low/de_DE-karlsson-low.onnx.json, size: 4159, md5: 34efeb531752d0a71ef52eb46600d7bd}
      graph: {path: de/de_DE/karlsson/low/de_DE-karlsson-low.onnx, size: 63104526, md5: c94b5b8e8c7147b4b2c4a19ca5a3c41b}
  de_DE-kerstin-low:
    language: de-DE
    model:
      config: {path: de/de_DE/kerstin/low/de_DE-kerstin-low.onnx.json, size: 4158, md5: a96995af6c1c5b37ed3d62b5107e1d9a}
      graph: {path: de/de_DE/kerstin/low/de_DE-kerstin-low.onnx, size: 63104526, md5: 1d5e5788cfddb04cbb34418f2841931e}
  de_DE-kerstin-medium:
    language: de-DE
    model:
      config: {path: de/de_DE/kerstin/medium/de_DE-kerstin-medium.onnx.json, size: 6390, md5: 4492edc7e2a3d45887c981ccd9e0629a}
      graph: {path: de/de_DE/kerstin/medium/de_DE-kerstin-medium.onnx, size: 63221984, md5: 0013e471e4790f35b89d140b7fec8706}
  de_DE-mls-medium:
    language: de-DE
    model:
      config: {path: de/de_DE/mls/medium/de_DE-mls-medium.onnx.json, size: 8948, md5: 3fb96c627820ac38cff6e8c3ac0e4aa0}
      graph: {path: de/de_DE/mls/medium/de_DE-mls-medium.onnx, size: 76961079, md5: bb543a8e82b95993cdd2199a0049623b}
  de_DE-pavoque-low:
    language: de-DE
    model:
      config: {path: de/de_DE/pavoque/low/de_DE-pavoque-low.onnx.json, size: 4158, md5: 424d4f2132ea6d9b7c92f8a19e752ca3}
      graph: {path: de/de_DE/pavoque/low/de_DE-pavoque-low.onnx, size: 63104526, md5: bc37dccbad87fd65c8501c412c0c31ca}
  de_DE-ramona-low:
    language: de-DE
    model:
      config: {path: de/de_DE/ramona/low/de_DE-ramona-low.onnx.json, size: 4157, md5: d61011961f01f349331b1a1b1b0ca58a}
      graph: {path: de/de_DE/ramona/low/de_DE-ramona-low.onnx, size: 63104526, md5: b4aaf3673170a0d96519cdc992c23fda}
  de_DE-thorsten-high:
    language: de-DE
    model:
      config: {path: de/de_DE/thorsten/high/de_DE-thorsten-high.onnx.json, size: 4875, md5: e81686e00a9d825e2488ead660bec6fd}
      graph: {path: de/de_DE/thorsten/high/de_DE-thorsten-high.onnx, size: 113895201, md5: 256505fe58fb8b9d6ed78b83f6b8a9d2}
  de_DE-thorsten-low:
    language: de-DE
    model:
      config: {path: de/de_DE/thorsten/low/de_DE-thorsten-low.onnx.json, size: 4159, md5: c4a38327b98f25524128def8190e8ca0}
      graph: {path: de/de_DE/thorsten/low/de_DE-thorsten-low.onnx, size: 63104526, md5: c06eb96aceb61895fcb09ffc30eef60b}
  de_DE-thorsten-medium:
    language: de-DE
    model:
      config: {path: de/de_DE/thorsten/medium/de_DE-thorsten-medium.onnx.json, size: 6455, md5: dac4f7530c978753aeb40f214245659f}
      graph: {path: de/de_DE/thorsten/medium/de_DE-thorsten-medium.onnx, size: 63221984, md5: e2fe077168bfe802e951e717dfa85873}
  de_DE-thorsten_emotional-medium:
    language: de-DE
    model:
      config: {path: de/de_DE/thorsten_emotional/medium/de_DE-thorsten_emotional-medium.onnx.json, size: 6471, md5: cf809e0a5a39ff0fa07ad950e3838d55}
      graph: {path: de/de_DE/thorsten_emotional/medium/de_DE-thorsten_emotional-medium.onnx, size: 76766131, md5: 267acacfbc673ee892dd7b0394d1b036}
  el_GR-joy-medium:
    language: el-GR
    model:
      config: {path: el/el_GR/joy/medium/el_GR-joy-medium.onnx.json, size: 7367, md5: 775c0b4ac4c12de0dd11df701ab25466}
      graph: {path: el/el_GR/joy/medium/el_GR-joy-medium.onnx, size: 63516050, md5: 080895960699531c30e70415a75a604d}
  el_GR-rapunzelina-low:
    language: el-GR
    model:
      config: {path: el/el_GR/rapunzelina/low/el_GR-rapunzelina-low.onnx.json, size: 4198, md5: 8d6cd8a576008116be5281b13e1c7b45}
      graph: {path: el/el_GR/rapunzelina/low/el_GR-rapunzelina-low.onnx, size: 63104526, md5: 04e0151b653bb64540b1cde027054140}
  el_GR-rapunzelina-medium:
    language: el-GR
    model:
      config: {path: el/el_GR/rapunzelina/medium/el_GR-rapunzelina-medium.onnx.json, size: 4973, md5: ba83ba13667e14e2f97fbc9d950f9583}
      graph: {path: el/el_GR/rapunzelina/medium/el_GR-rapunzelina-medium.onnx, size: 62950044, md5: 265f2f9be00aa5ce81abc1f022145e42}
  en_GB-alan-low:
    language: en-GB
    model:
      config: {path: en/en_GB/alan/low/en_GB-alan-low.onnx.json, size: 4170, md5: 4c0fa2c6763bf49b343cbb4f655a147b}
      graph: {path: en/en_GB/alan/low/en_GB-alan-low.onnx, size: 63104526, md5: 2acae8c79395ab109a7572f0afa61fff}
  en_GB-alan-medium:
    language: en-GB
    model:
      config: {path: en/en_GB/alan/medium/en_GB-alan-medium.onnx.json, size: 6251, md5: 7904db70c161a437d9a7182708bf864a}
      graph: {path: en/en_GB/alan/medium/en_GB-alan-medium.onnx, size: 63221984, md5: 496b1d420e2623d0bc0649cfdca23650}
  en_GB-alba-medium:
    language: en-GB
    model:
      config: {path: en/en_GB/alba/medium/en_GB-alba-medium.onnx.json, size: 6295, md5: 10d5edf2d4fea5090f54f6822f6d3087}
      graph: {path: en/en_GB/alba/medium/en_GB-alba-medium.onnx, size: 63221984, md5: b802b4229cf62bb98d53a617dfd8fd4c}
  en_GB-aru-medium:
    language: en-GB
    model:
      config: {path: en/en_GB/aru/medium/en_GB-aru-medium.onnx.json, size: 6385, md5: 83fd5ddb010ce4155afe1e6f10ca94fd}
      graph: {path: en/en_GB/aru/medium/en_GB-aru-medium.onnx, size: 76774323, md5: 9914e2e10dac0086b48203bb98e0ead7}
  en_GB-cori-high:
    language: en-GB
    model:
      config: {path: en/en_GB/cori/high/en_GB-cori-high.onnx.json, size: 4963, md5: 0f7d42e77a99193006aa34a34442f5e0}
      graph: {path: en/en_GB/cori/high/en_GB-cori-high.onnx, size: 114219352, md5: 3474a80133d9a03e6870d2ac42c18806}
  en_GB-cori-medium:
    language: en-GB
    model:
      config: {path: en/en_GB/cori/medium/en_GB-cori-medium.onnx.json, size: 6354, md5: 01fe92fbeb956e4dec8c996e213cb085}
      graph: {path: en/en_GB/cori/medium/en_GB-cori-medium.onnx, size: 63221984, md5: 82937b3877db782440eecfe0b8cb204c}
  en_GB-jenny_dioco-medium:
    language: en-GB
    model:
      config: {path: en/en_GB/jenny_dioco/medium/en_GB-jenny_dioco-medium.onnx.json, size: 6375, md5: 66e5de2f8b102b912b76e4cff8a0e7a6}
      graph: {path: en/en_GB/jenny_dioco/medium/en_GB-jenny_dioco-medium.onnx, size: 63221984, md5: 4c0a813acbca7eaf6bf3fd9cb082e2e5}
  en_GB-northern_english_male-medium:
    language: en-GB
    model:
      config: {path: en/en_GB/northern_english_male/medium/en_GB-northern_english_male-medium.onnx.json, size: 6267, md5: 470972d40802786926ab59a65caab3ee}
      graph: {path: en/en_GB/northern_english_male/medium/en_GB-northern_english_male-medium.onnx, size: 63221984, md5: 5152be2967f911533402a4e24e85e9c4}
  en_GB-semaine-medium:
    language: en-GB
    model:
      config: {path: en/en_GB/semaine/medium/en_GB-semaine-medium.onnx.json, size: 6407, md5: e02cfda1ee21125814da53fa2d05efa5}
      graph: {path: en/en_GB/semaine/medium/en_GB-semaine-medium.onnx, size: 76757937, md5: b6a30fee16689731337fb1f6f0c3534b}
  en_GB-southern_english_female-low:
    language: en-GB
    model:
      config: {path: en/en_GB/southern_english_female/low/en_GB-southern_english_female-low.onnx.json, size: 4189, md5: 7548456e9f2bc4c16bf818be26618ea1}
      graph: {path: en/en_GB/southern_english_female/low/en_GB-southern_english_female-low.onnx, size: 63104526, md5: 596c7ed4d8488cf64e027765dce2dad1}
  en_GB-vctk-medium:
    language: en-GB
    model:
      config: {path: en/en_GB/vctk/medium/en_GB-vctk-medium.onnx.json, size: 8061, md5: afef1d00a4fd0d32f7133c02a5a5b403}
      graph: {path: en/en_GB/vctk/medium/en_GB-vctk-medium.onnx, size: 76972979, md5: f447bdf9d7a1fb1775ea41cbeedf6b3e}
  en_US-amy-low:
    language: en-US
    model:
      config: {path: en/en_US/amy/low/en_US-amy-low.onnx.json, size: 4164, md5: 85a339b51379b13bbbb0784382ca75bc}
      graph: {path: en/en_US/amy/low/en_US-amy-low.onnx, size: 63104526, md5: 3c3f6a6ec605f3a59763256d3b2db012}
  en_US-amy-medium:
    language: en-US
    model:
      config: {path: en/en_US/amy/medium/en_US-amy-medium.onnx.json, size: 6289, md5: 3616bd23216051a89dc9ff554c3cb486}
      graph: {path: en/en_US/amy/medium/en_US-amy-medium.onnx, size: 63221984, md5: 38778d5003301dd7283706ed56f544cc}
  en_US-arctic-medium:
    language: en-US
    model:
      config: {path: en/en_US/arctic/medium/en_US-arctic-medium.onnx.json, size: 6610, md5: 442b74d467843b4902d2800fda7a2fe9}
      graph: {path: en/en_US/arctic/medium/en_US-arctic-medium.onnx, size: 76786611, md5: 4e4604ad73c9b307e69fb23f03a3173e}
  en_US-bryce-medium:
    language: en-US
    model:
      config: {path: en/en_US/bryce/medium/en_US-bryce-medium.onnx.json, size: 4966, md5: a548d1d4ce8579f5a16926bdec77c7bf}
      graph: {path: en/en_US/bryce/medium/en_US-bryce-medium.onnx, size: 63531379, md5: a8482817c3bdc3d20121a0e31bfa9809}
  en_US-danny-low:
    language: en-US
    model:
      config: {path: en/en_US/danny/low/en_US-danny-low.onnx.json, size: 4166, md5: c0aa454db4e5a6581e45799c79aa99c6}
      graph: {path: en/en_US/danny/low/en_US-danny-low.onnx, size: 63104526, md5: 73cc296e178ab3d2a5698179b629cd12}
  en_US-hfc_female-medium:
    language: en-US
    model:
      config: {path: en/en_US/hfc_female/medium/en_US-hfc_female-medium.onnx.json, size: 6385, md5: 399de0f809c4cd29dba64fcfda96ca62}
      graph: {path: en/en_US/hfc_female/medium/en_US-hfc_female-medium.onnx, size: 63221984, md5: b05125d42b399788c6365fb46a6f7a09}
  en_US-hfc_male-medium:
    language: en-US
    model:
      config: {path: en/en_US/hfc_male/medium/en_US-hfc_male-medium.onnx.json, size: 6383, md5: 4b14c3d08f6cc9894ec499a6b1842ebb}
      graph: {path: en/en_US/hfc_male/medium/en_US-hfc_male-medium.onnx, size: 63221984, md5: 41c00fb6a9850c30c3aecfb4c03d1ac6}
  en_US-hifi_tts_92-medium:
    language: en-US
    model:
      config: {path: en/en_US/hifi_tts_92/medium/en_US-hifi_tts_92-medium.onnx.json, size: 6409, md5: 9bd941239187d56e055ddffac93d5b22}
      graph: {path: en/en_US/hifi_tts_92/medium/en_US-hifi_tts_92-medium.onnx, size: 63221984, md5: 35abf46e3c04b84a0526316bbd3cbda0}
  en_US-joe-medium:
    language: en-US
    model:
      config: {path: en/en_US/joe/medium/en_US-joe-medium.onnx.json, size: 6284, md5: 52d70146e7b2340ff5fee410f2dc9041}
      graph: {path: en/en_US/joe/medium/en_US-joe-medium.onnx, size: 63221984, md5: 8dd388e2a102cbde27ca3fba4e78f488}
  en_US-john-medium:
    language: en-US
    model:
      config: {path: en/en_US/john/medium/en_US-john-medium.onnx.json, size: 4965, md5: f2d04611b498e14d394385d1ec8a2d2d}
      graph: {path: en/en_US/john/medium/en_US-john-medium.onnx, size: 63531379, md5: 70480857f21f2560f3a232722023b36d}
  en_US-kathleen-low:
    language: en-US
    model:
      config: {path: en/en_US/kathleen/low/en_US-kathleen-low.onnx.json, size: 4169, md5: d970eebfe8e9f8515e405659da658f9b}
      graph: {path: en/en_US/kathleen/low/en_US-kathleen-low.onnx, size: 63104526, md5: dd1ab131724b1cff76fe388252bec47b}
  en_US-kathleen-medium:
    language: en-US
    model:
      config: {path: en/en_US/kathleen/medium/en_US-kathleen-medium.onnx.json, size: 6285, md5: 326b026a73dd57c1e571f5309c53eb2d}
      graph: {path: en/en_US/kathleen/medium/en_US-kathleen-medium.onnx, size: 63221984, md5: 25e2f89714d6e90d21e1f7892a962250}
  en_US-kristin-medium:
    language: en-US
    model:
      config: {path: en/en_US/kristin/medium/en_US-kristin-medium.onnx.json, size: 4968, md5: 70bc97d350c796c64ea5e4d08241afac}
      graph: {path: en/en_US/kristin/medium/en_US-kristin-medium.onnx, size: 63531379, md5: 5fed42d2296baca042e2bf74785db725}
  en_US-kusal-medium:
    language: en-US
    model:
      config: {path: en/en_US/kusal/medium/en_US-kusal-medium.onnx.json, size: 6436, md5: 34d593f8040f314df1b00e703ed6327f}
      graph: {path: en/en_US/kusal/medium/en_US-kusal-medium.onnx, size: 63221984, md5: bddef4d1b64369f48f9daf474177f3c1}
  en_US-l2arctic-medium:
    language: en-US
    model:
      config: {path: en/en_US/l2arctic/medium/en_US-l2arctic-medium.onnx.json, size: 6715, md5: 96f05aa8049a75b533e8a7a0d816451b}
      graph: {path: en/en_US/l2arctic/medium/en_US-l2arctic-medium.onnx, size: 76798899, md5: e8c3014db60614418d3e4443b8eeb20c}
  en_US-lessac-high:
    language: en-US
    model:
      config: {path: en/en_US/lessac/high/en_US-lessac-high.onnx.json, size: 4883, md5: 02e8e364c86b5d3b75e81704b0369856}
      graph: {path: en/en_US/lessac/high/en_US-lessac-high.onnx, size: 113895201, md5: 99d1f6181a7f5ccbe3f117ba8ce63c93}
  en_US-lessac-low:
    language: en-US
    model:
      config: {path: en/en_US/lessac/low/en_US-lessac-low.onnx.json, size: 4882, md5: 64876daa19dd042b368cd64fa379a75f}
      graph: {path: en/en_US/lessac/low/en_US-lessac-low.onnx, size: 63201294, md5: 31883a7506589feadf3c3474fd8ef658}
  en_US-lessac-medium:
    language: en-US
    model:
      config: {path: en/en_US/lessac/medium/en_US-lessac-medium.onnx.json, size: 4885, md5: c1f2b7bddefe113f3255ff9ef234cfd3}
      graph: {path: en/en_US/lessac/medium/en_US-lessac-medium.onnx, size: 63201294, md5: 2fc642b535197b6305c7c8f92dc8b24f}
  en_US-libritts-high:
    language: en-US
    model:
      config: {path: en/en_US/libritts/high/en_US-libritts-high.onnx.json, size: 20163, md5: cb1564bb779f3b1f87e2de778adeb669}
      graph: {path: en/en_US/libritts/high/en_US-libritts-high.onnx, size: 136673811, md5: 61d7845257f8abdc27476f606151ef8d}
  en_US-libritts_r-medium:
    language: en-US
    model:
      config: {path: en/en_US/libritts_r/medium/en_US-libritts_r-medium.onnx.json, size: 20123, md5: c740db18a0dab11b13ce0292ea1196c6}
      graph: {path: en/en_US/libritts_r/medium/en_US-libritts_r-medium.onnx, size: 78580914, md5: bb2c2776cffbfd736c7c497f620c0ca6}
  en_US-ljspeech-high:
    language: en-US
    model:
      config: {path: en/en_US/ljspeech/high/en_US-ljspeech-high.onnx.json, size: 4970, md5: de98fc398ddead60fb82d93bfafb3ad1}
      graph: {path: en/en_US/ljspeech/high/en_US-ljspeech-high.onnx, size: 114199011, md5: dad093b5d2cff6a5fda99883ceda09d1}
  en_US-ljspeech-medium:
    language: en-US
    model:
      config: {path: en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx.json, size: 4972, md5: 0668112b8b3ac5bb4b12c2b1a366776a}
      graph: {path: en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx, size: 63531379, md5: 109d552e9dd78d92d1169a7edd6de38d}
  en_US-mike-medium:
    language: en-US
    model:
      config: {path: en/en_US/mike/medium/en_US-mike-medium.onnx.json, size: 6282, md5: 1ddf7bcf4b67eb6ec61b39e4bf46f90e}
      graph: {path: en/en_US/mike/medium/en_US-mike-medium.onnx, size: 63221984, md5: 4d59d1813484bedfb99a44204ce6e991}
  en_US-norman-medium:
    language: en-US
    model:
      config: {path: en/en_US/norman/medium/en_US-norman-medium.onnx.json, size: 4968, md5: 975830d6f230f6eccf657d265de99eba}
      graph: {path: en/en_US/norman/medium/en_US-norman-medium.onnx, size: 63531379, md5: 829cea515dc724d694b83b71e8083f9f}
  en_US-reza_ibrahim-medium:
    language: en-US
    model:
      config: {path: en/en_US/reza_ibrahim/medium/en_US-reza_ibrahim-medium.onnx.json, size: 4976, md5: 94aa2ac1bcb4c64f3c4c561d5d5f5676}
      graph: {path: en/en_US/reza_ibrahim/medium/en_US-reza_ibrahim-medium.onnx, size: 63511038, md5: b9d4059c794df8336060fb7f36264a43}
  en_US-ryan-high:
    language: en-US
    model:
      config: {path: en/en_US/ryan/high/en_US-ryan-high.onnx.json, size: 4166, md5: 444ff9d6c17218a0eb1d12a20559d869}
      graph: {path: en/en_US/ryan/high/en_US-ryan-high.onnx, size: 120786792, md5: 5d879a17bddf5007f76655b445ba78b4}
  en_US-ryan-low:
    language: en-US
    model:
      config: {path: en/en_US/ryan/low/en_US-ryan-low.onnx.json, size: 4165, md5: 38eb0602e1f8bf627a0d9a747723cbf6}
      graph: {path: en/en_US/ryan/low/en_US-ryan-low.onnx, size: 63104526, md5: 32f6a995d6d561cd040b20a76f4edb1e}
  en_US-ryan-medium:
    language: en-US
    model:
      config: {path: en/en_US/ryan/medium/en_US-ryan-medium.onnx.json, size: 6382, md5: d419c3b6ca92515179541f9e6facc266}
      graph: {path: en/en_US/ryan/medium/en_US-ryan-medium.onnx, size: 63221984, md5: 6431a4a167687c60044d9768a47befa3}
  en_US-sam-medium:
    language: en-US
    model:
      config: {path: en/en_US/sam/medium/en_US-sam-medium.onnx.json, size: 6325, md5: 69518828104dae64de0718234369ce9e}
      graph: {path: en/en_US/sam/medium/en_US-sam-medium.onnx, size: 63221984, md5: 30617b087cfcfbb5ec3acfcdbb7da121}
  es_AR-daniela-high:
    language: es-AR
    model:
      config: {path: es/es_AR/daniela/high/es_AR-daniela-high.onnx.json, size: 7248, md5: b68d699a1779d98ee94c0cd9a08ba95b}
      graph: {path: es/es_AR/daniela/high/es_AR-daniela-high.onnx, size: 114199011, md5: e373fb657c93877dbc438badeadff4cb}
  es_ES-carlfm-x_low:
    language: es-ES
    model:
      config: {path: es/es_ES/carlfm/x_low/es_ES-carlfm-x_low.onnx.json, size: 4159, md5: f4ab058cc8b5d024f1b123d06049df22}
      graph: {path: es/es_ES/carlfm/x_low/es_ES-carlfm-x_low.onnx, size: 28130791, md5: 4137b5aee01ea6241080fc4dbe59a8ee}
  es_ES-davefx-medium:
    language: es-ES
    model:
      config: {path: es/es_ES/davefx/medium/es_ES-davefx-medium.onnx.json, size: 6175, md5: 8e9cb5395dc87dea98b87406b407c963}
      graph: {path: es/es_ES/davefx/medium/es_ES-davefx-medium.onnx, size: 63221984, md5: 0e0aa6d60c4cf692f86c27ee31801e01}
  es_ES-mls_10246-low:
    language: es-ES
    model:
      config: {path: es/es_ES/mls_10246/low/es_ES-mls_10246-low.onnx.json, size: 4160, md5: 8948a322c81cae2bc5fb1b9bbbc4961e}
      graph: {path: es/es_ES/mls_10246/low/es_ES-mls_10246-low.onnx, size: 63104526, md5: ab8e93c9d2714fd4481fbca4e2a38891}
  es_ES-mls_9972-low:
    language: es-ES
    model:
      config: {path: es/es_ES/mls_9972/low/es_ES-mls_9972-low.onnx.json, size: 4159, md5: 97195bce39639d77af82c9c9c2110620}
      graph: {path: es/es_ES/mls_9972/low/es_ES-mls_9972-low.onnx, size: 63104526, md5: 587f2fc38dc3f582e771c3748465e2a2}
  es_ES-sharvard-medium:
    language: es-ES
    model:
      config: {path: es/es_ES/sharvard/medium/es_ES-sharvard-medium.onnx.json, size: 6160, md5: aa08e0069d839544e3384e39cc9f8b98}
      graph: {path: es/es_ES/sharvard/medium/es_ES-sharvard-medium.onnx, size: 76753841, md5: f1c228def498dbfefe3b946369510748}
  es_MX-ald-medium:
    language: es-MX
    model:
      config: {path: es/es_MX/ald/medium/es_MX-ald-medium.onnx.json, size: 6173, md5: c2d1d1645f4b64eb0b18692fda751d81}
      graph: {path: es/es_MX/ald/medium/es_MX-ald-medium.onnx, size: 63221984, md5: 3b9af44658b3912214dd6397d5089764}
  es_MX-ald-x_low:
    language: es-MX
    model:
      config: {path: es/es_MX/ald/x_low/es_MX-ald-x_low.onnx.json, size: 4877, md5: 0e53a2c435987374e7ad3cee27e6f4f2}
      graph: {path: es/es_MX/ald/x_low/es_MX-ald-x_low.onnx, size: 20986952, md5: b463f8c0972f28f89494961137cd2dc1}
  es_MX-claude-high:
    language: es-MX
    model:
      config: {path: es/es_MX/claude/high/es_MX-claude-high.onnx.json, size: 4963, md5: 36882201922fabb409f18d284af3eddd}
      graph: {path: es/es_MX/claude/high/es_MX-claude-high.onnx, size: 63122309, md5: cb1966e0ff20ca3aa010f6c9a0ce296a}
  et_EE-news-medium:
    language: et-EE
    model:
      config: {path: et/et_EE/news/medium/et_EE-news-medium.onnx.json, size: 6353, md5: 668d761fbb99a1a53b892f51e6138745}
      graph: {path: et/et_EE/news/medium/et_EE-news-medium.onnx, size: 76757937, md5: 54751d83f291cdd3c33d1b2381d2c3c7}
  eu_ES-antton-medium:
    language: eu-ES
    model:
      config: {path: eu/eu_ES/antton/medium/eu_ES-antton-medium.onnx.json, size: 6227, md5: fab2b39155cbd0bfc1504b18baa86b9a}
      graph: {path: eu/eu_ES/antton/medium/eu_ES-antton-medium.onnx, size: 63221984, md5: d918d0e1d2b7d065c0480ba6c2a12145}
  eu_ES-maider-medium:
    language: eu-ES
    model:
      config: {path: eu/eu_ES/maider/medium/eu_ES-maider-medium.onnx.json, size: 6227, md5: dbdac4175eed7bd302a8d25af32430a8}
      graph: {path: eu/eu_ES/maider/medium/eu_ES-maider-medium.onnx, size: 63221984, md5: 1c2af596628c62e6e58e1186d4019591}
  fa_IR-amir-medium:
    language: fa-IR
    model:
      config: {path: fa/fa_IR/amir/medium/fa_IR-amir-medium.onnx.json, size: 6067, md5: de12ba86fefd33427a4780dd25d9a653}
      graph: {path: fa/fa_IR/amir/medium/fa_IR-amir-medium.onnx, size: 63221984, md5: 0cfeb811a08d52261882ee03f3f1d6e8}
  fa_IR-ganji-medium:
    language: fa-IR
    model:
      config: {path: fa/fa_IR/ganji/medium/fa_IR-ganji-medium.onnx.json, size: 4958, md5: 717462455e6abf8a4b8ea2365faaa41c}
      graph: {path: fa/fa_IR/ganji/medium/fa_IR-ganji-medium.onnx, size: 63516050, md5: b50577af60b986135b37edaeaabb01b9}
  fa_IR-ganji_adabi-medium:
    language: fa-IR
    model:
      config: {path: fa/fa_IR/ganji_adabi/medium/fa_IR-ganji_adabi-medium.onnx.json, size: 4964, md5: 4ddbb3131d8bbf33cdc4d441062db6f4}
      graph: {path: fa/fa_IR/ganji_adabi/medium/fa_IR-ganji_adabi-medium.onnx, size: 63516050, md5: 596844694672ac3d007c544301874553}
  fa_IR-gyro-medium:
    language: fa-IR
    model:
      config: {path: fa/fa_IR/gyro/medium/fa_IR-gyro-medium.onnx.json, size: 7210, md5: 15bcedc4117870524b30b0e07bdee27f}
      graph: {path: fa/fa_IR/gyro/medium/fa_IR-gyro-medium.onnx, size: 63122309, md5: e8ce094894c8ec2a77bfd0397b45d112}
  fa_IR-magnoliasis-medium:
    language: fa-IR
    model:
      config: {path: fa/fa_IR/magnoliasis/medium/fa_IR-magnoliasis-medium.onnx.json, size: 6070, md5: 95399f95271b4436377b1a9842a75398}
      graph: {path: fa/fa_IR/magnoliasis/medium/fa_IR-magnoliasis-medium.onnx, size: 63221984, md5: f3bd8affea021a1d6874524b1eb215b3}
  fa_IR-reza_ibrahim-medium:
    language: fa-IR
    model:
      config: {path: fa/fa_IR/reza_ibrahim/medium/fa_IR-reza_ibrahim-medium.onnx.json, size: 4967, md5: 2b6d6de83d6ea01f161e992b6a1edc8e}
      graph: {path: fa/fa_IR/reza_ibrahim/medium/fa_IR-reza_ibrahim-medium.onnx, size: 63511038, md5: b9d4059c794df8336060fb7f36264a43}
  fi_FI-harri-low:
    language: fi-FI
    model:
      config: {path: fi/fi_FI/harri/low/fi_FI-harri-low.onnx.json, size: 4155, md5: 76822a028ed11d02d9d7c25a49223a10}
      graph: {path: fi/fi_FI/harri/low/fi_FI-harri-low.onnx, size: 69795191, md5: f44b67203de7fd488eabc4692d30b598}
  fi_FI-harri-medium:
    language: fi-FI
    model:
      config: {path: fi/fi_FI/harri/medium/fi_FI-harri-medium.onnx.json, size: 6079, md5: 7f460beb64d60d53ed38a6b4196fa622}
      graph: {path: fi/fi_FI/harri/medium/fi_FI-harri-medium.onnx, size: 63221984, md5: fb33320d3cc15c9a286181e5880ad130}
  fr_FR-gilles-low:
    language: fr-FR
    model:
      config: {path: fr/fr_FR/gilles/low/fr_FR-gilles-low.onnx.json, size: 4158, md5: 38b1775fef8b9de50f15f63c5d8b8643}
      graph: {path: fr/fr_FR/gilles/low/fr_FR-gilles-low.onnx, size: 63104526, md5: f984386d1f0927597f09a3ec10b11b5d}
  fr_FR-mls-medium:
    language: fr-FR
    model:
      config: {path: fr/fr_FR/mls/medium/fr_FR-mls-medium.onnx.json, size: 7036, md5: be41a30aab03788f5e5c4fe51620ccbe}
      graph: {path: fr/fr_FR/mls/medium/fr_FR-mls-medium.onnx, size: 76733750, md5: 87831389d3ae92347d91e38b0c57add9}
  fr_FR-mls_1840-low:
    language: fr-FR
    model:
      config: {path: fr/fr_FR/mls_1840/low/fr_FR-mls_1840-low.onnx.json, size: 4160, md5: eb0a76447f47f9114f832b1a0da9a8b3}
      graph: {path: fr/fr_FR/mls_1840/low/fr_FR-mls_1840-low.onnx, size: 63104526, md5: 1873b5d95cb0aad9909d32d1747ae72b}
  fr_FR-siwis-low:
    language: fr-FR
    model:
      config: {path: fr/fr_FR/siwis/low/fr_FR-siwis-low.onnx.json, size: 4157, md5: 5222111c6eaa632c7ea01a5a8938e5e1}
      graph: {path: fr/fr_FR/siwis/low/fr_FR-siwis-low.onnx, size: 28130791, md5: fcb614122005d70f27e4e61e58b4bb56}
  fr_FR-siwis-medium:
    language: fr-FR
    model:
      config: {path: fr/fr_FR/siwis/medium/fr_FR-siwis-medium.onnx.json, size: 6369, md5: 9b6d1fac88510aa90c0cfc5a74e224fe}
      graph: {path: fr/fr_FR/siwis/medium/fr_FR-siwis-medium.onnx, size: 63221984, md5: bb8456dcd54ce8143ee62c19bf2d4b41}
  fr_FR-tom-medium:
    language: fr-FR
    model:
      config: {path: fr/fr_FR/tom/medium/fr_FR-tom-medium.onnx.json, size: 4959, md5: 964d58602df7adf76c2401b070f68ea2}
      graph: {path: fr/fr_FR/tom/medium/fr_FR-tom-medium.onnx, size: 63511038, md5: 5b460c2394a871e675f5c798af149412}
  fr_FR-upmc-medium:
    language: fr-FR
    model:
      config: {path: fr/fr_FR/upmc/medium/fr_FR-upmc-medium.onnx.json, size: 6307, md5: ac9461ce0b65531a7ebdae949ac66c5b}
      graph: {path: fr/fr_FR/upmc/medium/fr_FR-upmc-medium.onnx, size: 76753841, md5: 4ba2957995b89edfef5596b031015efb}
  gu_IN-google-medium:
    language: gu-IN
    model:
      config: {path: gu/gu_IN/google/medium/gu_IN-google-medium.onnx.json, size: 7060, md5: c44a42700f8f3504651a01e930d6fbda}
      graph: {path: gu/gu_IN/google/medium/gu_IN-google-medium.onnx, size: 76821427, md5: 6a0a88ed0737c81ed67f9840521d0dbc}
  he_IL-saspeech-medium:
    language: he-IL
    model:
      config: {path: he/he_IL/saspeech/medium/he_IL-saspeech-medium.onnx.json, size: 5901, md5: cc473522db366b6aa330e180f8a084c1}
      graph: {path: he/he_IL/saspeech/medium/he_IL-saspeech-medium.onnx, size: 63221984, md5: 1365dd587ef7b1f774cc7fe0efdff5ff}
    data: [nakdimon.onnx]
  hi_IN-pratham-medium:
    language: hi-IN
    model:
      config: {path: hi/hi_IN/pratham/medium/hi_IN-pratham-medium.onnx.json, size: 4970, md5: ab655cdad90f1939f00d1b3aaf440e99}
      graph: {path: hi/hi_IN/pratham/medium/hi_IN-pratham-medium.onnx, size: 63516050, md5: f1e5a629a9e533a7155910530109eb86}
  hi_IN-priyamvada-medium:
    language: hi-IN
    model:
      config: {path: hi/hi_IN/priyamvada/medium/hi_IN-priyamvada-medium.onnx.json, size: 4973, md5: 599ca4dc5d421a9c66692433f618e080}
      graph: {path: hi/hi_IN/priyamvada/medium/hi_IN-priyamvada-medium.onnx, size: 63516050, md5: 7d5e20c2d1e72de8ed772f222e679626}
  hi_IN-rohan-medium:
    language: hi-IN
    model:
      config: {path: hi/hi_IN/rohan/medium/hi_IN-rohan-medium.onnx.json, size: 6357, md5: bf5ca3199e730bba3a19de2b46844cb6}
      graph: {path: hi/hi_IN/rohan/medium/hi_IN-rohan-medium.onnx, size: 63221984, md5: 39f76bf6bf4d9e5de47a79564c516096}
  hu_HU-anna-medium:
    language: hu-HU
    model:
      config: {path: hu/hu_HU/anna/medium/hu_HU-anna-medium.onnx.json, size: 6106, md5: c2030d63dea2d058057cd49fda8ee8fe}
      graph: {path: hu/hu_HU/anna/medium/hu_HU-anna-medium.onnx, size: 63221984, md5: 1d3fdb2f6718786c897d529801935706}
  hu_HU-berta-medium:
    language: hu-HU
    model:
      config: {path: hu/hu_HU/berta/medium/hu_HU-berta-medium.onnx.json, size: 6109, md5: c2430856330d4ca90b87922f0aac7c9c}
      graph: {path: hu/hu_HU/berta/medium/hu_HU-berta-medium.onnx, size: 63221984, md5: 82da9f0a2ad67ade88f1f37afcf3e1ef}
  hu_HU-imre-medium:
    language: hu-HU
    model:
      config: {path: hu/hu_HU/imre/medium/hu_HU-imre-medium.onnx.json, size: 6106, md5: 536cd4d9b359f6448811754fb79f0cd3}
      graph: {path: hu/hu_HU/imre/medium/hu_HU-imre-medium.onnx, size: 63221984, md5: acb2bfc3d356c4b55c2139e5ce330db1}
  hy_AM-gor-medium:
    language: hy-AM
    model:
      config: {path: hy/hy_AM/gor/medium/hy_AM-gor-medium.onnx.json, size: 4967, md5: fb816fe191dc49a8349b023dd87090f9}
      graph: {path: hy/hy_AM/gor/medium/hy_AM-gor-medium.onnx, size: 63511038, md5: fd726714c656f1cad828bcf102059aa1}
  id_ID-news_tts-medium:
    language: id-ID
    model:
      config: {path: id/id_ID/news_tts/medium/id_ID-news_tts-medium.onnx.json, size: 6141, md5: 11024b46b18877e77e8b742f98834ea4}
      graph: {path: id/id_ID/news_tts/medium/id_ID-news_tts-medium.onnx, size: 63221984, md5: 119c9f6b4169a858a9777b1db9ab880f}
  is_IS-bui-medium:
    language: is-IS
    model:
      config: {path: is/is_IS/bui/medium/is_IS-bui-medium.onnx.json, size: 4162, md5: dae8bd862a11dd826a01d262d8fe62cf}
      graph: {path: is/is_IS/bui/medium/is_IS-bui-medium.onnx, size: 76495465, md5: 08332bb41a67b52a3361bd1e8e36fb10}
  is_IS-salka-medium:
    language: is-IS
    model:
      config: {path: is/is_IS/salka/medium/is_IS-salka-medium.onnx.json, size: 4164, md5: ce262d355da30218152cbc256b0f2b69}
      graph: {path: is/is_IS/salka/medium/is_IS-salka-medium.onnx, size: 76495465, md5: 5967c9456b931d6123687d7b78fd81a7}
  is_IS-steinn-medium:
    language: is-IS
    model:
      config: {path: is/is_IS/steinn/medium/is_IS-steinn-medium.onnx.json, size: 4165, md5: 9d4ac17e0cd1f83cd940e2563c04b8a1}
      graph: {path: is/is_IS/steinn/medium/is_IS-steinn-medium.onnx, size: 76495465, md5: fd8189eb0a72e78d525e70a71aaa792c}
  is_IS-ugla-medium:
    language: is-IS
    model:
      config: {path: is/is_IS/ugla/medium/is_IS-ugla-medium.onnx.json, size: 4163, md5: c8c1aebf00bdc7ae6541ce68e3b83f31}
      graph: {path: is/is_IS/ugla/medium/is_IS-ugla-medium.onnx, size: 76495465, md5: 722fcea3546f0113ad6664290aa97cab}
  it_IT-paola-medium:
    language: it-IT
    model:
      config: {path: it/it_IT/paola/medium/it_IT-paola-medium.onnx.json, size: 6114, md5: f1cd952cef30216fe657e162f3404512}
      graph: {path: it/it_IT/paola/medium/it_IT-paola-medium.onnx, size: 63221984, md5: a30ce2075673dad72e1b80847ba47543}
  it_IT-riccardo-x_low:
    language: it-IT
    model:
      config: {path: it/it_IT/riccardo/x_low/it_IT-riccardo-x_low.onnx.json, size: 4161, md5: ed24cd550b79acbdc337e519849e9636}
      graph: {path: it/it_IT/riccardo/x_low/it_IT-riccardo-x_low.onnx, size: 28130791, md5: 2c564b67f6bfaf3ad02d28ab528929b8}
  it_IT-serena-high:
    language: it-IT
    model:
      config: {path: it/it_IT/serena/high/it_IT-serena-high.onnx.json, size: 5252, md5: 15ba3705d51c879d7290cb5bf9826d96}
      graph: {path: it/it_IT/serena/high/it_IT-serena-high.onnx, size: 114204024, md5: 0b4d9553883e439fd7bda5475e820bfe}
  it_IT-serena-medium:
    language: it-IT
    model:
      config: {path: it/it_IT/serena/medium/it_IT-serena-medium.onnx.json, size: 5254, md5: a0b3d407bc039d501219857e5aa0e34e}
      graph: {path: it/it_IT/serena/medium/it_IT-serena-medium.onnx, size: 63516051, md5: f8c82f1139dfa382686bd7564a633400}
  ja_JP-hi_fi_captain-medium:
    language: ja-JP
    model:
      config: {path: ja/ja_JP/hi_fi_captain/medium/ja_JP-hi_fi_captain-medium.onnx.json, size: 6057, md5: 4a2f63ebd34edf85a3a82f991c9d8efe}
      graph: {path: ja/ja_JP/hi_fi_captain/medium/ja_JP-hi_fi_captain-medium.onnx, size: 76753841, md5: 40d8742b895e8bfe685d8f343f028a35}
  ka_GE-natia-medium:
    language: ka-GE
    model:
      config: {path: ka/ka_GE/natia/medium/ka_GE-natia-medium.onnx.json, size: 6006, md5: 4c4155360b4323b34f96249ef2050ac5}
      graph: {path: ka/ka_GE/natia/medium/ka_GE-natia-medium.onnx, size: 63221984, md5: bc74caa4220bc6b4b8787438e047ec03}
  kk_KZ-iseke-x_low:
    language: kk-KZ
    model:
      config: {path: kk/kk_KZ/iseke/x_low/kk_KZ-iseke-x_low.onnx.json, size: 4168, md5: bc9832bc17f9d64367ee3bfb64f7f944}
      graph: {path: kk/kk_KZ/iseke/x_low/kk_KZ-iseke-x_low.onnx, size: 28130791, md5: 1674f3f4ce48981d77e500741afa4ff9}
  kk_KZ-issai-high:
    language: kk-KZ
    model:
      config: {path: kk/kk_KZ/issai/high/kk_KZ-issai-high.onnx.json, size: 4358, md5: cfef5328137c8a1e4d1e5d3dac0c7056}
      graph: {path: kk/kk_KZ/issai/high/kk_KZ-issai-high.onnx, size: 127864258, md5: d5a97c25feb0949c187ae5f8e72753e3}
  kk_KZ-raya-x_low:
    language: kk-KZ
    model:
      config: {path: kk/kk_KZ/raya/x_low/kk_KZ-raya-x_low.onnx.json, size: 4167, md5: cc696dbf95d53a280b6805d81b4eac64}
      graph: {path: kk/kk_KZ/raya/x_low/kk_KZ-raya-x_low.onnx, size: 28130791, md5: 476ecc32e07cad26572a50f26d0ebe28}
  kn_IN-google-medium:
    language: kn-IN
    model:
      config: {path: kn/kn_IN/google/medium/kn_IN-google-medium.onnx.json, size: 7148, md5: 6474e018f9f6df6f6022ec226edbd16b}
      graph: {path: kn/kn_IN/google/medium/kn_IN-google-medium.onnx, size: 76841907, md5: bbb50f892c179765a614760c4816704a}
  ko_KR-kss-medium:
    language: ko-KR
    model:
      config: {path: ko/ko_KR/kss/medium/ko_KR-kss-medium.onnx.json, size: 6222, md5: 4bf2dd167ed2f8b971da24a9c4cb2891}
      graph: {path: ko/ko_KR/kss/medium/ko_KR-kss-medium.onnx, size: 63221984, md5: 5af4e532e1845ff15d856c2cb05f5c3d}
  ku_TR-berfin_renas-medium:
    language: ku-TR
    model:
      config: {path: ku/ku_TR/berfin_renas/medium/ku_TR-berfin_renas-medium.onnx.json, size: 5131, md5: f61ca7f8db00938ac102cd567af41ae1}
      graph: {path: ku/ku_TR/berfin_renas/medium/ku_TR-berfin_renas-medium.onnx, size: 77060307, md5: 49f32b10c6f577b3dc3f179cac4947b5}
  lb_LU-marylux-medium:
    language: lb-LU
    model:
      config: {path: lb/lb_LU/marylux/medium/lb_LU-marylux-medium.onnx.json, size: 6314, md5: 6a169d29763d885bf9e54fa742246bce}
      graph: {path: lb/lb_LU/marylux/medium/lb_LU-marylux-medium.onnx, size: 63221984, md5: d2e1e2b3738bd2cbf478492d9eddfc00}
  lt_LT-ingute-medium:
    language: lt-LT
    model:
      config: {path: lt/lt_LT/ingute/medium/lt_LT-ingute-medium.onnx.json, size: 5272, md5: 9ef9a87035bdc5197d7b30c7896fab93}
      graph: {path: lt/lt_LT/ingute/medium/lt_LT-ingute-medium.onnx, size: 63516051, md5: e79127cc0dea69a9b5bc66bb75a14a79}
    data: [lt_kirciai.tsv]
  lt_LT-reginute1-medium:
    language: lt-LT
    model:
      config: {path: lt/lt_LT/reginute1/medium/lt_LT-reginute1-medium.onnx.json, size: 5274, md5: d242d34547f8dedd83162481df2a0f31}
      graph: {path: lt/lt_LT/reginute1/medium/lt_LT-reginute1-medium.onnx, size: 63516051, md5: 315dabbe13d83276cb5f921119d87dac}
    data: [lt_kirciai.tsv]
  lv_LV-aivars-medium:
    language: lv-LV
    model:
      config: {path: lv/lv_LV/aivars/medium/lv_LV-aivars-medium.onnx.json, size: 7242, md5: 7264f291326a66e8055e3a48fdd0bf55}
      graph: {path: lv/lv_LV/aivars/medium/lv_LV-aivars-medium.onnx, size: 63511038, md5: 5b48c6f958aea5b7e9ff34f6a10882dd}
  ml_IN-arjun-medium:
    language: ml-IN
    model:
      config: {path: ml/ml_IN/arjun/medium/ml_IN-arjun-medium.onnx.json, size: 6243, md5: 92b2263fd28b3de6a30cdf1a517035f1}
      graph: {path: ml/ml_IN/arjun/medium/ml_IN-arjun-medium.onnx, size: 63221984, md5: 8edb62ae1ebdac7ab4e4e49b36d669f3}
  ml_IN-meera-medium:
    language: ml-IN
    model:
      config: {path: ml/ml_IN/meera/medium/ml_IN-meera-medium.onnx.json, size: 6218, md5: 1a7ccc806991a70a81f5c9108d3af662}
      graph: {path: ml/ml_IN/meera/medium/ml_IN-meera-medium.onnx, size: 63221984, md5: 6106fce0778ac06e70a65ca3748db3d2}
  mr_IN-google-medium:
    language: mr-IN
    model:
      config: {path: mr/mr_IN/google/medium/mr_IN-google-medium.onnx.json, size: 6467, md5: 5381d9ff9bc2f746240348766c91a6aa}
      graph: {path: mr/mr_IN/google/medium/mr_IN-google-medium.onnx, size: 76768179, md5: 5435235f4dc62d02dd488602ae55997a}
  ne_NP-chitwan-medium:
    language: ne-NP
    model:
      config: {path: ne/ne_NP/chitwan/medium/ne_NP-chitwan-medium.onnx.json, size: 6224, md5: b9fb6655d52a3318b10d75b522af9167}
      graph: {path: ne/ne_NP/chitwan/medium/ne_NP-chitwan-medium.onnx, size: 63221984, md5: be7be4a128aa3d0f12514dd31cd0742b}
  ne_NP-google-medium:
    language: ne-NP
    model:
      config: {path: ne/ne_NP/google/medium/ne_NP-google-medium.onnx.json, size: 6447, md5: ce2f319db732a6cde1a2226fcb8f3b2e}
      graph: {path: ne/ne_NP/google/medium/ne_NP-google-medium.onnx, size: 76786611, md5: f358cf460cf4aeff392666ef975cd458}
  ne_NP-google-x_low:
    language: ne-NP
    model:
      config: {path: ne/ne_NP/google/x_low/ne_NP-google-x_low.onnx.json, size: 4449, md5: c6856d6ad593dc459bd50204e9b29b1c}
      graph: {path: ne/ne_NP/google/x_low/ne_NP-google-x_low.onnx, size: 27693157, md5: b11030daccc781a7db64c9413197ca8a}
  nl_BE-flemishguy-medium:
    language: nl-BE
    model:
      config: {path: nl/nl_BE/flemishguy/medium/nl_BE-flemishguy-medium.onnx.json, size: 6253, md5: 9b0745d54dcc7b881c13f44553cb0d54}
      graph: {path: nl/nl_BE/flemishguy/medium/nl_BE-flemishguy-medium.onnx, size: 63221984, md5: 00c96bb65f44e0eb3fd9e9c1b6176cfa}
  nl_BE-nathalie-medium:
    language: nl-BE
    model:
      config: {path: nl/nl_BE/nathalie/medium/nl_BE-nathalie-medium.onnx.json, size: 6251, md5: 531d96bc658b94b9546eba5771a7f3fd}
      graph: {path: nl/nl_BE/nathalie/medium/nl_BE-nathalie-medium.onnx, size: 63221984, md5: 4d98134852e26058c04b7f2a57860420}
  nl_BE-nathalie-x_low:
    language: nl-BE
    model:
      config: {path: nl/nl_BE/nathalie/x_low/nl_BE-nathalie-x_low.onnx.json, size: 4163, md5: 5307e9c8398ab02060611bb9c2e0f137}
      graph: {path: nl/nl_BE/nathalie/x_low/nl_BE-nathalie-x_low.onnx, size: 20628813, md5: 4a00803b60caecad30ea612bcd9f9344}
  nl_BE-rdh-medium:
    language: nl-BE
    model:
      config: {path: nl/nl_BE/rdh/medium/nl_BE-rdh-medium.onnx.json, size: 5457, md5: cffa4ae4043e0d0bb55bfd291cc97bbd}
      graph: {path: nl/nl_BE/rdh/medium/nl_BE-rdh-medium.onnx, size: 63221984, md5: 6cf7e810ba879b9ad1fd9a3c1272e9b4}
  nl_BE-rdh-x_low:
    language: nl-BE
    model:
      config: {path: nl/nl_BE/rdh/x_low/nl_BE-rdh-x_low.onnx.json, size: 4158, md5: d222d7fa8654d49e3b35c640cc28891f}
      graph: {path: nl/nl_BE/rdh/x_low/nl_BE-rdh-x_low.onnx, size: 20628813, md5: 7d60d0de9ad9ec11a1d293665743afda}
  nl_NL-alex-medium:
    language: nl-NL
    model:
      config: {path: nl/nl_NL/alex/medium/nl_NL-alex-medium.onnx.json, size: 6289, md5: 7e7d90f7917cf2514976cb50b23db873}
      graph: {path: nl/nl_NL/alex/medium/nl_NL-alex-medium.onnx, size: 63221984, md5: 545acf824c7831c68dbf998c225c64e4}
  nl_NL-mls-medium:
    language: nl-NL
    model:
      config: {path: nl/nl_NL/mls/medium/nl_NL-mls-medium.onnx.json, size: 5856, md5: 1915807d7cb85274ba957846370fff39}
      graph: {path: nl/nl_NL/mls/medium/nl_NL-mls-medium.onnx, size: 76584246, md5: f1d4b1452ccfdac24be72085b2b6b55c}
  nl_NL-mls_5809-low:
    language: nl-NL
    model:
      config: {path: nl/nl_NL/mls_5809/low/nl_NL-mls_5809-low.onnx.json, size: 4165, md5: b927009215c55c28654ddbc7b86674c2}
      graph: {path: nl/nl_NL/mls_5809/low/nl_NL-mls_5809-low.onnx, size: 63104526, md5: e69130a776b04c9962a1fefb4878d7d9}
  nl_NL-mls_7432-low:
    language: nl-NL
    model:
      config: {path: nl/nl_NL/mls_7432/low/nl_NL-mls_7432-low.onnx.json, size: 4165, md5: 4d6ecdff8b7cd39e8f7137983140cf1c}
      graph: {path: nl/nl_NL/mls_7432/low/nl_NL-mls_7432-low.onnx, size: 63104526, md5: 044b69d583e191203997761434607273}
  nl_NL-pim-medium:
    language: nl-NL
    model:
      config: {path: nl/nl_NL/pim/medium/nl_NL-pim-medium.onnx.json, size: 6288, md5: 0ead1c021e41c7c3a3889010c5357c75}
      graph: {path: nl/nl_NL/pim/medium/nl_NL-pim-medium.onnx, size: 63221984, md5: c494ac660a19ab87c7099ca66f619328}
  nl_NL-ronnie-medium:
    language: nl-NL
    model:
      config: {path: nl/nl_NL/ronnie/medium/nl_NL-ronnie-medium.onnx.json, size: 6291, md5: 14b6acff3f8b2e24ff7709edfe64b592}
      graph: {path: nl/nl_NL/ronnie/medium/nl_NL-ronnie-medium.onnx, size: 63221984, md5: 21ad258c6799791930c705cd1b209238}
  no_NO-nvcc-medium:
    language: no-NO
    model:
      config: {path: no/no_NO/nvcc/medium/no_NO-nvcc-medium.onnx.json, size: 5397, md5: eb78dda3e46b97cb184dc6e9b91f64ea}
      graph: {path: no/no_NO/nvcc/medium/no_NO-nvcc-medium.onnx, size: 76770227, md5: 67e04e52b2f195e6db3ae103b58d1710}
  no_NO-talesyntese-medium:
    language: no-NO
    model:
      config: {path: no/no_NO/talesyntese/medium/no_NO-talesyntese-medium.onnx.json, size: 6256, md5: 9f94b03557e3f800f11c9ec9d4930908}
      graph: {path: no/no_NO/talesyntese/medium/no_NO-talesyntese-medium.onnx, size: 63221984, md5: b12ae76eb11287d6f8abb56b9c49adcf}
  pl_PL-bass-high:
    language: pl-PL
    model:
      config: {path: pl/pl_PL/bass/high/pl_PL-bass-high.onnx.json, size: 4954, md5: 0a121543c2a697ddb48a74bbdd0fbbe9}
      graph: {path: pl/pl_PL/bass/high/pl_PL-bass-high.onnx, size: 114204024, md5: 427c7c0975ee21cea29db0f58f827883}
  pl_PL-darkman-medium:
    language: pl-PL
    model:
      config: {path: pl/pl_PL/darkman/medium/pl_PL-darkman-medium.onnx.json, size: 6133, md5: 57dedb95b74a0f3e0447ea580291b3d9}
      graph: {path: pl/pl_PL/darkman/medium/pl_PL-darkman-medium.onnx, size: 63221984, md5: 6d3766f4c48a16e02a6f4ac107c484eb}
  pl_PL-gosia-medium:
    language: pl-PL
    model:
      config: {path: pl/pl_PL/gosia/medium/pl_PL-gosia-medium.onnx.json, size: 6131, md5: 5fc8335375e53d5bee8bb99363a78fe0}
      graph: {path: pl/pl_PL/gosia/medium/pl_PL-gosia-medium.onnx, size: 63221984, md5: 5c52ba9b689945eb1b4efa7531d6cb49}
  pl_PL-mc_speech-medium:
    language: pl-PL
    model:
      config: {path: pl/pl_PL/mc_speech/medium/pl_PL-mc_speech-medium.onnx.json, size: 6205, md5: 032e61c354d782253596c684a40187a2}
      graph: {path: pl/pl_PL/mc_speech/medium/pl_PL-mc_speech-medium.onnx, size: 63221984, md5: 7d58732526efb16ee7cc5010c39f6b9d}
  pl_PL-mls_6892-low:
    language: pl-PL
    model:
      config: {path: pl/pl_PL/mls_6892/low/pl_PL-mls_6892-low.onnx.json, size: 4157, md5: 7da3504b7726d6a7143a9265d9295fa1}
      graph: {path: pl/pl_PL/mls_6892/low/pl_PL-mls_6892-low.onnx, size: 63104526, md5: 8590d8e979292ca35d20e6e123bfa612}
  pt_BR-cadu-medium:
    language: pt-BR
    model:
      config: {path: pt/pt_BR/cadu/medium/pt_BR-cadu-medium.onnx.json, size: 6256, md5: b07e0a48e257d9472623d7f204efdb87}
      graph: {path: pt/pt_BR/cadu/medium/pt_BR-cadu-medium.onnx, size: 63221984, md5: 323b2ccfbe2d82de949cac94813855e7}
  pt_BR-edresson-low:
    language: pt-BR
    model:
      config: {path: pt/pt_BR/edresson/low/pt_BR-edresson-low.onnx.json, size: 4168, md5: 806966b457e27c01d9b8eed2bc76a185}
      graph: {path: pt/pt_BR/edresson/low/pt_BR-edresson-low.onnx, size: 63104526, md5: 53e365c040dd07890fe1855b64c7cc58}
  pt_BR-faber-medium:
    language: pt-BR
    model:
      config: {path: pt/pt_BR/faber/medium/pt_BR-faber-medium.onnx.json, size: 6257, md5: ab7990a354da6eca95f2f259f8f6464a}
      graph: {path: pt/pt_BR/faber/medium/pt_BR-faber-medium.onnx, size: 63221984, md5: 9bf6f0670e3651512a786434bd0a6efe}
  pt_BR-jeff-medium:
    language: pt-BR
    model:
      config: {path: pt/pt_BR/jeff/medium/pt_BR-jeff-medium.onnx.json, size: 6256, md5: 7bdb92288230f46a2ef994a1df5558b2}
      graph: {path: pt/pt_BR/jeff/medium/pt_BR-jeff-medium.onnx, size: 63221984, md5: 042dffe4bb69eb5e9f5cf97f951b1e59}
  pt_PT-tugão-medium:
    language: pt-PT
    model:
      config: {path: pt/pt_PT/tugão/medium/pt_PT-tugão-medium.onnx.json, size: 6280, md5: 4b09a0a27ff46c75e6a9c59add84e56a}
      graph: {path: pt/pt_PT/tugão/medium/pt_PT-tugão-medium.onnx, size: 63221984, md5: 7d21dbef0251852d72940bd95967c76c}
  ro_RO-mihai-medium:
    language: ro-RO
    model:
      config: {path: ro/ro_RO/mihai/medium/ro_RO-mihai-medium.onnx.json, size: 6164, md5: b5c3c1b7599225760ba8485ea5bb60dc}
      graph: {path: ro/ro_RO/mihai/medium/ro_RO-mihai-medium.onnx, size: 63221984, md5: 0bc450dbffc894f5ed27bc7f61b4e3a2}
  ru_RU-denis-medium:
    language: ru-RU
    model:
      config: {path: ru/ru_RU/denis/medium/ru_RU-denis-medium.onnx.json, size: 6196, md5: f4932d114829349b68007cbf4ee5147e}
      graph: {path: ru/ru_RU/denis/medium/ru_RU-denis-medium.onnx, size: 63221984, md5: 0fdddcfaf23c01e9804bab8004e7d725}
  ru_RU-dmitri-medium:
    language: ru-RU
    model:
      config: {path: ru/ru_RU/dmitri/medium/ru_RU-dmitri-medium.onnx.json, size: 6197, md5: 7ba9b8c1470022d238b09c997bd46a9f}
      graph: {path: ru/ru_RU/dmitri/medium/ru_RU-dmitri-medium.onnx, size: 63221984, md5: 3f68914893fb107c454fd05e80196981}
  ru_RU-irina-medium:
    language: ru-RU
    model:
      config: {path: ru/ru_RU/irina/medium/ru_RU-irina-medium.onnx.json, size: 6142, md5: 1a22baddac31c67f5c0a20635a076955}
      graph: {path: ru/ru_RU/irina/medium/ru_RU-irina-medium.onnx, size: 63221984, md5: a7e61525daefc165af950d664ce644dd}
  ru_RU-ruslan-medium:
    language: ru-RU
    model:
      config: {path: ru/ru_RU/ruslan/medium/ru_RU-ruslan-medium.onnx.json, size: 6216, md5: 4cfcf3869c529cc61161b70bf9a8dea4}
      graph: {path: ru/ru_RU/ruslan/medium/ru_RU-ruslan-medium.onnx, size: 63221984, md5: 6dc14778060ebe7ffb56e7270fb05e53}
  si_LK-google-medium:
    language: si-LK
    model:
      config: {path: si/si_LK/google/medium/si_LK-google-medium.onnx.json, size: 6396, md5: 9a1e063c69eaaefcfed6edd7852014a2}
      graph: {path: si/si_LK/google/medium/si_LK-google-medium.onnx, size: 76772275, md5: df473b4141195e0a54bd8251878fb49d}
  sk_SK-lili-medium:
    language: sk-SK
    model:
      config: {path: sk/sk_SK/lili/medium/sk_SK-lili-medium.onnx.json, size: 6151, md5: ba644890caae34c62b113d50fa42e942}
      graph: {path: sk/sk_SK/lili/medium/sk_SK-lili-medium.onnx, size: 63221984, md5: d3162cda3ebc9f5ad950a23bc0901fe1}
  sl_SI-artur-medium:
    language: sl-SI
    model:
      config: {path: sl/sl_SI/artur/medium/sl_SI-artur-medium.onnx.json, size: 4970, md5: 8683796803bce4e9131eec00a93251ad}
      graph: {path: sl/sl_SI/artur/medium/sl_SI-artur-medium.onnx, size: 63200492, md5: ca0aac61139e446bebf98561e8cf9407}
  sq_AL-edon-medium:
    language: sq-AL
    model:
      config: {path: sq/sq_AL/edon/medium/sq_AL-edon-medium.onnx.json, size: 4961, md5: ceae64fc2a4411475ef23ebd307d1c53}
      graph: {path: sq/sq_AL/edon/medium/sq_AL-edon-medium.onnx, size: 63511038, md5: 01888cba8f112271d2cdb6c9de17aae7}
  sr_RS-serbski_institut-medium:
    language: sr-RS
    model:
      config: {path: sr/sr_RS/serbski_institut/medium/sr_RS-serbski_institut-medium.onnx.json, size: 4999, md5: dacee7595352af9b4d78bb42237bd759}
      graph: {path: sr/sr_RS/serbski_institut/medium/sr_RS-serbski_institut-medium.onnx, size: 76733615, md5: 02c6e27ac7b4dfa84272df89edca9feb}
  sv_SE-alma-medium:
    language: sv-SE
    model:
      config: {path: sv/sv_SE/alma/medium/sv_SE-alma-medium.onnx.json, size: 6059, md5: 658c543eee20a73194baeeef032eb190}
      graph: {path: sv/sv_SE/alma/medium/sv_SE-alma-medium.onnx, size: 63434611, md5: 93c03e7c0e2f21e78d123a3ee82d54c1}
  sv_SE-lisa-medium:
    language: sv-SE
    model:
      config: {path: sv/sv_SE/lisa/medium/sv_SE-lisa-medium.onnx.json, size: 7239, md5: 1a768f208277aa835e203a969df71345}
      graph: {path: sv/sv_SE/lisa/medium/sv_SE-lisa-medium.onnx, size: 63511038, md5: 46398d70bbb12d033e15e601a92cd711}
  sv_SE-nst-medium:
    language: sv-SE
    model:
      config: {path: sv/sv_SE/nst/medium/sv_SE-nst-medium.onnx.json, size: 4157, md5: 3a95d9b88bb3214bf4d0d7fcf8a1aea9}
      graph: {path: sv/sv_SE/nst/medium/sv_SE-nst-medium.onnx, size: 63104526, md5: 20266cf58e93ca2140444b77398aea04}
  sw_CD-lanfrica-medium:
    language: sw-CD
    model:
      config: {path: sw/sw_CD/lanfrica/medium/sw_CD-lanfrica-medium.onnx.json, size: 6135, md5: 6ab3a1e1cdeb64c0c519633a6a4371d1}
      graph: {path: sw/sw_CD/lanfrica/medium/sw_CD-lanfrica-medium.onnx, size: 63221984, md5: 3f8db3b5b896c3a95045043a5b3e5bca}
  ta_IN-google-medium:
    language: ta-IN
    model:
      config: {path: ta/ta_IN/google/medium/ta_IN-google-medium.onnx.json, size: 7036, md5: 0300f18042b8b07e240bda4fb0dd7f87}
      graph: {path: ta/ta_IN/google/medium/ta_IN-google-medium.onnx, size: 76831667, md5: 5ab8087fc7a9f5a34b3c4ecb8b0e8838}
  te_IN-maya-medium:
    language: te-IN
    model:
      config: {path: te/te_IN/maya/medium/te_IN-maya-medium.onnx.json, size: 6161, md5: 9cb2cbb47f1d6ff99b234c8341e94c45}
      graph: {path: te/te_IN/maya/medium/te_IN-maya-medium.onnx, size: 63221984, md5: 94aecfcf357d8d474b32862eebcf0f84}
  te_IN-padmavathi-medium:
    language: te-IN
    model:
      config: {path: te/te_IN/padmavathi/medium/te_IN-padmavathi-medium.onnx.json, size: 4974, md5: 3f07441340aecc2a8b89987361e8078e}
      graph: {path: te/te_IN/padmavathi/medium/te_IN-padmavathi-medium.onnx, size: 63516050, md5: 1a7fb140ecc8b5e8b3e80e460b719319}
  te_IN-venkatesh-medium:
    language: te-IN
    model:
      config: {path: te/te_IN/venkatesh/medium/te_IN-venkatesh-medium.onnx.json, size: 4973, md5: eaa45c58d43c518c7b2638058f6f1866}
      graph: {path: te/te_IN/venkatesh/medium/te_IN-venkatesh-medium.onnx, size: 63516050, md5: 145092d2d110c4df0fa385dc606fe103}
  th_TH-tsync2-medium:
    language: th-TH
    model:
      config: {path: th/th_TH/tsync2/medium/th_TH-tsync2-medium.onnx.json, size: 6013, md5: f3c228a0e18ef2296545f6041bac5377}
      graph: {path: th/th_TH/tsync2/medium/th_TH-tsync2-medium.onnx, size: 63221984, md5: 374c795d4c3d7a87f26cdde51507a1e8}
  tr_TR-dfki-medium:
    language: tr-TR
    model:
      config: {path: tr/tr_TR/dfki/medium/tr_TR-dfki-medium.onnx.json, size: 6240, md5: d360e44e880c2260a36908545777860c}
      graph: {path: tr/tr_TR/dfki/medium/tr_TR-dfki-medium.onnx, size: 63221984, md5: fb614e65cc49fb2041bb2896f6fb0f25}
  uk_UA-lada-medium:
    language: uk-UA
    model:
      config: {path: uk/uk_UA/lada/medium/uk_UA-lada-medium.onnx.json, size: 6159, md5: 0cd87beb6238d2ba40b7c763a32f079d}
      graph: {path: uk/uk_UA/lada/medium/uk_UA-lada-medium.onnx, size: 63221984, md5: 749a5da333d48b7336a77808e1628e6c}
  uk_UA-lada-x_low:
    language: uk-UA
    model:
      config: {path: uk/uk_UA/lada/x_low/uk_UA-lada-x_low.onnx.json, size: 4186, md5: c447c945fa6abcde575333fa479e005d}
      graph: {path: uk/uk_UA/lada/x_low/uk_UA-lada-x_low.onnx, size: 20628813, md5: b84110e3923d64cdd4e0056a22090557}
  uk_UA-mykyta-high:
    language: uk-UA
    model:
      config: {path: uk/uk_UA/mykyta/high/uk_UA-mykyta-high.onnx.json, size: 4904, md5: 4de596951b9faee6842ccc69a17b38a0}
      graph: {path: uk/uk_UA/mykyta/high/uk_UA-mykyta-high.onnx, size: 114204024, md5: a044d3c12c99ed7c4b687900b0545a6a}
  uk_UA-oleksa-high:
    language: uk-UA
    model:
      config: {path: uk/uk_UA/oleksa/high/uk_UA-oleksa-high.onnx.json, size: 4904, md5: 4b00c2134ac78e15def386b16a2a3489}
      graph: {path: uk/uk_UA/oleksa/high/uk_UA-oleksa-high.onnx, size: 114204024, md5: ceb6d2a5db9834a9da85abb613fa0904}
  uk_UA-tetiana-high:
    language: uk-UA
    model:
      config: {path: uk/uk_UA/tetiana/high/uk_UA-tetiana-high.onnx.json, size: 4905, md5: 26a7f64b682b9d0e3eedffbe4b23d812}
      graph: {path: uk/uk_UA/tetiana/high/uk_UA-tetiana-high.onnx, size: 114204024, md5: ca4750154e2d635590a41e781d482f2f}
  uk_UA-ukrainian_tts-medium:
    language: uk-UA
    model:
      config: {path: uk/uk_UA/ukrainian_tts/medium/uk_UA-ukrainian_tts-medium.onnx.json, size: 2002, md5: 3bf9b2b1fcc8e599947cdda4af130498}
      graph: {path: uk/uk_UA/ukrainian_tts/medium/uk_UA-ukrainian_tts-medium.onnx, size: 76735663, md5: 3366c3d4f31cb77966fb14d042956b4f}
  ur_PK-aegis_female-medium:
    language: ur-PK
    model:
      config: {path: ur/ur_PK/aegis_female/medium/ur_PK-aegis_female-medium.onnx.json, size: 5236, md5: 6ee1b0405998a314c51c6744b714becd}
      graph: {path: ur/ur_PK/aegis_female/medium/ur_PK-aegis_female-medium.onnx, size: 63515589, md5: 81f9f9772025785f548e1aa0de3361b7}
  ur_PK-fasih-medium:
    language: ur-PK
    model:
      config: {path: ur/ur_PK/fasih/medium/ur_PK-fasih-medium.onnx.json, size: 3237, md5: 0cc49a3a9f342ea849b62766e9017f7a}
      graph: {path: ur/ur_PK/fasih/medium/ur_PK-fasih-medium.onnx, size: 64832023, md5: f32ec2c6ebcc6bd1752cab0b932859c7}
  uz_UZ-cv30fd02-medium:
    language: uz-UZ
    model:
      config: {path: uz/uz_UZ/cv30fd02/medium/uz_UZ-cv30fd02-medium.onnx.json, size: 6190, md5: 7cd1f4e13927eff4a6988b3fec4b8ce2}
      graph: {path: uz/uz_UZ/cv30fd02/medium/uz_UZ-cv30fd02-medium.onnx, size: 63221984, md5: ca6264067f439d6186d4476a8493d95f}
  vi_VN-25hours_single-low:
    language: vi-VN
    model:
      config: {path: vi/vi_VN/25hours_single/low/vi_VN-25hours_single-low.onnx.json, size: 4176, md5: d626bc458e9eb1a12650709bfc89d4a2}
      graph: {path: vi/vi_VN/25hours_single/low/vi_VN-25hours_single-low.onnx, size: 63104526, md5: 54ff8fb35b0084336377ddd10717e1fa}
  vi_VN-vais1000-medium:
    language: vi-VN
    model:
      config: {path: vi/vi_VN/vais1000/medium/vi_VN-vais1000-medium.onnx.json, size: 6197, md5: e134ef2bd72ef0a316de9b7285c52c93}
      graph: {path: vi/vi_VN/vais1000/medium/vi_VN-vais1000-medium.onnx, size: 63221984, md5: 8a5a85614964fd22ff77694a99048d12}
  vi_VN-vivos-x_low:
    language: vi-VN
    model:
      config: {path: vi/vi_VN/vivos/x_low/vi_VN-vivos-x_low.onnx.json, size: 5592, md5: 708356072a75e33cff652f1b5d455795}
      graph: {path: vi/vi_VN/vivos/x_low/vi_VN-vivos-x_low.onnx, size: 27789413, md5: d5880d32e340f57489dcb9d4f1f7aa04}
  zh_CN-chaowen-medium:
    language: zh-CN
    model:
      config: {path: zh/zh_CN/chaowen/medium/zh_CN-chaowen-medium.onnx.json, size: 4360, md5: 6f17b303f822019552ca45568ba62f3c}
      graph: {path: zh/zh_CN/chaowen/medium/zh_CN-chaowen-medium.onnx, size: 63221984, md5: 6a5fa2ac1cdacad3deb10eb60844a35d}
  zh_CN-huayan-medium:
    language: zh-CN
    model:
      config: {path: zh/zh_CN/huayan/medium/zh_CN-huayan-medium.onnx.json, size: 4822, md5: 1fda3ec1d0d3a5a74064397ea8fe0af0}
      graph: {path: zh/zh_CN/huayan/medium/zh_CN-huayan-medium.onnx, size: 63201294, md5: 40cdb7930ff91b81574d5f0489e076ea}
  zh_CN-huayan-x_low:
    language: zh-CN
    model:
      config: {path: zh/zh_CN/huayan/x_low/zh_CN-huayan-x_low.onnx.json, size: 4164, md5: 39efce50e05f04893ae656f9008698f7}
      graph: {path: zh/zh_CN/huayan/x_low/zh_CN-huayan-x_low.onnx, size: 20628813, md5: 2b96570db6becd09814a608c8d14a64f}
  zh_CN-xiao_ya-medium:
    language: zh-CN
    model:
      config: {path: zh/zh_CN/xiao_ya/medium/zh_CN-xiao_ya-medium.onnx.json, size: 2927, md5: 6018be9c632a62548fea129a42a4610a}
      graph: {path: zh/zh_CN/xiao_ya/medium/zh_CN-xiao_ya-medium.onnx, size: 63221984, md5: b1cece47c5d601a8f6b63b8da82b484a}
