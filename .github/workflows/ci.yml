name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  make:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        target: [test, lint, sanitize-cpp, sanitize-command, sanitize-threads, test-packaging]
    steps:
      - name: Install git and make
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make python3
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      # ccache's objects and clang-tidy's passes.
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/truemap
          key: ${{ matrix.target }}@${{ github.sha }}
          restore-keys: ${{ matrix.target }}@
      - run: make setup
      - run: make ${{ matrix.target }}
      - if: matrix.target == 'test-packaging'
        uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/
