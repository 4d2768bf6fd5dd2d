package org.thereabouts.android

import android.content.Context
import org.thereabouts.screens.loadBuiltInMaps

private const val FOLDER = "thereabouts"

/** Hands the library's map of the world and its towns to the pages. Call it off the main thread, before `Screens`. */
fun loadBuiltInMaps(context: Context) {
    val packed = context.assets.list(FOLDER).orEmpty()

    // A build can leave the towns out.
    fun read(name: String) =
        if (name in packed) context.assets.open("$FOLDER/$name").use { it.readBytes() } else ByteArray(0)

    loadBuiltInMaps(read("world.pmtiles"), read("towns.bin"))
}
