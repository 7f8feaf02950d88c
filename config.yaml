# The Home Assistant app. For utterd's own settings, see config/example.yaml.
name: utterd
slug: utterd
# Home Assistant offers an update only when this changes, and shows CHANGELOG.md with it.
version: "0.9.0"
description: Local text to speech that starts talking at once
arch: [amd64, aarch64]
discovery: [wyoming]
# Only to read Home Assistant's language, at the first start.
homeassistant_api: true
ingress: true
ingress_port: 8099
ingress_stream: true
panel_icon: mdi:account-voice
ports:
  10200/tcp: null
  10280/tcp: null
watchdog: tcp://[HOST]:[PORT:10200]
map:
  - {type: app_config, read_only: false}
  - {type: share, read_only: true}
environment:
  XDG_CONFIG_HOME: /config
  UTTERD_HTTP: 0.0.0.0:8099 0.0.0.0:10280
  UTTERD_VOICE_FOLDERS: /share/piper
# The models of the user's own voices are in backups by way of utterd/own-models.
backup_pre: utterd-container before-backup
backup_exclude: [utterd/models, utterd/downloads, utterd/staging, utterd/extras/packages]
options:
  rate: 1.0
  lead_in: 0.0
  program_name: utterd
  debug: false
schema:
  voice: str?
  rate: float(0.5,6.5)
  lead_in: float(0,10)
  program_name: list(utterd|piper)
  http_key: password?
  debug: bool
