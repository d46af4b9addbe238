# Destino behind Caddy, with its own Postgres. Not run: docs/server.md says what was tried.
# Put DOMAIN and POSTGRES_PASSWORD (letters and digits) in a file named .env beside this one.
services:
  destino:
    build: .
    init: true
    restart: unless-stopped
    environment:
      DESTINO_URL: https://${DOMAIN:?}
      DATABASE_URL: postgres://destino:${POSTGRES_PASSWORD:?}@postgres/destino
      FORWARDED_ALLOW_IPS: "*" # it publishes no port, so only the proxy reaches it
    volumes: [data:/data]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    # A failed statement may hold a session's key or a secret.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: destino
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=destino]
      interval: 2s
      retries: 30

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${DOMAIN:?}", --to, "destino:8000"]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

volumes:
  data:
  postgres:
  certificates:
