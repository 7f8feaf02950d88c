format: 1
engine: kokoro
repo: onnx-community/Kokoro-82M-v1.0-ONNX
revision: 1939ad2a8e416c0acfeecc08a694d14ef25f2231
publisher: hexgrad
licence: Apache-2.0
heard: [kokoro-af_heart, kokoro-af_nicole, kokoro-am_fenrir, kokoro-bf_emma, kokoro-bm_george,
        kokoro-ef_dora, kokoro-ff_siwis, kokoro-jf_alpha, kokoro-zf_xiaoxiao]
# The makers' overall grades, as their package kokoro-js lists them.
qualities:
  grade A: [kokoro-af_heart]
  grade A-: [kokoro-af_bella]
  grade B-: [kokoro-af_nicole, kokoro-bf_emma, kokoro-ff_siwis]
  grade C+: [kokoro-af_aoede, kokoro-af_kore, kokoro-af_sarah, kokoro-am_fenrir, kokoro-am_michael,
    kokoro-am_puck, kokoro-jf_alpha]
  grade C: [kokoro-af_alloy, kokoro-af_nova, kokoro-bf_isabella, kokoro-bm_george, kokoro-bm_fable,
    kokoro-jf_gongitsune, kokoro-jf_tebukuro, 'kokoro-h?_*', 'kokoro-i?_*']
  grade C-: [kokoro-af_sky, kokoro-jf_nezumi, kokoro-jm_kumo]
  grade D+: [kokoro-bm_lewis]
  grade D: [kokoro-af_jessica, kokoro-af_river, kokoro-am_echo, kokoro-am_eric, kokoro-am_liam,
    kokoro-am_onyx, kokoro-bf_alice, kokoro-bf_lily, kokoro-bm_daniel, 'kokoro-e?_*', 'kokoro-p?_*',
    'kokoro-z?_*']
  grade D-: [kokoro-am_santa]
  grade F+: [kokoro-am_adam]
sexes: {female: ['kokoro-?f_*'], male: ['kokoro-?m_*']}
model:
  config: {path: config.json, size: 44, md5: 9eeda014fedbe6b0b6a157e12115144a}
  tokenizer: {path: tokenizer.json, size: 3497, md5: f5b5592b37a766e161c614e0a34e9c9e}
  graph: {path: onnx/model.onnx, size: 325532232, md5: 0a08987b47a82ad0a67a1d92f66d95db}
