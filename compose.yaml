# Put BOT_TOKEN in .env, or let `uchast setup` write it, then: docker compose up -d --build
services:
  bot:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    env_file: .env
    environment:
      # The Redis below, unless .env names another.
      REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
      DATA_DIR: /data
      METRICS_HOST: 127.0.0.1
      METRICS_PORT: "9090"
    # For a webhook, set WEBHOOK_URL and point your HTTPS proxy at this port.
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      - bot-data:/data
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection('127.0.0.1', 9090); c.request('GET', '/health'); exit(c.getresponse().status != 200)
      interval: 30s
      timeout: 5s
      start_period: 30s

  redis:
    image: redis:7.2-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    restart: unless-stopped
    volumes:
      - redis-data:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 3s
      start_period: 60s

volumes:
  bot-data:
  redis-data:
