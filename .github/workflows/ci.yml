name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          # The last is the default. The first is Colab's, for the handouts' test.
          python-version: |
            3.13
            3.11
          cache: pip
          cache-dependency-path: requirements*.txt
      - run: bash .ci/run
