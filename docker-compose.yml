# `docker compose up`, then http://localhost:8765/. Settings go in .env: see docs/how-to/deployment.md.
# Only this machine can connect, until PUBLISH_ADDRESS=0.0.0.0 opens the ports to the network.
name: playout

x-service: &service
  build: { context: ., target: playout }
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # One for each connection. Docker may allow as few as 1,024.
  ulimits:
    nofile: { soft: 65536, hard: 65536 }
  logging: { driver: json-file, options: { max-size: 10m, max-file: "3" } }

x-health: &health
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

services:
  broker:
    <<: *service
    build: { context: ., target: broker }
    command: [sh, /deploy/mosquitto/start.sh]
    environment:
      BROKER_HOST: 0.0.0.0
      BROKER_PORT: "1883"
      BROKER_DATA: /broker
      BROKER_PASSWORD_FILE: /secrets/mqtt-password
      PLAYOUT_KEY: ${PLAYOUT_KEY:-}
    volumes:
      - broker:/broker
      - mqtt-password:/secrets
    ports: ["${PUBLISH_MQTT:-${PUBLISH_ADDRESS:-127.0.0.1}:1883}:1883"]
    healthcheck:
      <<: *health
      test: [CMD, sh, /deploy/mosquitto/health.sh]

  server:
    <<: *service
    command: [playout, serve]
    environment:
      PLAYOUT_HOST: 0.0.0.0
      PLAYOUT_PORT: "8765"
      PLAYOUT_DATA: /data
      PLAYOUT_MQTT: mqtt://server@broker:1883?password-file=/secrets/mqtt-password
      PLAYOUT_DATABASE: ${SITE_DATABASE:-}
      PLAYOUT_KEY: ${PLAYOUT_KEY:-}
      PLAYOUT_ORIGIN: ${PLAYOUT_ORIGIN:-}
      PLAYOUT_TRUSTED_PROXY: ${PLAYOUT_TRUSTED_PROXY:-} ${SITE_BALANCER:-}
      PLAYOUT_LIMIT: ${PLAYOUT_LIMIT:-}
    volumes:
      - data:/data
      - house:/data/house
      - mqtt-password:/secrets:ro
      - database-password:/login:ro
    ports: ["${SITE_SERVER_PORTS:-${PUBLISH_WEB:-${PUBLISH_ADDRESS:-127.0.0.1}:8765}}:8765"]
    # Started, not healthy: matches never wait for the broker.
    depends_on:
      broker: { condition: service_started }
    healthcheck:
      <<: *health
      test: [CMD, python, /deploy/health.py, serving, "8765"]

  # No container name and no port, so that there can be several.
  bots:
    <<: *service
    command: [playout, bot, house]
    deploy:
      replicas: ${BOT_REPLICAS:-1}
    environment:
      PLAYOUT_URL: http://server:8765/
      PLAYOUT_DATA: /bot
      PLAYOUT_SECRET_FILE: /secrets/secret
      PLAYOUT_CACHE: /cache
      PLAYOUT_THREADS: ${BOT_THREADS:-2}
      PLAYOUT_MEMORY: ${BOT_MEMORY:-1024}
    volumes:
      - bot-tokens:/bot
      - house:/secrets:ro
      - kernels:/cache
    depends_on:
      server: { condition: service_started }
    healthcheck:
      <<: *health
      test: [CMD, python, /deploy/health.py, connected, "8765"]

  # Only with COMPOSE_PROFILES=relay.
  relay:
    <<: *service
    profiles: [relay]
    command: [playout, relay]
    environment:
      PLAYOUT_HOST: 0.0.0.0
      PLAYOUT_PORT: "8766"
      PLAYOUT_MQTT: mqtt://broker:1883
      PLAYOUT_KEY: ${PLAYOUT_KEY:-}
      PLAYOUT_ORIGIN: ${PLAYOUT_ORIGIN:-}
      PLAYOUT_TRUSTED_PROXY: ${PLAYOUT_TRUSTED_PROXY:-}
      PLAYOUT_LIMIT: ${PLAYOUT_LIMIT:-}
    ports: ["${PUBLISH_RELAY:-${PUBLISH_ADDRESS:-127.0.0.1}:8766}:8766"]
    depends_on:
      broker: { condition: service_started }
    healthcheck:
      <<: *health
      test: [CMD, python, /deploy/health.py, serving, "8766"]

  # These two only with the settings of deploy/site.env. Then `--scale server=N` works.
  postgres:
    <<: *service
    profiles: [site]
    build: { context: ., target: postgres }
    command: [sh, /deploy/postgres/start.sh]
    environment:
      PGDATA: /database/data
      PGPORT: "5432"
      DATABASE_HOST: 0.0.0.0
      DATABASE_PASSWORD_FILE: /login/password
    volumes:
      - database:/database
      - database-password:/login
    expose: ["5432"]
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host=127.0.0.1, --username=playout, --dbname=postgres]

  balancer:
    <<: *service
    profiles: [site]
    build: { context: ., target: balancer }
    command: [sh, /deploy/balancer/start.sh]
    environment:
      BALANCER_HOST: 0.0.0.0
      BALANCER_PORT: "8080"
      BALANCER_RESOLVER: 127.0.0.11 # Docker's own, which knows every replica.
      BALANCER_SERVERS: server:8765
    networks:
      default: { ipv4_address: "${SITE_BALANCER:-10.87.65.254}" }
    ports: ["${PUBLISH_WEB:-${PUBLISH_ADDRESS:-127.0.0.1}:8765}:8080"]
    healthcheck:
      <<: *health
      test: [CMD, sh, /deploy/balancer/health.sh]

networks:
  default:
    # Fixed, so that a proxy on the host has one address to be trusted by: the first of these.
    ipam:
      config:
        - subnet: ${SUBNET:-10.87.65.0/24}
    # Where a port that is given without an address is published.
    driver_opts:
      com.docker.network.bridge.host_binding_ipv4: ${PUBLISH_ADDRESS:-127.0.0.1}

volumes:
  data:
  house:
  bot-tokens:
  kernels:
  broker:
  mqtt-password:
  database:
  database-password:
