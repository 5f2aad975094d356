# From the project's root: docker build --file infra/Dockerfile --tag mishap:0.1.0 .
# What changes least comes first, so that a change to the source installs nothing again.
FROM node:24-bookworm-slim AS base
WORKDIR /app

FROM base AS source
COPY . .
# The services' user owns none of this, and the checkout's umask may be strict.
RUN chmod -R u=rwX,go=rX .

FROM source AS manifests
RUN find . -type f ! -name package.json ! -name 'pnpm-*.yaml' -delete && find . -type d -empty -delete

# A runner fetches installed agents with npm and pip. None is in the image: Claude Code may not be passed on.
FROM base AS packages
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates ffmpeg python3-pip tini \
  && install -d -o 1000 -g 1000 /var/cache/mishap-agents \
  && apt-get clean && rm -rf /var/lib/apt/lists/*
COPY --from=manifests /app .
RUN CI=true npx --yes pnpm@12.30.1 install --frozen-lockfile --ignore-scripts --prod \
  && rm -rf /root/.cache /root/.local /root/.npm /tmp/*

# The console and the renderer of reports. A container may not write to /app, so it could build neither.
FROM packages AS console
COPY --from=source /app/tsconfig*.json ./
COPY --from=source /app/infra/bootstrap infra/bootstrap
COPY --from=source /app/apps/cli/src/stack/ensure-console.ts apps/cli/src/stack/
COPY --from=source /app/apps/console apps/console
COPY --from=source /app/libs libs
RUN node --eval 'import("./apps/cli/src/stack/ensure-console.ts").then((it) => it.ensureConsole())'

FROM source AS app
COPY --from=console /app/apps/console/dist apps/console/dist

FROM packages AS runtime
ENV NODE_ENV=production MISHAP_CONSOLE_DIR=/app/apps/console/dist/web MISHAP_EVALUATORS=/opt/evaluators
# Not the launcher, which would try to install packages.
ENTRYPOINT ["tini", "--", "node", "apps/cli/src/main.ts"]

# Only for a vm-pool that runs sandbox desktops, as root in a privileged container.
FROM runtime AS sandbox
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    debian-archive-keyring gpg mmdebstrap mount perl procps python3-setuptools python3-wheel runc uidmap
ENV MISHAP_CACHE_DIR=/var/cache/mishap MISHAP_DATA_DIR=/var/lib/mishap
COPY --from=app /app .

FROM runtime AS service
USER 1000:1000
COPY --from=app /app .

# `service` with OSWorld's evaluators, which a container with a read-only root could not install.
# It comes after `service`, since Docker without BuildKit builds every stage before its target.
FROM runtime AS evaluators
RUN apt-get update \
  && apt-get install --yes --no-install-recommends python3-venv \
  && apt-get clean && rm -rf /var/lib/apt/lists/*
COPY --from=source /app/libs/osworld/src/scoring/evaluators /tmp/installer
RUN sh /tmp/installer/install.sh "$MISHAP_EVALUATORS" && chmod -R go+rX "$MISHAP_EVALUATORS" && rm -rf /tmp/*
USER 1000:1000
COPY --from=app /app .

# The default target.
FROM service
