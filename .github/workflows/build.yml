name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A bundle runs on no older system than the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/constraints.txt

      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y --no-install-recommends binutils libegl1 libgl1 libfontconfig1 \
            libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 \
            libxcb-keysyms1 libxcb-shape0
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Check
        if: runner.os == 'Linux'
        run: python packaging/tasks.py check
      - name: Test
        run: python packaging/tasks.py test -q
      - name: Bundle
        run: python packaging/tasks.py bundle

      # An artifact keeps neither symbolic links nor the right to run a file, and an archive does.
      - name: Pack the Linux folder
        if: runner.os == 'Linux'
        run: tar -czf dist/necrodesk-linux.tgz -C dist necrodesk
      - name: Pack the macOS app
        if: runner.os == 'macOS'
        run: ditto -c -k --keepParent dist/Necrodesk.app dist/necrodesk-macos.zip
      - uses: actions/upload-artifact@v4
        with:
          name: necrodesk-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/necrodesk-linux.tgz
            dist/necrodesk-macos.zip
            dist/necrodesk-*-setup.exe
