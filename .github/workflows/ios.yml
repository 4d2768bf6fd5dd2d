# The iOS part of .ci/run, and what it cannot compile without Xcode: the XCFramework, and every file that imports one
# of Apple's frameworks. It then takes the app through its first run on a simulator. release.yml calls it too.
name: iOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  workflow_call:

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
      - uses: ./.github/actions/cache
      - run: .ci/run ios

  build:
    runs-on: macos-26
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
      - uses: ./.github/actions/cache
      - name: Build the XCFramework
        run: scripts/xcframework
      - name: Gather the Swift package
        run: |
          mkdir -p built/Thereabouts
          cp -R ios/{Package.swift,Generated,Sources,Tests} LICENSE-* screens/assets/third-party.txt built/Thereabouts
      - uses: actions/upload-artifact@v4
        with:
          name: swift-package
          path: built
          if-no-files-found: error

      - name: Make the Xcode project
        run: |
          brew install xcodegen
          xcodegen --spec ios/App/project.yml
      - name: Build the app for iPhones
        run: |
          xcodebuild build -quiet -project ios/App/Thereabouts.xcodeproj -scheme ThereaboutsApp \
            -configuration Release -destination generic/platform=iOS CODE_SIGNING_ALLOWED=NO
      - name: Go through the first run on a simulator
        run: scripts/release/ios-first-run evidence/first-run.xcresult
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: ios-first-run
          path: evidence
          if-no-files-found: ignore
