# Laid over compose.yaml: three Redis servers and three Sentinels, of which any one may be lost.
# They have fixed addresses, since a stopped container's name is unknown, and that confuses a Sentinel.

x-redis: &redis
  image: redis:7.2-alpine
  user: redis
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local
  entrypoint: [sh, /etc/replicated/start.sh]
  environment:
    SERVERS: 172.29.87.11:6379 172.29.87.12:6379 172.29.87.13:6379
    REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in deploy/.env}
  configs:
    - {source: start, target: /etc/replicated/start.sh}
    - {source: redis, target: /etc/redis.conf}

x-node: &node
  environment:
    CARDHALL_STORE: redis+sentinel://:${REDIS_PASSWORD}@172.29.87.21,172.29.87.22,172.29.87.23/cardhall?sentinel_password=${REDIS_PASSWORD}
    CARDHALL_WAIT_FOR_REPLICAS: 1

services:
  node1: *node
  node2: *node

  redis:
    <<: *redis
    command: [server, 172.29.87.11:6379]
    networks: {default: {ipv4_address: 172.29.87.11}}
    healthcheck:
      test: [CMD-SHELL, redis-cli -h 172.29.87.11 ping | grep -q PONG]
    volumes: !override [redis:/data]
  redis2:
    <<: *redis
    command: [server, 172.29.87.12:6379]
    networks: {default: {ipv4_address: 172.29.87.12}}
    volumes: [redis2:/data]
  redis3:
    <<: *redis
    command: [server, 172.29.87.13:6379]
    networks: {default: {ipv4_address: 172.29.87.13}}
    volumes: [redis3:/data]

  sentinel1:
    <<: *redis
    command: [sentinel, 172.29.87.21:26379]
    networks: {default: {ipv4_address: 172.29.87.21}}
    volumes: [sentinel1:/data]
  sentinel2:
    <<: *redis
    command: [sentinel, 172.29.87.22:26379]
    networks: {default: {ipv4_address: 172.29.87.22}}
    volumes: [sentinel2:/data]
  sentinel3:
    <<: *redis
    command: [sentinel, 172.29.87.23:26379]
    networks: {default: {ipv4_address: 172.29.87.23}}
    volumes: [sentinel3:/data]

configs:
  start: {file: ./replicated/start.sh}
  redis: {file: ./redis.conf}

networks:
  default:
    ipam:
      config: [{subnet: 172.29.87.0/24, ip_range: 172.29.87.128/25}]

volumes:
  redis2:
  redis3:
  sentinel1:
  sentinel2:
  sentinel3:
