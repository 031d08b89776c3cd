# The image that `purekube manifests` expects. From the root of the repository:
#   docker build -f examples/Dockerfile -t purekube .
ARG NODE_IMAGE=node:24-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json tsconfig.base.json ./
COPY packages packages
RUN npm ci --ignore-scripts && npx tsc -b packages/cli
# The second install leaves out the build tools and the test kit.
RUN npm ci --ignore-scripts --omit=dev -w packages/core -w packages/adapter -w packages/openstack -w packages/cli \
  && rm -r packages/testkit

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=build /app .
ENV NODE_ENV=production PATH=/app/node_modules/.bin:$PATH
# A number, so that the kubelet can verify runAsNonRoot.
USER 65532:65532
ENTRYPOINT ["purekube"]
