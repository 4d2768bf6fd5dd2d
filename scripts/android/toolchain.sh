# shellcheck shell=bash
# Sourced by scripts/check-android: installs its tools outside the checkout, once, and points the environment at them.
# It expects Debian, micromamba and a JDK 25.

source scripts/tools.sh

framework=16-robolectric-13921718

install_jvm_tools() {
    conda_packages "$1" --no-deps gradle=9.3.1 ktlint=1.8.0
}

# What the Android plugin needs of an SDK, made from Debian's build tools and Robolectric's build of the framework.
install_stand_in_sdk() {
    debian_packages android-sdk-build-tools dexdump maven openjdk-17-jdk-headless
    local tools=$1/build-tools/35.0.0 platform=$1/platforms/android-36
    mkdir -p "$tools" "$platform"

    ln -s /usr/lib/android-sdk/build-tools/debian/{aapt,aapt2,aidl,dexdump,llvm-rs-cc,split-select,zipalign} "$tools"
    echo Pkg.Revision=35.0.0 >"$tools/source.properties"
    "$JAVA_HOME/bin/jar" --create --file "$tools/core-lambda-stubs.jar" -C "$tools" source.properties

    (cd "$1" && mvn --batch-mode --quiet dependency:get -Dtransitive=false "-Dartifact=org.robolectric:android-all:$framework")
    local jar=$HOME/.m2/repository/org/robolectric/android-all/$framework/android-all-$framework.jar
    "$JAVA_HOME/bin/java" scripts/android/StubJar.java "$jar" /usr/lib/jvm/java-17-openjdk-"$(dpkg --print-architecture)" "$platform/android.jar"
    unzip -q "$jar" build.prop -d "$platform"
    printf '%s\n' Pkg.Revision=1 AndroidVersion.ApiLevel=36 Platform.Version=16 >"$platform/source.properties"
}

JAVA_HOME=${JDK_25_HOME:-$(compgen -G '/usr/lib/jvm/*-25-*' | head -n 1 || true)}
if [[ ! -x $JAVA_HOME/bin/javac ]]; then
    echo "No JDK 25 was found under /usr/lib/jvm. Install one, or set JDK_25_HOME." >&2
    exit 1
fi
export JAVA_HOME

debian_packages libssl-dev unzip chromium chromium-driver
once jvm-tools install_jvm_tools
if [[ ! -d ${ANDROID_HOME:-}/platforms/android-36 ]]; then
    once sdk-36 install_stand_in_sdk
    export ANDROID_HOME=$cache/sdk-36
    unset ANDROID_SDK_ROOT
fi
