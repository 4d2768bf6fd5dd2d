import org.jetbrains.kotlin.gradle.dsl.JvmTarget

plugins {
    alias(libs.plugins.android.application)
    alias(libs.plugins.kotlin.android)
}

android {
    namespace = "org.thereabouts.app"
    compileSdk = 36

    defaultConfig {
        minSdk = 29
        targetSdk = 36
        versionCode = 1
        versionName = "0.1.0"
        testInstrumentationRunner = "androidx.test.runner.AndroidJUnitRunner"
        // JNA ships for more ABIs than the Rust library does.
        ndk.abiFilters += listOf("arm64-v8a", "armeabi-v7a", "x86_64")
    }
    buildTypes.named("release") {
        isMinifyEnabled = true
        isShrinkResources = true
        proguardFiles(getDefaultProguardFile("proguard-android-optimize.txt"), "proguard-rules.pro")
    }
    // The release for Google Play. It is a build type, since a product flavour would rename every other task.
    buildTypes.register("play") {
        initWith(buildTypes.getByName("release"))
        matchingFallbacks += "release"
    }
    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_17
        targetCompatibility = JavaVersion.VERSION_17
    }
    // F-Droid refuses this block, which only Google can read.
    dependenciesInfo.includeInApk = false
    testOptions.unitTests.isIncludeAndroidResources = true
    lint {
        checkDependencies = true
        warningsAsErrors = true
        textReport = true
        // These depend on the day and on the network, not on the code.
        disable += listOf("AndroidGradlePluginVersion", "GradleDependency", "NewerVersionAvailable", "OldTargetApi")
    }
}

kotlin.compilerOptions.jvmTarget = JvmTarget.JVM_17

dependencies {
    implementation(project(":agent"))
    implementation(libs.activity)
    implementation(libs.core)
    implementation(libs.lifecycle.runtime)
    implementation(libs.okhttp)
    implementation(libs.webkit)
    implementation(libs.zxing.core)
    implementation(libs.zxing.scanner)

    testImplementation(libs.jna)
    testImplementation(libs.junit)
    testImplementation(libs.robolectric)
    testImplementation(libs.test.core)
    testImplementation(libs.work.testing)

    androidTestImplementation(libs.test.core)
    androidTestImplementation(libs.test.runner)
}

// The Rust library keeps one table of callbacks per process, so each API level is tested in a JVM of its own.
tasks.register<Test>("testOldestApi") {
    description = "Runs the unit tests at API 29."
    group = "verification"
    val newest = tasks.getByName<Test>("testDebugUnitTest")
    testClassesDirs = newest.testClassesDirs
    classpath = newest.classpath
}

tasks.withType<Test>().configureEach {
    val hostBuild = rootDir.parentFile.resolve(System.getenv("CARGO_TARGET_DIR") ?: "target").resolve("debug")
    inputs.file(hostBuild.resolve(System.mapLibraryName("thereabouts_mobile")))
    inputs.file(rootDir.resolveSibling("docs/android.md"))
    systemProperty("java.library.path", hostBuild)
    systemProperty("jna.library.path", hostBuild)
    systemProperty("robolectric.enabledSdks", if (name == "testOldestApi") 29 else 36)
    maxHeapSize = "2g"
    jvmArgs("--enable-native-access=ALL-UNNAMED")
    // The JDK packages that Robolectric accesses by reflection.
    jvmArgs(
        listOf("java.io", "java.lang", "java.net", "java.util", "jdk.internal.access", "jdk.internal.ref")
            .map { "--add-opens=java.base/$it=ALL-UNNAMED" }
    )
    testLogging {
        // Only what went wrong is printed, so that it is still in sight at the end of a long log.
        events("skipped", "failed")
        setExceptionFormat("full")
    }
}
