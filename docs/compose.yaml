# Odoo 17 with this clone as an addon. Untested: its syntax was checked, but it has never been started.
name: ai-gate

services:
  db:
    image: postgres:15
    environment:
      POSTGRES_DB: postgres
      POSTGRES_USER: odoo
      POSTGRES_PASSWORD: ${DB_PASSWORD:?Set DB_PASSWORD}
    healthcheck:
      test: pg_isready --username odoo --dbname postgres
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data

  odoo: &odoo
    build:
      dockerfile_inline: |
        FROM odoo:17.0
        USER root
        RUN pip3 install --no-cache-dir "jsonschema>=4" pypdfium2 python-calamine python-docx
        USER odoo
    command: odoo --database odoo --no-database-list
    depends_on:
      db:
        condition: service_healthy
    environment:
      HOST: db
      USER: odoo
      PASSWORD: ${DB_PASSWORD:?Set DB_PASSWORD}
    # Here localhost is the container. A model server on this machine, such as Ollama, is host.docker.internal.
    extra_hosts:
      - host.docker.internal:host-gateway
    ports:
      - 127.0.0.1:8069:8069
    volumes:
      - files:/var/lib/odoo
      - ..:/mnt/extra-addons/ai_gate:ro

  # Optional: docker compose --profile workers up --scale worker=2
  worker:
    <<: *odoo
    profiles: [workers]
    command: odoo --addons-path=/mnt/extra-addons ai_gate_worker --database odoo
    ports: []
    stop_grace_period: 30s

volumes:
  database:
  files:
