import org.jetbrains.kotlin.gradle.dsl.JvmTarget

plugins {
    alias(libs.plugins.android.library)
    alias(libs.plugins.kotlin.android)
}

android {
    namespace = "org.thereabouts.android"
    compileSdk = 36
    resourcePrefix = "thereabouts_"

    defaultConfig {
        minSdk = 29
        consumerProguardFiles("consumer-rules.pro")
    }
    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_17
        targetCompatibility = JavaVersion.VERSION_17
    }
}

kotlin.compilerOptions.jvmTarget = JvmTarget.JVM_17

dependencies {
    api(libs.coroutines)
    implementation(libs.work)
    implementation(libs.core)
    implementation(libs.okhttp)
    implementation(variantOf(libs.jna) { artifactType("aar") })
}

/** Runs one of the repository's scripts, which fills the folder that it is given last. */
abstract class CargoScript : Exec() {
    @get:OutputDirectory
    abstract val output: DirectoryProperty

    override fun exec() {
        output.get().asFile.deleteRecursively()
        args(output.get().asFile)
        super.exec()
    }
}

val repository: File = rootDir.parentFile

tasks.withType<CargoScript>().configureEach {
    workingDir = repository
    inputs.files(
        fileTree(repository) {
            include("Cargo.*", "uniffi.toml", "scripts/**")
            include("core/**", "maps/**", "mobile/**", "screens/**", "wording/**")
        }
    )
}

val bindings = tasks.register<CargoScript>("generateBindings") {
    description = "Builds the Rust library for this computer and writes its Kotlin bindings."
    commandLine("scripts/bindings", "kotlin")
}

val phoneLibrary = tasks.register<CargoScript>("buildPhoneLibrary") {
    description = "Builds the Rust library for phones."
    commandLine("scripts/android-library")
    inputs.property("features", providers.environmentVariable("THEREABOUTS_FEATURES")).optional(true)
}

// An APK without the Rust library cannot start. scripts/check-android, which has no NDK, builds one to inspect it.
val inspectionOnly = providers.environmentVariable("THEREABOUTS_CHECK_ANDROID").isPresent

androidComponents.onVariants { variant ->
    variant.sources.java?.addGeneratedSourceDirectory(bindings, CargoScript::output)
    if (!inspectionOnly) variant.sources.jniLibs?.addGeneratedSourceDirectory(phoneLibrary, CargoScript::output)
}
