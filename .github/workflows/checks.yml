# The parts of .ci/run that concern no phone. They run on Debian, whose packages the script installs.
name: Checks

on:
  push:
    branches: [main]
  pull_request:
  # An advisory can appear without any commit.
  schedule:
    - cron: "17 5 * * 1"
  workflow_call:
    inputs:
      arm:
        description: Also run the core's tests on emulated ARM processors.
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        part: [rust, browser, advisories]
    runs-on: ubuntu-24.04
    container:
      image: rust:1-bookworm
      # Chromium needs more shared memory than a container's default.
      options: --shm-size=1g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - uses: ./.github/actions/cache
        with:
          key: ${{ matrix.part }}
      - run: .ci/run ${{ matrix.part }}

  # Emulation is too slow for every commit, so this runs once a week and before a release.
  arm:
    if: github.event_name == 'schedule' || inputs.arm
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - uses: ./.github/actions/cache
      - run: .ci/run arm
