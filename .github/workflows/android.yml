# The Android part of .ci/run, and what it cannot do without Google's SDK: build for phones, and run on an emulator.
name: Android

on:
  push:
    branches: [main]
  pull_request:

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
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - run: JDK_25_HOME="$JAVA_HOME" .ci/run android

  android:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - uses: gradle/actions/setup-gradle@v4

      - name: Install Rust's tools for Android
        run: |
          rustup update stable
          rustup target add aarch64-linux-android x86_64-linux-android
          cargo install --locked cargo-ndk

      - name: Build the APK and the AAR, and run Lint against the real SDK
        working-directory: android
        run: ./gradlew :agent:assembleRelease :app:assembleRelease :app:assembleDebug :app:lintRelease

      - name: Check that every library in the APK is aligned for 16 KB pages
        run: |
          unzip -q android/app/build/outputs/apk/release/app-release-unsigned.apk 'lib/*' -d "$RUNNER_TEMP"
          ls -l "$RUNNER_TEMP"/lib/{arm64-v8a,x86_64}/libthereabouts_mobile.so
          for alignment in $(readelf --wide --segments "$RUNNER_TEMP"/lib/*/*.so | awk '$1 == "LOAD" { print $NF }'); do
            test $((alignment)) -ge 16384
          done

      - uses: actions/upload-artifact@v4
        with:
          name: android
          if-no-files-found: error
          path: |
            android/agent/build/outputs/aar/agent-release.aar
            android/app/build/outputs/apk/*/*.apk

      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - name: Run the instrumented test
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 36
          target: google_apis
          arch: x86_64
          working-directory: android
          script: ./gradlew :app:connectedDebugAndroidTest