# The voices' hashes are those of the same files in the makers' package kokoro-js 1.2.1.
voices:
  kokoro-af_heart:
    language: en-US
    prompt:
      af_heart:
        {path: voices/af_heart.bin, size: 522240,
         reported_sha256: d583ccff3cdca2f7fae535cb998ac07e9fcb90f09737b9a41fa2734ec44a8f0b}
  kokoro-af_alloy:
    language: en-US
    prompt:
      af_alloy:
        {path: voices/af_alloy.bin, size: 522240,
         reported_sha256: c4a6b876047fd7fb472edf4ebd63cfac7c3b958a7cae7c106e8f038ca6308c45}
  kokoro-af_aoede:
    language: en-US
    prompt:
      af_aoede:
        {path: voices/af_aoede.bin, size: 522240,
         reported_sha256: 4a004c33430762e2461eedb2013fad808ef4ab3121f5300f554476caf58d8361}
  kokoro-af_bella:
    language: en-US
    prompt:
      af_bella:
        {path: voices/af_bella.bin, size: 522240,
         reported_sha256: f69d836209b78eb8c66e75e3cda491e26ea838a3674257e9d4e5703cbaf55c8b}
  kokoro-af_jessica:
    language: en-US
    prompt:
      af_jessica:
        {path: voices/af_jessica.bin, size: 522240,
         reported_sha256: a240a5e3c15b43563d6e923bdca8ef5613a23471d9b77653694012435df23bd8}
  kokoro-af_kore:
    language: en-US
    prompt:
      af_kore:
        {path: voices/af_kore.bin, size: 522240,
         reported_sha256: 9be5221b6a941c04b561959b8ff0b06e809444dcc4ab7e75a7b23606f691819e}
  kokoro-af_nicole:
    language: en-US
    prompt:
      af_nicole:
        {path: voices/af_nicole.bin, size: 522240,
         reported_sha256: cd2191ab31b914ed7b318416b0e4440fdf392ddad9106a060819aa600a64f59a}
  kokoro-af_nova:
    language: en-US
    prompt:
      af_nova:
        {path: voices/af_nova.bin, size: 522240,
         reported_sha256: 18778272caa0d0eebaea251c35fd635f038434f9eee5e691d02a174bd328414f}
  kokoro-af_river:
    language: en-US
    prompt:
      af_river:
        {path: voices/af_river.bin, size: 522240,
         reported_sha256: 00a2bcf82b1d86e8f19902ede58c65ccf6c0e43b44b7d74fad54e5d8933c9c30}
  kokoro-af_sarah:
    language: en-US
    prompt:
      af_sarah:
        {path: voices/af_sarah.bin, size: 522240,
         reported_sha256: 4409fbc125afabacc615d94db5398d847006a737b0247d6892b7a9a0007a2f0a}
  kokoro-af_sky:
    language: en-US
    prompt:
      af_sky:
        {path: voices/af_sky.bin, size: 522240,
         reported_sha256: 4435255c9744f3f31659e0d714ab7689bf65d9e77ec1cce060f083912614f0b9}
  kokoro-am_adam:
    language: en-US
    prompt:
      am_adam:
        {path: voices/am_adam.bin, size: 522240,
         reported_sha256: 162b035ed91cfc48b6046982184c645f72edcdd1b82843347f605d7bf7b15716}
  kokoro-am_echo:
    language: en-US
    prompt:
      am_echo:
        {path: voices/am_echo.bin, size: 522240,
         reported_sha256: 3968b92c3c4cd1c4416dbded36c13eaa388a90d5788d02a13e4d781f5f8cf3c3}
  kokoro-am_eric:
    language: en-US
    prompt:
      am_eric:
        {path: voices/am_eric.bin, size: 522240,
         reported_sha256: e8b5be17edd1e3636901ce7598baafe2dc8dd8ff707a0c23bf9e461add7e2832}
  kokoro-am_fenrir:
    language: en-US
    prompt:
      am_fenrir:
        {path: voices/am_fenrir.bin, size: 522240,
         reported_sha256: c27989f741f7ee34d273a39d8a595cc0837d35f5ced9a29b7cc162614616df43}
  kokoro-am_liam:
    language: en-US
    prompt:
      am_liam:
        {path: voices/am_liam.bin, size: 522240,
         reported_sha256: 52403be32fd047c6a44517cb0bcd6b134f2a18baa73e70ef41651e0eab921ade}
  kokoro-am_michael:
    language: en-US
    prompt:
      am_michael:
        {path: voices/am_michael.bin, size: 522240,
         reported_sha256: 1d1f21dd8da39c30705cd4c75d039d265e9bc4a2a93ed09bc9e1b1225eb95ba1}
  kokoro-am_onyx:
    language: en-US
    prompt:
      am_onyx:
        {path: voices/am_onyx.bin, size: 522240,
         reported_sha256: da5d135b424164916d75a68ffb4c2abce3d7d5ccc82dd1ee6cf447ce286145e6}
  kokoro-am_puck:
    language: en-US
    prompt:
      am_puck:
        {path: voices/am_puck.bin, size: 522240,
         reported_sha256: fcf73c989033e9233e0b98713eca600c8c74dcc1614b37009d5450ff4a2274a0}
  kokoro-am_santa:
    language: en-US
    prompt:
      am_santa:
        {path: voices/am_santa.bin, size: 522240,
         reported_sha256: 61150cf726ab6c5ed7a99f90a304f91f5a72c00c592e89ec94e5df11c319227a}
  kokoro-bf_alice:
    language: en-GB
    prompt:
      bf_alice:
        {path: voices/bf_alice.bin, size: 522240,
         reported_sha256: 08afa6ba24da61ea5e8efa139e5aadc938d83f0a6da5a900adaf763ac1da5573}
  kokoro-bf_emma:
    language: en-GB
    prompt:
      bf_emma:
        {path: voices/bf_emma.bin, size: 522240,
         reported_sha256: 669fe0647f9dd04fcab92f1439a40eeb4c8b4ab1f82e4996fe3d918ce4a63b73}
  kokoro-bf_isabella:
    language: en-GB
    prompt:
      bf_isabella:
        {path: voices/bf_isabella.bin, size: 522240,
         reported_sha256: 3754352c4aaa46d17f27654ab7518d65b62ad6163a0f55a5f4330c2da2c4e94f}
  kokoro-bf_lily:
    language: en-GB
    prompt:
      bf_lily:
        {path: voices/bf_lily.bin, size: 522240,
         reported_sha256: 5e0ee32ebe64a467124976b14e69590746f1c4ce41a12b587a50c862edfea335}
  kokoro-bm_daniel:
    language: en-GB
    prompt:
      bm_daniel:
        {path: voices/bm_daniel.bin, size: 522240,
         reported_sha256: 6b3194bbceffb746733cbc22c8f593dd44e401a71d53895a2dca891bc595a1e8}
  kokoro-bm_fable:
    language: en-GB
    prompt:
      bm_fable:
        {path: voices/bm_fable.bin, size: 522240,
         reported_sha256: f889083196807b4adb15e9204252165f503b8d33d3982e681c52443c49d798f1}
  kokoro-bm_george:
    language: en-GB
    prompt:
      bm_george:
        {path: voices/bm_george.bin, size: 522240,
         reported_sha256: c4b235a4c1f2cd3b939fed08b899ce9385638b763f7b73a59616c4fc9bd6c9bc}
  kokoro-bm_lewis:
    language: en-GB
    prompt:
      bm_lewis:
        {path: voices/bm_lewis.bin, size: 522240,
         reported_sha256: b8f671cef828c30e66fdf0b0756a76bba58f6bb3398cbbf27058642acbcedb97}
  kokoro-ef_dora:
    language: es
    prompt:
      ef_dora:
        {path: voices/ef_dora.bin, size: 522240,
         reported_sha256: f66ec66bd295acb18372e37008533a9a3228483ccd294e7538d5d9294ac9a532}
  kokoro-em_alex:
    language: es
    prompt:
      em_alex:
        {path: voices/em_alex.bin, size: 522240,
         reported_sha256: 27809e9eafdcbcfff90a3016c697568676531de2a2c39cee29c96c7bd6b83e95}
  kokoro-em_santa:
    language: es
    prompt:
      em_santa:
        {path: voices/em_santa.bin, size: 522240,
         reported_sha256: ad43b774e1ca24d05c6161297d8aeb770ac3d29bb95daf516727af5f7d543683}
  kokoro-ff_siwis:
    language: fr
    prompt:
      ff_siwis:
        {path: voices/ff_siwis.bin, size: 522240,
         reported_sha256: a35f5675ad08948e326ae75fd0ea16ba5d0042e4f76b5f3d1df77d0a48c54861}
  kokoro-hf_alpha:
    language: hi
    prompt:
      hf_alpha:
        {path: voices/hf_alpha.bin, size: 522240,
         reported_sha256: 040be6a4425411cc01fda5fd06693c76bfa78572632852bc8cda9c99232ffb56}
  kokoro-hf_beta:
    language: hi
    prompt:
      hf_beta:
        {path: voices/hf_beta.bin, size: 522240,
         reported_sha256: cd83ae0bb9b2e4e4fb92b4973bd8d1822ca0036d3c498bf4fc89aa8e33917cc7}
  kokoro-hm_omega:
    language: hi
    prompt:
      hm_omega:
        {path: voices/hm_omega.bin, size: 522240,
         reported_sha256: b02d9222d9ed00ce26b302173a862c2c93f96cc40b5c422b8d14910b9ff34137}
  kokoro-hm_psi:
    language: hi
    prompt:
      hm_psi:
        {path: voices/hm_psi.bin, size: 522240,
         reported_sha256: 644daf88ba8aeb7bd08950bbdcd4453bb280864e49dc4df93fabc6be32e03f37}
  kokoro-if_sara:
    language: it
    prompt:
      if_sara:
        {path: voices/if_sara.bin, size: 522240,
         reported_sha256: 409b69248798fcdc2542330c76953d230710f19b057e59cb82fdc3c4cf71265c}
  kokoro-im_nicola:
    language: it
    prompt:
      im_nicola:
        {path: voices/im_nicola.bin, size: 522240,
         reported_sha256: bc578e510d52a96d6940d46f12e96d7b3df00905dbea075113226d100e6e1ab0}
  kokoro-pf_dora:
    language: pt-BR
    prompt:
      pf_dora:
        {path: voices/pf_dora.bin, size: 522240,
         reported_sha256: 3da7b5b2d91847ebf5646f57631af6ececae3c29a89cd300f06edf9aa6cfe9ee}
  kokoro-pm_alex:
    language: pt-BR
    prompt:
      pm_alex:
        {path: voices/pm_alex.bin, size: 522240,
         reported_sha256: 0175c753f59c54e7fd5a995bedef0c5ff2fb67e0043dd3dcb2ae74ec2acbeb2a}
  kokoro-pm_santa:
    language: pt-BR
    prompt:
      pm_santa:
        {path: voices/pm_santa.bin, size: 522240,
         reported_sha256: 8b012db3185778afe2e45a62cbad69db73021774fe68dda634bcc748a982eede}
  kokoro-jf_alpha:
    language: ja
    prompt:
      jf_alpha:
        {path: voices/jf_alpha.bin, size: 522240,
         reported_sha256: 56b479360aad9f367aeb8cef908f9201cf48b4555e488c5f4590c9dfcd978bb6}
  kokoro-jf_gongitsune:
    language: ja
    prompt:
      jf_gongitsune:
        {path: voices/jf_gongitsune.bin, size: 522240,
         reported_sha256: 0f1181f3772d27b7c12aaf4bcd71e31b186c4146e330d074a3dc64ee392af396}
  kokoro-jf_nezumi:
    language: ja
    prompt:
      jf_nezumi:
        {path: voices/jf_nezumi.bin, size: 522240,
         reported_sha256: 13cb71eebb0b48739d444558322aa35a8c9a489b80e1e631f14d2e6aea93026b}
  kokoro-jf_tebukuro:
    language: ja
    prompt:
      jf_tebukuro:
        {path: voices/jf_tebukuro.bin, size: 522240,
         reported_sha256: 29c6c0561b4288d59639677bebe7533c919743d5ea68d0d2ae992644beea6696}
  kokoro-jm_kumo:
    language: ja
    prompt:
      jm_kumo:
        {path: voices/jm_kumo.bin, size: 522240,
         reported_sha256: 09e959d239724c734d65661f06f14cdabcddfd476bfaaad905a937099ae9e64f}
  kokoro-zf_xiaobei:
    language: zh
    prompt:
      zf_xiaobei:
        {path: voices/zf_xiaobei.bin, size: 522240,
         reported_sha256: 5dde6e1c9c4f12c8b327bc29c0cee361a23b52b952c04636858ba637ec66e640}
  kokoro-zf_xiaoni:
    language: zh
    prompt:
      zf_xiaoni:
        {path: voices/zf_xiaoni.bin, size: 522240,
         reported_sha256: 08892b62a39af0a615cd0581238db7e19e44c578e8fa0bfd0e586e93327d9cba}
  kokoro-zf_xiaoxiao:
    language: zh
    prompt:
      zf_xiaoxiao:
        {path: voices/zf_xiaoxiao.bin, size: 522240,
         reported_sha256: 03adb5d5e3ddd88b047954e974e651cb0a4b524c985057e5d872e962c7be1169}
  kokoro-zf_xiaoyi:
    language: zh
    prompt:
      zf_xiaoyi:
        {path: voices/zf_xiaoyi.bin, size: 522240,
         reported_sha256: bc1555c5c486099196ac254bae5e0bb543c121952a3092f50b7d8724f1bc36b3}
  kokoro-zm_yunjian:
    language: zh
    prompt:
      zm_yunjian:
        {path: voices/zm_yunjian.bin, size: 522240,
         reported_sha256: de48a00bdbf3649f07162269a2b6e0513604389bfac8a2e6c75cb34b323ad6fa}
  kokoro-zm_yunxi:
    language: zh
    prompt:
      zm_yunxi:
        {path: voices/zm_yunxi.bin, size: 522240,
         reported_sha256: 7243892fb4e560d47014090ddf010f8b8b790f3c6b029ff82b2ac06aa4e27c8b}
  kokoro-zm_yunxia:
    language: zh
    prompt:
      zm_yunxia:
        {path: voices/zm_yunxia.bin, size: 522240,
         reported_sha256: 6b2b8fc15b3df19a368daebe5c581c7fabf433ee5b8a17ffd6b3d723cff8936d}
  kokoro-zm_yunyang:
    language: zh
    prompt:
      zm_yunyang:
        {path: voices/zm_yunyang.bin, size: 522240,
         reported_sha256: 261e2c89470534dbbcb8fd98b8fdc495ec94063d9bb6c8277f7be43cccba3f42}
