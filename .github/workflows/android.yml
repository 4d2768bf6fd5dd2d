# The Android part of .ci/run, and what it cannot do without Google's SDK: build for phones, and run on an emulator.
# release.yml calls it, and signs what it has built.
name: Android

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - uses: ./.github/actions/cache
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - run: JDK_25_HOME="$JAVA_HOME" .ci/run android

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
        with:
          targets: aarch64-linux-android,armv7-linux-androideabi,x86_64-linux-android
      - uses: ./.github/actions/cache
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - uses: gradle/actions/setup-gradle@v4
        with:
          # A release must hold nothing that an earlier run has left behind.
          cache-disabled: ${{ github.ref_type == 'tag' }}

      - name: Install the NDK and cargo-ndk
        run: |
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" --install "ndk;$NDK_VERSION" >/dev/null
          for variable in ANDROID_NDK ANDROID_NDK_HOME ANDROID_NDK_ROOT; do
            echo "$variable=$ANDROID_HOME/ndk/$NDK_VERSION" >>"$GITHUB_ENV"
          done
          cargo install --locked cargo-ndk --version "$CARGO_NDK_VERSION"

      - name: Build the APKs, the Play bundle and the AAR, and run Lint against the real SDK
        working-directory: android
        run: ./gradlew :agent:assembleRelease :app:assembleRelease :app:bundlePlay :app:assembleDebug :app:lintRelease

      - name: Gather the files
        run: |
          mkdir built
          cp android/agent/build/outputs/aar/agent-release.aar built
          cp android/app/build/outputs/apk/debug/app-debug.apk built
          cp android/app/build/outputs/apk/release/app-release-unsigned.apk built
          cp android/app/build/outputs/bundle/play/app-play.aab built
          cp android/app/build/outputs/mapping/release/mapping.txt built
      - name: Check the native libraries
        run: scripts/release/check-libraries built/agent-release.aar built/app-release-unsigned.apk built/app-play.aab
      - uses: actions/upload-artifact@v4
        with:
          name: android
          path: built
          if-no-files-found: error

      - name: Run the instrumented test
        uses: ./.github/actions/emulator
        with:
          command: android/gradlew --project-dir android :app:connectedDebugAndroidTest
