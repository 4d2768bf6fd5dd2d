package org.thereabouts.app.pages

import android.content.Context
import java.io.File
import java.io.InputStream
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.receiveAsFlow
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.coroutines.withContext
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.loadBuiltInMaps
import org.thereabouts.app.device.DeviceState
import org.thereabouts.core.AgentException
import org.thereabouts.screens.FilePurpose
import org.thereabouts.screens.Host
import org.thereabouts.screens.HostAction
import org.thereabouts.screens.PageRequest
import org.thereabouts.screens.PageResponse
import org.thereabouts.screens.Rescue
import org.thereabouts.screens.Screens
import org.thereabouts.screens.Trouble

/** The core's pages, or its explanation while the database will not open. They outlive any activity. */
class Pages(private val context: Context, private val thereabouts: Thereabouts) : Host {
    private val device = DeviceState(context)
    private val mapRanges = MapRanges(context)
    private val folder by lazy { context.noBackupFilesDir.resolve("pages") }
    private val incoming get() = folder.resolve("incoming")
    private val asked = Channel<HostAction>(Channel.UNLIMITED)
    private val opening = Mutex()
    private var screens: Screens? = null

    /** What the pages ask of the activity. Each comes once, and waits while none is visible. */
    val actions: Flow<HostAction> = asked.receiveAsFlow()

    internal val ownerPrompt = OwnerPrompt()

    override fun perform(action: HostAction) {
        asked.trySend(action)
    }

    suspend fun serve(request: PageRequest): PageResponse {
        // A page can answer a pasted request, or send a position.
        thereabouts.recordBattery()
        return withScreens(otherwise = { rescue(it, request) }) {
            // A permission, a switch or the language can change without the activity hearing of it.
            setDevice(device.read())
            serve(request, thereabouts.now())
        }
    }

    suspend fun pageForLink(link: String): String = withScreens(otherwise = { "/" }) { pageForLink(link) }

    suspend fun pageForScan(text: String): String = withScreens(otherwise = { "/" }) { pageForScan(text) }

    /** Gives the pages a copy of a picked file, and has the activity show what they make of it. */
    suspend fun takeIn(purpose: FilePurpose, name: String, content: InputStream) {
        val page = withScreens(otherwise = { "/" }) {
            val copy = File.createTempFile("picked", null, incoming.apply { mkdirs() })
            try {
                copy.outputStream().use(content::copyTo)
                filePicked(purpose, copy.path, name, thereabouts.now())
            } finally {
                copy.delete()
            }
        }
        perform(HostAction.Reopen(page))
    }

    /** Tells the pages that the file which they offered is now where the owner keeps it. */
    suspend fun fileSaved() = withScreens(otherwise = {}) { fileSaved(thereabouts.now()) }

    private fun rescue(trouble: Trouble, request: PageRequest) =
        Rescue(thereabouts.folder.path, trouble, this, device.read().locale).use { it.serve(request) }

    private suspend fun <T> withScreens(otherwise: (Trouble) -> T, block: Screens.() -> T) =
        withContext(Dispatchers.IO) {
            val screens = try {
                opening.withLock { screens ?: open().also { screens = it } }
            } catch (error: AgentException) {
                return@withContext otherwise(error.trouble)
            }
            screens.block()
        }

    private suspend fun open(): Screens {
        // Delete copies of imported files that a killed process left behind, since they are not encrypted.
        incoming.deleteRecursively()
        loadBuiltInMaps(context)
        return Screens(thereabouts.agent(), folder.path, device.read(), this).apply {
            setMapFetcher(mapRanges)
            setOwnerCheck(ownerPrompt)
        }
    }
}

private val AgentException.trouble
    get() = when (this) {
        is AgentException.WrongKey -> Trouble.LOST_KEY
        is AgentException.Damaged -> Trouble.DAMAGED
        is AgentException.TooNew -> Trouble.TOO_NEW
        else -> Trouble.PASSING
    }
