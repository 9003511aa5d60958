# Two nodes and a hearing worker. Set DOMAIN, and PASSWORD to letters and digits, beginning with a letter.
name: parlor-cluster

x-parlor: &parlor
  build: ..
  restart: unless-stopped
  init: true
  env_file: [{path: ../.env, required: false}]
  environment:
    PARLOR_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name of this machine}
    PARLOR_DATABASE_URL: postgresql://parlor:${PASSWORD:?Set PASSWORD}@postgres/parlor
    PARLOR_NATS_URL: nats://parlor:${PASSWORD}@nats:4222
    # No node's port is published, so only the proxy can reach one.
    PARLOR_TRUSTED_PROXIES: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
  volumes: [models:/models]
  depends_on:
    postgres: {condition: service_healthy}
    nats: {condition: service_started}

services:
  node-1: *parlor
  node-2: *parlor
  worker:
    <<: *parlor
    command: [worker]
    healthcheck: {disable: true}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: parlor
      POSTGRES_PASSWORD: ${PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, parlor]
      interval: 2s
      retries: 30
    volumes: [database:/var/lib/postgresql/data]

  nats:
    image: nats:2
    restart: unless-stopped
    command: [--user, parlor, --pass, "${PASSWORD}"]

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      NODES: node-1:8000 node-2:8000
      CHECK: /ready
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

volumes: {database: {}, models: {}, certificates: {}}
