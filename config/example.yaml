# An example for ~/.config/utterd/config.yaml, or /etc/utterd/config.yaml for the system service.
# Every key is optional. The keys that are in force below show their defaults. The keys that are
# commented out show examples: remove the "#" to use one.
version: 1

# Where Wyoming listens, besides the Unix socket. tcp://0.0.0.0:10200 opens it to the network.
listen:
  - tcp://127.0.0.1:10200

# The networks that may connect, by default the private and link-local ones. This machine always may.
#allow: [192.168.1.0/24]

# Serve the OpenAI speech API and the page here. 0.0.0.0:10280 opens them to the network.
#http: 127.0.0.1:10280
# The bearer key that HTTP clients need for speech. By default there is none.
#http_key: a-long-random-word
# Host names that HTTP clients use for this machine, such as a proxy's or a container's.
# Local names, such as localhost and those under .local, need no entry.
#http_hosts: [utterd, tts.example.org]
# Sites whose scripts may use the API from a browser (CORS). By default none may.
#http_origins: [https://chat.example.org]

# Announce the daemon to Home Assistant when it listens on the network.
zeroconf: true
# The name to announce. By default it is made from the host's name and machine id.
# If you change it, Home Assistant sees a new device.
#zeroconf_name: living-room

# The name of the program that Wyoming announces. Home Assistant's entity is tts.NAME.
program_name: utterd

# Log the voice, length, time to first sound and outcome of each request. The text is never logged.
debug: false

# Offer the D-Bus interfaces if there is a session bus.
dbus: true

# The default voice. Voices named anywhere in this file are installed if they are missing.
#voice: en_US-ljspeech-medium

# The default voice's speaker, if it has several: a name, or a number from 0.
#speaker: 0

# The speed of speech, and the model's noise from 0 to 5, which by default is the voice's own.
# Neither applies to named voices or to screen readers.
rate: 1.0
#temperature: 0.5

# Folders of Piper voices, such as wyoming-piper's. New voices are imported at each start and reload.
#voice_folders: [/share/piper]

# The voice for a language that a request gives, or that its text is in.
#languages:
#  en-GB: en_GB-cori-high
#  no: no_NO-talesyntese-medium

# Where a request names no voice and no language, each sentence gets the voice of its own language.
# The choice is among the languages of the installed voices and those under `languages`.
detect_language: true

# Voices to load at start, besides the default. These stay loaded.
#preload: [en_GB-cori-high]

# Other voices are unloaded once they have not been used for this long. 0 keeps them loaded.
unload_after_seconds: 1800

# Where models run: auto, cpu, cuda or webgpu. device is for all voices, and devices for single ones.
device: auto
#devices:
#  en_US-ljspeech-medium: cpu

# CPU threads for each model. By default as many as there are cores, up to 4.
#threads: 2

# Save a voice with its settings under a name, since Home Assistant can send only a name.
# rate is 0.5 to 6.5, pitch 0.5 to 2, volume 0 to 4; speaker is for a voice that has several.
# lead_in and tail replace those under pauses.
# For Kokoro, exact gives exactly the published model's audio, but the first sound comes later.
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

# The file of your own pronunciations. A relative path starts from this file's folder.
# By default it is lexicon.yaml in ~/.config/utterd, or in /etc/utterd for the system service.
#lexicon: words.yaml

# The folder of the sounds that <audio src="NAME"/> plays.
# By default it is chimes in ~/.config/utterd, or in /etc/utterd for the system service.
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
  # The largest header of a Wyoming event, and the largest body of an event or an HTTP request.
  header_bytes: 1048576
  body_bytes: 4194304
  # The longest text of one request.
  text_chars: 1000000
  connections: 128
  # A connection is closed after this long with nothing sent or received. It is long because a
  # language model's tool call can pause a stream for minutes.
  idle_seconds: 600
  # A connection is closed after the client has not read its audio for this long.
  write_seconds: 600
  # A model that takes longer than this over one chunk of audio counts as hung, and is restarted.
  step_seconds: 30
  # How long a screen reader waits in silence for its voice before eSpeak NG speaks, from 0.05 to 2.
  # A voice that needs longer even on an idle machine is given longer.
  deadline_seconds: 0.14
  # How much text may wait to be spoken, for one connection and for all of them together.
  # There is always room for one request.
  client_queue_bytes: 10485760
  total_queue_bytes: 67108864
  # How many models may be loaded at once, besides eSpeak. To make room for another, the least
  # recently used is unloaded, unless it is preloaded.
  models: 4

screen_reader:
  # Make the screen reader's top rate 6.5 times normal speed, in place of 2.7 times.
  rate_boost: false
  # Name every sign that is not part of prose, at any punctuation level.
  literal: false
