# The image that `purekube manifests` expects. From the root of the repository:
#   docker build -f examples/Dockerfile -t purekube .
FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json tsconfig.base.json ./
COPY packages packages
RUN npm ci --ignore-scripts && npx tsc -b packages/cli
# The second install drops the build tools, and links the command that now exists.
RUN npm ci --ignore-scripts --omit=dev

FROM node:24-slim
WORKDIR /app
COPY --from=build /app .
ENV NODE_ENV=production PATH=/app/node_modules/.bin:$PATH
# A number, so that the kubelet can verify runAsNonRoot.
USER 65532:65532
ENTRYPOINT ["purekube"]
