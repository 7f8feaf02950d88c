version: 1
listen:
  - tcp://127.0.0.1:10200
allow: [192.168.1.0/24]
zeroconf: false
zeroconf_name: living-room
dbus: false
voice: anna
languages:
  da: dansk
preload: [dansk]
unload_after_seconds: 1800
device: cpu
devices:
  anna: cpu
threads: 2
named_voices:
  soft:
    voice: bo
    speaker: loud
    rate: 1.25
    pitch: 1.0
    volume: 0.5
    repetition_penalty: 1
    end_boost: 0
lexicon: words.yaml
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
screen_reader:
  rate_boost: false
  literal: false
