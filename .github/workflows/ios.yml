# The iOS part of .ci/run, and what it cannot compile without Xcode: the XCFramework, and every file that imports one
# of Apple's frameworks.
name: iOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    container:
      image: rust:1-bookworm
      # Swift runs in a chroot, which needs mounts.
      options: --privileged
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: .ci/run ios

  build:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build the XCFramework
        run: scripts/xcframework
      - name: Make the Xcode project
        run: brew install xcodegen && xcodegen --spec ios/App/project.yml
      - name: Build the app for iPhones and for the simulator
        working-directory: ios/App
        run: |
          for platform in "iOS" "iOS Simulator"; do
            xcodebuild build -quiet -scheme ThereaboutsApp -configuration Release \
              -destination "generic/platform=$platform" CODE_SIGNING_ALLOWED=NO
          done
      - uses: actions/upload-artifact@v4
        with:
          name: swift-package
          path: |
            ios/Package.swift
            ios/Generated
            ios/Sources
            ios/Tests
