# Copy compose.env.example to .env beside this file, fill it in, then: docker compose up --detach

x-logging: &logging
  driver: local

x-paiju: &paiju
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  logging: *logging
  environment:
    DATABASE_URL: postgresql://paiju:${POSTGRES_PASSWORD:?Set it in .env}@database/paiju
    CELERY_BROKER_URL: redis://broker/0
    PAIJU_SECRET_KEY: ${PAIJU_SECRET_KEY:?Set it in .env}
    PAIJU_ALLOWED_HOSTS: ${PAIJU_SITE:?Set it in .env}
    PAIJU_PROXIES: 1
    PAIJU_SITE_NAME: ${PAIJU_SITE_NAME:-}
    PAIJU_ICP_NUMBER: ${PAIJU_ICP_NUMBER:-}
    PAIJU_TIME_ZONE: ${PAIJU_TIME_ZONE:-Asia/Shanghai}
    PAIJU_TABLE_PACE: ${PAIJU_TABLE_PACE:-1}
    WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
  volumes:
    # The backups, and the record of what a restore must not bring back. Every process shares it.
    - data:/var/lib/paiju
  depends_on:
    migrate:
      condition: service_completed_successfully
    broker:
      condition: service_healthy

services:
  database:
    image: postgres:15
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: paiju
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the image first sets the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=paiju]
      interval: 5s
      retries: 12

  broker:
    image: redis:7
    # A job is a row in the database, so Redis has nothing to keep.
    command: [redis-server, --save, ""]
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *paiju
    command: [paiju, migrate]
    restart: "no"
    depends_on:
      database:
        condition: service_healthy

  web:
    <<: *paiju
    stop_grace_period: 30s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz", timeout=8)
      interval: 10s
      start_period: 30s

  worker:
    <<: *paiju
    command: [paiju, worker]
    healthcheck:
      test: [CMD-SHELL, "celery --app paiju.celery inspect ping --destination celery@$$HOSTNAME"]
      interval: 60s
      start_period: 30s

  proxy:
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    environment:
      PAIJU_SITE: ${PAIJU_SITE:?Set it in .env}
      PAIJU_BIND: web:8000
    # UDP is for HTTP/3.
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web:
        condition: service_healthy

networks:
  default:
    # Without it Docker relays IPv6 visitors, and they all have its gateway's address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd70:6169:6a75::/64

volumes:
  certificates:
  data:
  database:
