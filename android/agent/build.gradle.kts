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

/** Copies files into a folder that Gradle packs as assets. */
abstract class CopyAssets : DefaultTask() {
    @get:InputFiles
    abstract val files: ConfigurableFileCollection

    @get:OutputDirectory
    abstract val output: DirectoryProperty

    @TaskAction
    fun copy() {
        val folder = output.get().asFile.resolve("thereabouts")
        folder.deleteRecursively()
        files.forEach { it.copyTo(folder.resolve(it.name)) }
    }
}

val repository: File = rootDir.parentFile
val features = providers.environmentVariable("THEREABOUTS_FEATURES").getOrElse("screens towns").split(' ', ',')
val hasTowns = "towns" in features
val hasScreens = hasTowns || "screens" in features

tasks.withType<CargoScript>().configureEach {
    workingDir = repository
    inputs.files(
        fileTree(repository) {
            include("Cargo.*", "uniffi.toml", "scripts/**")
            include("core/**", "maps/**", "mobile/**", "screens/**", "wording/**")
        }
    )
    // Declare these as inputs, or Gradle would skip the build after they change and keep the old servers.
    for (name in listOf("THEREABOUTS_RELAY", "THEREABOUTS_RELAY_TERMS", "THEREABOUTS_MAP_SERVER")) {
        inputs.property(name, providers.environmentVariable(name).orElse(""))
    }
}

val bindings = tasks.register<CargoScript>("generateBindings") {
    description = "Builds the Rust library for this computer and writes its Kotlin bindings."
    commandLine("scripts/bindings", "kotlin")
}

val phoneLibrary = tasks.register<CargoScript>("buildPhoneLibrary") {
    description = "Builds the Rust library for phones."
    commandLine("scripts/android-library")
    inputs.property("features", features)
}

// The maps are assets, since compiling them in would repeat them in each processor's library.
val maps = tasks.register<CopyAssets>("copyMaps") {
    description = "Copies the map of the world and the table of towns."
    if (hasScreens) files.from(repository.resolve("maps/world.pmtiles"))
    if (hasTowns) files.from(repository.resolve("maps/towns.bin"))
}

// An APK without the Rust library cannot start. scripts/check-android, which has no NDK, builds one to inspect it.
val inspectionOnly = providers.environmentVariable("THEREABOUTS_CHECK_ANDROID").isPresent

androidComponents.onVariants { variant ->
    variant.sources.java?.addGeneratedSourceDirectory(bindings, CargoScript::output)
    variant.sources.assets?.addGeneratedSourceDirectory(maps, CopyAssets::output)
    if (!inspectionOnly) variant.sources.jniLibs?.addGeneratedSourceDirectory(phoneLibrary, CargoScript::output)
}
