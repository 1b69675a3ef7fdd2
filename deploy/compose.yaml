# From the project's root, with your settings in ./pbem.toml:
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
      PBEM_CONFIG: /run/secrets/settings
      # To take mail from a Postfix on the host, replace the next line with
      # PBEM_LISTEN_HOST: 0.0.0.0 and uncomment the port.
      PBEM_LISTEN_PORT: "0"
    # ports: ["127.0.0.1:8025:8025"]
    secrets: [settings]
    volumes: ["data:/data"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

secrets:
  settings:
    file: ../pbem.toml

volumes:
  data:
