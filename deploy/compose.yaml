# From the project's root, with your settings in ./pbem.toml and the files that they name beside it:
#   docker compose -f deploy/compose.yaml up --build --detach

name: pbem

services:
  judge:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    environment:
      PBEM_CONFIG: /settings/pbem.toml
      # To take mail from a Postfix on the host, replace the next line with
      # PBEM_LISTEN_HOST: 0.0.0.0 and uncomment `ports` and its port.
      PBEM_LISTEN_PORT: "0"
      # To serve the board, set web_url in pbem.toml, and uncomment `ports` and its port.
      PBEM_WEB_HOST: 0.0.0.0
      # A proxy on the host reaches the container from Docker's own network.
      FORWARDED_ALLOW_IPS: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # ports:
    #   - "127.0.0.1:8025:8025"  # Mail from Postfix
    #   - "127.0.0.1:8080:8080"  # The board
    volumes:
      - data:/data
      # The whole folder is mounted, so that dkim_key_file and ca_file find their files.
      - ..:/settings:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
