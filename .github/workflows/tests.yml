# Runs the linters and the tests. `.ci/run` does the same on Debian, with Firefox and WebKit too.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest # It comes with Chrome.
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.14", "3.15"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: python3 build.py lint
      - run: python3 build.py test
      - run: python3 build.py test -n 3 -m 'slow and not device'
      - run: python3 build.py test -n 0 -m device
