# Two workers on Postgres and Redis. Put the two passwords and the platforms' settings in .env: see docs/operations.md.
# No port is published: with Socket Mode and Feishu's long connection, the workers only dial out.
services:
  worker:
    build: .
    deploy:
      replicas: 2
    env_file: .env
    environment:
      THREADCOUNT_DATABASE_URL: postgresql://threadcount:${POSTGRES_PASSWORD:?set it in .env}@postgres/threadcount
      THREADCOUNT_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis
      THREADCOUNT_HOME: /data
    networks: [default, store]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 45s
    restart: unless-stopped

  postgres:
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_USER: threadcount
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql"]
    networks: [store]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=threadcount]
      interval: 5s
      retries: 12
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    networks: [store]
    restart: unless-stopped

networks:
  store:
    internal: true

volumes:
  postgres:
