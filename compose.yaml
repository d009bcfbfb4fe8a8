# A site behind a TLS proxy on the same machine. docs/deployment.md says what goes in `.env`.
x-cardpost: &cardpost
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    CARDPOST_SECRET_KEY: ${CARDPOST_SECRET_KEY:?}
    CARDPOST_TRUSTED_PROXIES: 172.30.0.1
    CELERY_BROKER_URL: redis://redis:6379/0
    DATABASE_URL: postgres://cardpost:${POSTGRES_PASSWORD:?}@postgres/cardpost
  volumes: [data:/data]
  stop_grace_period: 15s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *cardpost
    command: web --host 0.0.0.0 --workers 2
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz')"]
  worker:
    <<: *cardpost
    command: worker
  scheduler:
    <<: *cardpost
    command: scheduler
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cardpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U cardpost
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

networks:
  default:
    # The proxy's connections arrive from this gateway.
    ipam: { config: [{ subnet: 172.30.0.0/24, gateway: 172.30.0.1 }] }

volumes:
  data:
  postgres:
