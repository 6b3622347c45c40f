name: Release

# Started by hand, it builds and tests everything, and releases nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sources:
    name: The sdist and the R package
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 40
    steps:
      - name: Install git and make
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make python3
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v6
      - run: make sdist r-package
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: ls "dist/truemap-${GITHUB_REF_NAME#v}.tar.gz" "dist/truemap_${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v6
        with:
          name: sources
          path: dist/*.tar.gz
          if-no-files-found: error

  # From the sdist, which shows that it is whole. pyproject.toml has cibuildwheel's settings.
  wheels:
    name: Wheels on ${{ matrix.runner }}
    needs: sources
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: sources
      # With the C library that Python itself uses.
      - if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          install: mingw-w64-ucrt-x86_64-gcc
      - if: runner.os == 'Windows'
        run: Add-Content $env:GITHUB_PATH "${{ steps.msys2.outputs.msys2-location }}\ucrt64\bin"
        shell: pwsh
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel~=4.3"
      # On Windows, Git's bash would put its own DLLs before those of MSYS2's compiler.
      - run: python -m cibuildwheel --output-dir wheels (Get-Item truemap-*.tar.gz).Name
        shell: pwsh
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.runner }}
          path: wheels/*.whl
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: [sources, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum truemap* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes truemap* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
