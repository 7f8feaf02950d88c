version: 1
listen:
- tcp://127.0.0.1:10200
allow:
- 192.168.1.0/24
http: 127.0.0.1:0
http_key: a-long-random-word
http_hosts:
- utterd
- tts.example.org
http_origins:
- https://chat.example.org
zeroconf: false
zeroconf_name: living-room
program_name: utterd
debug: false
dbus: false
voice: anna
speaker: 0
rate: 1.0
temperature: 0.5
voice_folders:
- piper
languages:
  da: dansk
preload:
- dansk
unload_after_seconds: 1800
device: cpu
devices:
  anna: cpu
threads: 2
named_voices:
  soft:
    voice: bo
    rate: 1.25
    pitch: 1.0
    volume: 0.5
    temperature: 0.5
    lead_in: 0.3
    tail: 0
    exact: false
    repetition_penalty: 1
    end_boost: 0
    speaker: loud
lexicon: words.yaml
chimes: sounds
literal: false
pauses:
  clause: 0.12
  sentence: 0.25
  paragraph: 0.45
  lead_in: 0
  tail: 0
limits:
  header_bytes: 1048576
  body_bytes: 4194304
  text_chars: 1000000
  connections: 128
  idle_seconds: 600
  write_seconds: 600
  step_seconds: 30
  client_queue_bytes: 10485760
  total_queue_bytes: 67108864
  models: 4
screen_reader:
  rate_boost: false
  literal: false
