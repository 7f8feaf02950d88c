# docker compose up --detach --build. docs/install.md has the rest.
services:
  utterd:
    build:
      context: .
      args:
        DEVICE: cpu  # for an NVIDIA GPU: cuda, and the line `gpus: all` below
        AAC: "no"  # "yes" adds 133 MB, so that HTTP can answer in AAC
    # gpus: all
    restart: unless-stopped
    init: true
    user: "1000:1000"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports:
      - "10200:10200"  # Wyoming, for Home Assistant. It has no authentication.
      - "127.0.0.1:10280:10280"  # the page and the OpenAI speech API
    environment:
      UTTERD_HTTP_HOSTS: utterd  # the name by which other containers ask for it
      # UTTERD_VOICE: en_GB-cori-high
    volumes:
      - data:/data

volumes:
  data:
