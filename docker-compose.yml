# A lab's server. docs/operations.md says how to start it, and what goes in .env.
name: genewire

x-genewire: &genewire
  build: .
  image: genewire:local
  pull_policy: never
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  logging: { driver: local }
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-settings: &settings
  GENEWIRE_DATABASE_URL: postgresql://genewire:${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}@postgres:5432/genewire
  GENEWIRE_BROKER_URL: redis://:${REDIS_PASSWORD:?put REDIS_PASSWORD in .env}@redis:6379/0
  GENEWIRE_LOG_LEVEL: ${GENEWIRE_LOG_LEVEL:-info}

services:
  api:
    <<: *genewire
    command: [genewire, serve, --no-browser]
    environment:
      <<: *settings
      GENEWIRE_HOST: 0.0.0.0
      GENEWIRE_PORT: "8000"
      GENEWIRE_WORKERS: "0"
      GENEWIRE_TOKEN: ${GENEWIRE_TOKEN:?put GENEWIRE_TOKEN in .env}
      GENEWIRE_PUBLIC_URL: ${GENEWIRE_PUBLIC_URL:-http://localhost:8000}
      GENEWIRE_ALLOWED_HOSTS: ${GENEWIRE_ALLOWED_HOSTS:-api}
      GENEWIRE_METRICS_TOKEN: ${GENEWIRE_METRICS_TOKEN:-}
      GENEWIRE_MEMBER_JOBS: ${GENEWIRE_MEMBER_JOBS:-}
      GENEWIRE_MEMBER_STORAGE: ${GENEWIRE_MEMBER_STORAGE:-}
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.urlopen("http://127.0.0.1:8000/api/health", timeout=5)
      interval: 15s
      start_period: 3m

  # One core each: docker compose up -d --scale worker=8
  worker:
    <<: *genewire
    command: [genewire, worker]
    environment:
      <<: *settings
      GENEWIRE_WORKERS: "1"
    mem_limit: ${WORKER_MEMORY:-4g}
    healthcheck:
      test: [CMD, genewire, worker, --check]
      interval: 2m
      start_period: 3m

  # It only wakes workers, so it keeps nothing on disk.
  redis:
    image: redis:7.2-bookworm
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?put REDIS_PASSWORD in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put REDIS_PASSWORD in .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 5s

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: genewire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, genewire]
      interval: 5s
      start_period: 1m

volumes:
  data:
  database:
