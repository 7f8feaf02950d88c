# An example for ~/.config/utterd/config.yaml, or /etc/utterd/config.yaml for the system service.
# Every key is optional. A line that starts with "#" and no space shows an example; the others show
# the default.
version: 1

# Addresses besides the Unix socket. tcp://0.0.0.0:10200 opens it to the network.
listen:
  - tcp://127.0.0.1:10200

# Networks that may connect. By default the private and link-local ranges. This machine always may.
#allow: [192.168.1.0/24]

# Serve the OpenAI speech API and the page here. 0.0.0.0:10280 opens them to the network.
#http: 127.0.0.1:10280
# The bearer key that HTTP clients need for speech. By default there is none.
#http_key: a-long-random-word
# Names by which clients reach it, such as a proxy's or a container's. Local names need no entry.
#http_hosts: [utterd, tts.example.org]
# Sites whose scripts may use the API from a browser (CORS). By default none may.
#http_origins: [https://chat.example.org]

# Announce the daemon to Home Assistant when it listens on the network.
zeroconf: true
# The announced name, by default from the host's name and machine id. Changing it makes a new device.
#zeroconf_name: living-room

# The name of the program that Wyoming announces. Home Assistant's entity is tts.NAME.
program_name: utterd

# Log a line on each request: voice, length, time to first sound and outcome. Never the text.
debug: false

# Offer the D-Bus interfaces if there is a session bus.
dbus: true

# The default voice. Voices named anywhere in this file are installed if they are missing.
#voice: en_US-ljspeech-medium

# Its speaker, if it has several: a name, or a number from 0.
#speaker: 0

# For every voice but the named ones, and not for screen readers. temperature is the model's noise,
# 0 to 5, and by default the voice's own.
rate: 1.0
#temperature: 0.5

# Folders of Piper voices, such as wyoming-piper's. New ones are taken up at each start and reload.
#voice_folders: [/share/piper]

# The voice for a request that gives only a language.
#languages:
#  en-GB: en_GB-cori-high
#  no: no_NO-talesyntese-medium

# Voices to load at start, besides the default. These stay loaded.
#preload: [en_GB-cori-high]

# Other voices are unloaded after this long unused. 0 keeps them.
unload_after_seconds: 1800

# auto, cpu, cuda or webgpu; for all voices, and for single ones.
device: auto
#devices:
#  en_US-ljspeech-medium: cpu

# CPU threads for each model. By default as many as there are cores, up to 4.
#threads: 2

# Voices with settings of their own, since Home Assistant can send only a name.
# rate is 0.5 to 5, pitch 0.5 to 2, volume 0 to 4; speaker is for a voice that has several.
# lead_in and tail replace those under pauses.
# For Kokoro, exact gives the published model's very audio, at the cost of a later start.
# For Plapre, repetition_penalty is 1 to 3 and end_boost 0 to 10. Its model card uses 1.3 and 2.
#named_voices:
#  brisk:
#    voice: en_US-ljspeech-medium
#    rate: 1.25
#    pitch: 1.0
#    volume: 0.8
#    temperature: 0.5
#    lead_in: 0.3
#    tail: 0
#    exact: false
#    repetition_penalty: 1
#    end_boost: 0

# The lexicon. A relative path starts from this file. By default lexicon.yaml in the usual folder.
#lexicon: words.yaml

# The folder of the sounds that <audio src="NAME"/> plays. By default chimes in the usual folder.
#chimes: sounds

# Read only plain numbers and symbols, and leave abbreviations, units and dates as written.
literal: false

# Seconds of silence. lead_in and tail are for speakers that clip the start or the end.
pauses:
  clause: 0.12
  sentence: 0.25
  paragraph: 0.45
  lead_in: 0
  tail: 0

limits:
  header_bytes: 1048576
  body_bytes: 4194304
  # Of one request.
  text_chars: 1000000
  connections: 128
  # With nothing sent or received. A language model's tool call can pause a stream for minutes.
  idle_seconds: 600
  # With the client not reading.
  write_seconds: 600
  # For one chunk of audio, before the worker counts as hung.
  step_seconds: 30
  # Text that waits to be spoken, of one connection and of all. There is always room for one request.
  client_queue_bytes: 10485760
  total_queue_bytes: 67108864
  # Loaded at once, besides eSpeak. The least recently used makes room, unless it is preloaded.
  models: 4

screen_reader:
  # Make rate 100 five times normal speed, not 2.7.
  rate_boost: false
  # Name every sign that is not part of prose, at any punctuation level.
  literal: false
