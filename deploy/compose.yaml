# One server behind automatic HTTPS: DOMAIN=chess.example.org docker compose up -d
name: parlor

services:
  parlor:
    build: ..
    restart: unless-stopped
    init: true
    env_file: [{path: ../.env, required: false}]
    environment:
      PARLOR_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name of this machine}
      # Its port is not published, so only the proxy can reach it.
      PARLOR_TRUSTED_PROXIES: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
    volumes: [data:/data, models:/models]

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      NODES: parlor:8000
      CHECK: /health
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

volumes: {data: {}, models: {}, certificates: {}}
