name: sheaf

services:
  sheaf:
    build: .
    init: true
    restart: unless-stopped
    env_file: .env
    # These win over .env.
    environment:
      HOST: 0.0.0.0
      PORT: ${PORT:-3000}
      DATA_DIR: /data
      DATABASE_URL: postgres://sheaf@postgres/sheaf
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, see docs/install.md}
    ports:
      - 127.0.0.1:${PORT:-3000}:${PORT:-3000}
    volumes:
      # Holds the generated encryption key, without which the database's secrets cannot be read.
      - data:/data
    # A request in flight may take 120 s.
    stop_grace_period: 150s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sheaf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, see docs/install.md}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, since the server that sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sheaf]
      interval: 5s
      start_period: 60s

volumes:
  data:
  postgres:
