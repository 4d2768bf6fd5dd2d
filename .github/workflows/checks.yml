# The parts of .ci/run that concern no phone. They run on Debian, whose packages the script installs.
name: Checks

on:
  push:
    branches: [main]
  pull_request:
  # An advisory can appear without any commit.
  schedule:
    - cron: "17 5 * * 1"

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
      - run: .ci/run ${{ matrix.part }}
