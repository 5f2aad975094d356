# Set MISHAP_TOKEN and your model keys in .env, then: docker compose up --build
# docs/operations.md has the rest.
name: mishap

x-environment: &environment
  NATS_URL: nats://nats:4222
  MISHAP_HOST: 0.0.0.0
  MISHAP_HEALTH_PORT: "8000"
  MISHAP_GRACE_SECONDS: "50"
  MISHAP_S3_ENDPOINT: http://s3:8333
  MISHAP_S3_BUCKET: mishap
  MISHAP_S3_ACCESS_KEY_ID: mishap
  MISHAP_S3_SECRET_ACCESS_KEY: &store-password ${MISHAP_STORE_PASSWORD:-mishap-on-one-machine}
  MISHAP_ALLOWED_HOSTS:
  MISHAP_LOG_LEVEL:
  MISHAP_OFFLINE:
  MISHAP_OUTAGE_SECONDS:
  OTEL_EXPORTER_OTLP_ENDPOINT:

x-model-keys: &model-keys
  ANTHROPIC_API_KEY:
  ANTHROPIC_BASE_URL:
  AWS_ACCESS_KEY_ID:
  AWS_BEARER_TOKEN_BEDROCK:
  AWS_REGION:
  AWS_SECRET_ACCESS_KEY:
  AWS_SESSION_TOKEN:
  AZURE_API_KEY:
  AZURE_API_VERSION:
  AZURE_ENDPOINT:
  GENAI_API_KEY:
  GENAI_BASE_URL:
  HTTP_PROXY:
  HTTPS_PROXY:
  NO_PROXY:
  OPENAI_API_KEY:
  OPENAI_API_KEY_CUA:
  OPENAI_BASE_URL:
  OPENAI_ORG_ID:
  OPENAI_PROJECT_ID:
  VLLM_API_KEY:
  VLLM_BASE_URL:
  # The endpoints vllm@agent and vllm@judge. For one of another name, add its two variables here.
  VLLM_AGENT_API_KEY:
  VLLM_AGENT_BASE_URL:
  VLLM_JUDGE_API_KEY:
  VLLM_JUDGE_BASE_URL:

x-ready: &ready
  test:
    - CMD
    - node
    - --eval
    - 'fetch("http://127.0.0.1:8000/readyz").then((reply) => process.exit(reply.ok ? 0 : 1))'
  interval: 10s
  start_period: 1m

x-service: &service
  build: { context: ., dockerfile: infra/Dockerfile, target: service }
  restart: unless-stopped
  stop_grace_period: 1m
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  healthcheck: *ready
  environment:
    <<: [*environment, *model-keys]
  depends_on:
    nats: { condition: service_healthy }
    postgres: { condition: service_healthy }
    s3: { condition: service_healthy }

services:
  coordinator:
    <<: *service
    command: [serve, coordinator]
    ports: ["127.0.0.1:${MISHAP_PORT:-8080}:8000"]
    environment:
      <<: *environment
      MISHAP_PORT: "8000"
      MISHAP_TOKEN: ${MISHAP_TOKEN:?put a long random MISHAP_TOKEN in .env}
      MISHAP_MODEL_CONCURRENCY:
      DATABASE_URL: postgres://mishap:${MISHAP_STORE_PASSWORD:-mishap-on-one-machine}@postgres:5432/mishap

  vm-pool:
    <<: *service
    build: { context: ., dockerfile: infra/Dockerfile, target: sandbox }
    command: [serve, vm-pool]
    # Desktops are containers of their own, which takes namespaces, mounts and an unmasked /proc.
    privileged: true
    read_only: false
    tmpfs: []
    cap_drop: []
    security_opt: []
    # Volumes, since an overlay cannot be written on the container's own overlay.
    volumes: ["desktop-images:/var/cache/mishap", "desktops:/var/lib/mishap"]
    # The first start builds the desktop image.
    healthcheck: { <<: *ready, start_period: 45m }
    environment:
      <<: *environment
      MISHAP_DESKTOP: sandbox
      MISHAP_DESKTOP_BIND: 0.0.0.0
      MISHAP_DEBIAN_MIRROR:
      MISHAP_MAX_DESKTOPS:
      MISHAP_SANDBOX_IMAGE:

  agent-runner:
    <<: *service
    # MISHAP_RUNNER_TARGET=evaluators adds OSWorld's evaluators: see docs/scoring.md.
    build: { context: ., dockerfile: infra/Dockerfile, target: "${MISHAP_RUNNER_TARGET:-service}" }
    command: [serve, agent-runner]
    stop_grace_period: 31m
    volumes: ["installed-agents:/var/cache/mishap-agents"]
    environment:
      <<: [*environment, *model-keys]
      MISHAP_GRACE_SECONDS: "1800"
      MISHAP_AGENT_TIMEOUT_SECONDS:
      MISHAP_REST_SECONDS:
      MISHAP_COMMAND_SECONDS:
      MISHAP_AGENT_TOKENS:
      MISHAP_RUNNER_SLOTS:
      MISHAP_AGENTS_DIR: /var/cache/mishap-agents
      NPM_CONFIG_REGISTRY:
      PIP_INDEX_URL:
    # Runners then also stop first, while what their episodes need is still there.
    depends_on:
      coordinator: { condition: service_healthy }
      vm-pool: { condition: service_started }

  judge: { <<: *service, command: [serve, judge] }
  perturber: { <<: *service, command: [serve, perturber] }
  rubric-checker: { <<: *service, command: [serve, rubric-checker] }
  analyzer: { <<: *service, command: [serve, analyzer] }

  nats:
    image: nats:2.11-alpine
    command: [--jetstream, --http_port, "8222"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 5s

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment: { POSTGRES_USER: mishap, POSTGRES_PASSWORD: *store-password }
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mishap]
      interval: 5s
      start_period: 1m

  # Not a shared folder, where root in vm-pool would make folders that the others cannot write.
  s3:
    image: chrislusf/seaweedfs:4.18
    entrypoint: [sh, -c]
    # The master runs apart: in 4.18, a server with one of its own can start with a core spinning for good.
    command:
      - >-
        (weed master -mdir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -telemetry=false -volumeSizeLimitMB=1024; kill 1) &
        exec weed server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master=false -master.peers=127.0.0.1:9333.19333
        -volume.max=0 -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
    restart: unless-stopped
    environment:
      AWS_ACCESS_KEY_ID: mishap
      AWS_SECRET_ACCESS_KEY: *store-password
      # By default the store's own log takes seven volumes at once, which on a small disk leaves the bucket none.
      WEED_MASTER_VOLUME_GROWTH_COPY_1: "2"
    volumes: ["blobs:/data"]
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 1m

  jaeger:
    image: jaegertracing/jaeger:2.10.0
    profiles: [tracing]
    ports: ["127.0.0.1:16686:16686"]

volumes:
  blobs:
  database:
  desktop-images:
  desktops:
  installed-agents:
