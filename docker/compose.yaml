# ARENA_DOMAIN=contest.example.org docker compose up --build --detach
name: arena

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges=true]
  logging:
    driver: local

x-arena: &arena
  <<: *confined
  init: true
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      LANGUAGES: ${ARENA_LANGUAGE_PACKAGES:-g++ default-jdk-headless}

x-checked: &checked
  interval: 10s
  timeout: 5s
  start_period: 3m

services:
  secrets:
    <<: *arena
    command: [generate-secrets]
    restart: "no"
    network_mode: none
    tmpfs: [/tmp]
    volumes:
      - data:/var/lib/arena
      - postgres-secret:/etc/arena/postgres
      - redis-secret:/etc/arena/redis
      - worker-secret:/etc/arena/worker

  site:
    <<: *arena
    command: [arena, serve, --slots, "0"]
    environment:
      ARENA_URL: https://${ARENA_DOMAIN:-localhost}
      # No port is published, so every request comes through the proxy.
      ARENA_TRUSTED_PROXIES: "*"
      ARENA_WEB_PROCESSES: ${ARENA_WEB_PROCESSES:-2}
      ARENA_EMAIL_URL: ${ARENA_EMAIL_URL:-}
      ARENA_LOG_LEVEL: ${ARENA_LOG_LEVEL:-}
    networks: [web, storage]
    volumes:
      - data:/var/lib/arena
      - postgres-secret:/etc/arena/postgres:ro
      - redis-secret:/etc/arena/redis:ro
      # Uploads wait here, and may be too large for memory.
      - /tmp
    healthcheck:
      <<: *checked
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/healthz"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  # One is enough for a host: it has a slot for each core.
  worker:
    <<: *arena
    command: [arena, worker]
    environment:
      ARENA_URL: http://proxy:8080
      ARENA_SLOTS: ${ARENA_SLOTS:-}
    # An ordinary user with no capabilities, who may make namespaces and mount inside them.
    security_opt:
      - no-new-privileges=true
      - seccomp=worker-seccomp.json
      - apparmor=unconfined
      # The kernel mounts no new /proc while parts of the old one are masked.
      - systempaths=unconfined
    networks: [grading]
    tmpfs: [/tmp]
    volumes:
      - cache:/var/cache/arena
      - worker-secret:/etc/arena/worker:ro
    stop_grace_period: 2m
    healthcheck:
      <<: *checked
      test: [CMD-SHELL, 'curl --silent http://proxy:8080/healthz | grep -q "\"workers\": true"']
    depends_on:
      site: { condition: service_healthy }
      proxy: { condition: service_healthy }

  postgres:
    <<: *confined
    image: postgres:17
    user: postgres
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD_FILE: /etc/arena/postgres/password
    networks: [storage]
    shm_size: 256m
    tmpfs: [/tmp, /run/postgresql]
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-secret:/etc/arena/postgres:ro
    healthcheck:
      <<: *checked
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, arena]
    depends_on:
      secrets: { condition: service_completed_successfully }

  # It holds nothing that the database cannot replace, so it saves nothing.
  redis:
    <<: *confined
    image: redis:7
    user: redis
    command: [redis-server, /etc/arena/redis/redis.conf, --save, "", --hz, "20"]
    networks: [storage, grading]
    volumes:
      - redis-secret:/etc/arena/redis:ro
    healthcheck:
      <<: *checked
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /etc/arena/redis/password) redis-cli ping | grep PONG"]
    depends_on:
      secrets: { condition: service_completed_successfully }

  proxy:
    <<: *confined
    image: caddy:2
    cap_add: [NET_BIND_SERVICE]
    environment:
      ARENA_DOMAIN: ${ARENA_DOMAIN:-localhost}
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [web, grading]
    tmpfs: [/config]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]

networks:
  web:
  storage:
    internal: true
  grading:
    internal: true

volumes:
  data:
  postgres:
  certificates:
  cache:
  postgres-secret:
  redis-secret:
  worker-secret:
