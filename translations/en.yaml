configuration:
  voice:
    name: Default voice
    description: >-
      The name of a voice, such as en_GB-cori-high. Leave it empty to choose on the app's page,
      where you can listen first.
  rate:
    name: Speed
    description: 1 is the voice's normal speed, and 1.2 is a fifth faster.
  lead_in:
    name: Silence before speech
    description: In seconds, for a speaker that cuts off the first word.
  program_name:
    name: Entity name
    description: >-
      Enter piper to name the entity tts.piper, so that automations made for the Piper app keep working.
      Set it before you add the discovered device.
  http_key:
    name: Key for the OpenAI speech API
    description: A password that other programs must send to have text spoken. Home Assistant needs none.
  debug:
    name: Log each request
    description: Logs the voice, the text's length, the time to first sound and the outcome, but never the text.
network:
  10200/tcp: Wyoming, for other machines. This Home Assistant does not need a port here.
  10280/tcp: The OpenAI speech API, for programs such as Open WebUI.
