# HAProxy, two nodes, Redis, PostgreSQL, Prometheus and Grafana. docs/deploying.md says what to put into .env.
name: cardhall

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-node: &node
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: node.env
  environment:
    CARDHALL_STORE: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis
    CARDHALL_ARCHIVE: ${CARDHALL_ARCHIVE:-postgresql://cardhall@postgres/cardhall}
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env, and see docs/deploying.md if this is an upgrade}
    CARDHALL_HOST_KEY: ${CARDHALL_HOST_KEY:?set it in deploy/.env}
    # The nodes publish no port, so only this project's containers reach them.
    CARDHALL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    redis:
      condition: service_healthy
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 20s

services:
  node1: *node
  node2: *node

  haproxy:
    <<: *service
    image: haproxy:3.2-alpine
    environment:
      LISTEN_ON: 0.0.0.0
      GRPC_PORT: 50051
      HTTP_PORT: 8080
      NAME_SERVER: 127.0.0.11:53
      NODE1_HOST: node1
      NODE1_GRPC_PORT: 50051
      NODE1_HTTP_PORT: 8080
      NODE2_HOST: node2
      NODE2_GRPC_PORT: 50051
      NODE2_HTTP_PORT: 8080
    ports:
      - ${PUBLISH_ON:-127.0.0.1}:${GRPC_PORT:-50051}:50051
      - ${PUBLISH_ON:-127.0.0.1}:${HTTP_PORT:-8080}:8080
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on: [node1, node2]

  redis:
    <<: *service
    image: redis:7.2-alpine
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD:?set it in deploy/.env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in deploy/.env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 5m
    volumes:
      - ./redis.conf:/etc/redis.conf:ro
      - redis:/data

  # The nodes do not depend on it: they play on while it is away.
  postgres:
    <<: *service
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: cardhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env, and see docs/deploying.md if this is an upgrade}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, cardhall]
      interval: 5s
    shm_size: 256m
    volumes:
      - postgres:/var/lib/postgresql/data

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:${PROMETHEUS_PORT:-9090}:9090
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    <<: *service
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in deploy/.env}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports:
      - 127.0.0.1:${GRAFANA_PORT:-3000}:3000
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/cardhall.yml:ro
      - ./grafana/provider.yml:/etc/grafana/provisioning/dashboards/cardhall.yml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/cardhall.json:ro
      - grafana:/var/lib/grafana

volumes:
  redis:
  postgres:
  prometheus:
  grafana:
