# A large site, on PostgreSQL and Redis: see docs/large-sites.md. A club uses ../compose.yaml.
name: lamapost

x-lamapost: &lamapost
  image: lamapost
  pull_policy: never
  # Any other LAMAPOST_ setting in .env reaches every process.
  env_file: .env
  environment:
    LAMAPOST_SECRET_KEY: ${LAMAPOST_SECRET_KEY:?set it in .env}
    LAMAPOST_BASE_URL: https://${DOMAIN:?set it in .env}
    LAMAPOST_DATABASE_URL: postgresql://lamapost@postgres:5432/lamapost
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    LAMAPOST_BROKER_URL: redis://redis:6379/0
    LAMAPOST_PROXIES: "1"
    LAMAPOST_LOG_FORMAT: json
  # What `lamapost setup` saves, and the backups.
  volumes: ["data:/data"]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_started}
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 60s
  logging: &logging
    driver: local

services:
  migrate:
    <<: *lamapost
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [migrate]
    depends_on:
      postgres: {condition: service_healthy}
    restart: "no"
    healthcheck: {disable: true}

  web:
    <<: *lamapost
    command: [web, --host, 0.0.0.0, --port, "8000"]
    deploy: {replicas: 2}

  worker:
    <<: *lamapost
    command: [worker]
    deploy: {replicas: 2}
    healthcheck: {disable: true}

  beat:
    <<: *lamapost
    command: [beat]
    healthcheck: {disable: true}

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: lamapost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    command: [postgres, -c, max_connections=200]
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    healthcheck:
      # Over TCP, which the image keeps shut until it has made the database.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, lamapost]
      interval: 2s
      retries: 60
    restart: unless-stopped
    logging: *logging

  redis:
    image: redis:7
    # Nothing in Redis needs to last.
    command: [redis-server, --save, ""]
    restart: unless-stopped
    logging: *logging

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [web]
    restart: unless-stopped
    logging: *logging

volumes:
  data:
  postgres:
  certificates:
