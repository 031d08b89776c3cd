# Settings for examples/samples/machine-api.yaml. The path starts at the working directory: the repository's root.
machine-api:
  imagesFile: examples/config/images.json
  releaseVersion: 4.22.0
