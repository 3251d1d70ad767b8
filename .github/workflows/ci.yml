name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Every check (${{ matrix.os }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # One check installs from this clone.
      - run: .ci/run

  readme:
    name: The README's test command (${{ matrix.os }}, Python ${{ matrix.python }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: "3.11" }
          - { os: windows-latest, python: "3.14" }
          - { os: macos-latest, python: "3.14" }
          - { os: macos-15-intel, python: "3.13" }
    env:
      CI: "" # These runners have no X server and perhaps no GL, so tests that need them must skip, not fail.
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - id: readme
        shell: bash
        run: echo "command=$(.ci/readme-command pytest)" >>"$GITHUB_OUTPUT"
      - if: runner.os == 'Windows'
        shell: powershell # This is Windows PowerShell 5, not pwsh.
        env:
          COMMAND: ${{ steps.readme.outputs.command }}
        run: Invoke-Expression $env:COMMAND
      - if: runner.os != 'Windows'
        env:
          COMMAND: ${{ steps.readme.outputs.command }}
        run: zsh -c "${COMMAND:?}"
