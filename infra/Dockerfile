# From the project's root: docker build --file infra/Dockerfile --tag mishap:0.1.0 .
FROM node:24-bookworm-slim AS base
WORKDIR /app

FROM base AS build
ENV CI=true
RUN npm install --global pnpm@12.30.1
COPY . .
RUN pnpm install --frozen-lockfile --prod
# The console and the renderer of reports. A container may not write to /app, so it could build neither.
RUN node --eval 'import("./apps/cli/src/stack/ensure-console.ts").then((it) => it.ensureConsole())'

FROM base AS runtime
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates ffmpeg tini \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
ENV NODE_ENV=production MISHAP_CONSOLE_DIR=/app/apps/console/dist/web
# Not the launcher, which would try to install packages.
ENTRYPOINT ["tini", "--", "node", "apps/cli/src/main.ts"]

# Only for a vm-pool that runs sandbox desktops, as root in a privileged container.
FROM runtime AS sandbox
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    debian-archive-keyring gpg mmdebstrap mount perl procps python3-pip python3-setuptools python3-wheel runc uidmap
ENV MISHAP_CACHE_DIR=/var/cache/mishap MISHAP_DATA_DIR=/var/lib/mishap

FROM runtime AS service
USER 1000:1000
