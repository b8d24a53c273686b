# A club's whole site: lamapost on SQLite, behind Caddy. docs/deploy.md is its guide.
# deploy/compose.yaml is for large sites. The names differ, so neither touches the other's data.
name: lamapost-club

services:
  lamapost:
    build: {context: ., dockerfile: deploy/Dockerfile}
    env_file: .env
    environment:
      LAMAPOST_BASE_URL: https://${DOMAIN:?set it in .env}
      LAMAPOST_PROXIES: "1"
    volumes: ["data:/data"]
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 60s
    logging: {driver: local}

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
      WEB: lamapost
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    restart: unless-stopped
    logging: {driver: local}

volumes:
  data:
  certificates:
