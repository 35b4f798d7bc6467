# Daidee behind Caddy, on PostgreSQL and Redis. See docs/deployment.md.
name: daidee

x-daidee: &daidee
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DAIDEE_URL: ${DAIDEE_URL:?Set it in deploy/.env, such as https://daidee.example.org}
    DAIDEE_LANGUAGE: ${DAIDEE_LANGUAGE:-en}
    DATABASE_URL: postgres://daidee:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres:5432/daidee
    REDIS_URL: redis://redis:6379/0
  volumes:
    # The secret key, the files of jobs and the automatic backups.
    - data:/data

# `serve` migrates the database before it answers, and Celery never does.
x-after-web: &after-web
  web:
    condition: service_healthy

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DAIDEE_URL: ${DAIDEE_URL}
    # Caddy would take a slash after the host to mean that only the front page is served.
    command:
      - sh
      - -c
      - DAIDEE_URL="$${DAIDEE_URL%/}" exec caddy run --config /etc/caddy/Caddyfile
    # Publish no other port: Daidee believes the X-Forwarded headers of whoever reaches it.
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: *after-web

  web:
    <<: *daidee
    command: daidee serve --bind 0.0.0.0
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/readyz")
      interval: 10s
      timeout: 10s
      start_period: 5m
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  worker:
    <<: *daidee
    command: celery --app tournament worker --concurrency 2
    depends_on: *after-web

  beat:
    <<: *daidee
    command: celery --app tournament beat
    depends_on: *after-web

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: daidee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens on its socket alone.
      test: pg_isready --host 127.0.0.1 --username daidee
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it has to outlast a restart.
    command: ["redis-server", "--save", ""]

volumes:
  certificates:
  data:
  database:
