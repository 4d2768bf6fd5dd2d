package org.thereabouts.android

import android.content.Context
import android.content.Intent
import android.util.Log
import java.io.File
import java.time.Instant
import java.time.ZoneId
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.SupervisorJob
import kotlinx.coroutines.cancelAndJoin
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.job
import kotlinx.coroutines.launch
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.coroutines.withContext
import org.thereabouts.android.keys.DatabaseKey
import org.thereabouts.android.keys.KeystoreKeys
import org.thereabouts.android.keys.WrappingKeys
import org.thereabouts.android.logging.LoggingControl
import org.thereabouts.android.notices.Notifier
import org.thereabouts.android.notices.keepChannelsNamed
import org.thereabouts.android.relay.Inbox
import org.thereabouts.android.relay.LoopDriver
import org.thereabouts.android.sensors.BatteryLevel
import org.thereabouts.android.work.Schedule
import org.thereabouts.core.Agent
import org.thereabouts.core.AgentException
import org.thereabouts.core.Change
import org.thereabouts.core.Event
import org.thereabouts.core.LoopEvent
import org.thereabouts.core.NoticeKind
import org.thereabouts.core.Now
import org.thereabouts.core.holdPause

internal const val TAG = "Thereabouts"

/**
 * The process's one [Agent], and the work around it that only a phone can do.
 *
 * The app's `Application` holds one and implements [Owner]. Making one costs nothing: the database is opened by the
 * first call that needs it.
 *
 * @param dispatcher where the agent is called, since its methods block.
 * @param screenFor the activity that a notification opens: the one for a kind of notice, or the first screen for null.
 */
class Thereabouts(
    context: Context,
    private val keys: WrappingKeys = KeystoreKeys,
    private val clock: () -> Instant = Instant::now,
    internal val dispatcher: CoroutineDispatcher = Dispatchers.IO,
    internal val screenFor: suspend (NoticeKind?) -> Intent
) {
    /** How the library's services find the app's [Thereabouts]. */
    interface Owner {
        val thereabouts: Thereabouts
    }

    internal val context: Context = context.applicationContext

    /** For work that outlives a screen. It runs on the main thread, and [call] takes whatever blocks off it. */
    val scope = CoroutineScope(SupervisorJob() + Dispatchers.Main)

    /** Starts location logging. */
    val logging = LoggingControl(this)

    /** Reads the relay. */
    val inbox = Inbox(this)

    /** Where the database is, out of reach of the system's backups. */
    val folder: File get() = context.noBackupFilesDir.resolve("thereabouts")

    private val events = Events()
    private val battery = BatteryLevel(this)
    private val opening = Mutex()
    private var opened: Agent? = null
    private var driver: LoopDriver? = null

    /** The present moment, in the zone that the phone is in now. */
    fun now() = Now(clock(), ZoneId.systemDefault().id)

    /**
     * The agent, whose methods block.
     *
     * @throws AgentException if the database will not open. It is left as it is, and the next call tries again.
     */
    suspend fun agent(): Agent = withContext(dispatcher) {
        opening.withLock { opened ?: open().also { opened = it } }
    }

    /** Runs [block] off the main thread. */
    suspend fun <T> call(block: Agent.(Now) -> T): T = withContext(dispatcher) { agent().block(now()) }

    /** Like [call], for work that nobody watches: a failure, such as a full disk, is logged and gives null. */
    suspend fun <T> attempt(what: String, block: Agent.(Now) -> T): T? = try {
        call(block)
    } catch (error: AgentException) {
        // The message may quote a name, so only the kind is logged.
        Log.w(TAG, "Could not $what: ${error.javaClass.simpleName}")
        null
    }

    /** Emits at once, and again after any of [kinds]. Events are merged if the collector is slow. */
    fun changes(vararg kinds: Event): Flow<Unit> = events.of(kinds.asList())

    /** Pauses sharing until it is resumed, even if the database will not open. */
    suspend fun pause() {
        if (attempt("pause") { now -> apply(Change.Pause(until = null), now) } != null) return
        try {
            withContext(dispatcher) { holdPause(folder.path) }
        } catch (error: AgentException) {
            Log.w(TAG, "Could not hold a pause: ${error.javaClass.simpleName}")
        }
    }

    /** Tells the core the battery's level. Logging and the relay do so themselves. Call it before sending by hand. */
    suspend fun recordBattery() = battery.record()

    /** Stops all work and closes the database, for good. */
    suspend fun close() {
        scope.coroutineContext.job.cancelAndJoin()
        opening.withLock {
            driver?.close()
            opened?.close()
        }
    }

    /** Runs one turn of the relay loop. The loop then holds its own wake lock for any work that it has started. */
    internal suspend fun wakeRelayLoop() {
        attempt("wake the relay loop") { driver }?.tell(LoopEvent.Wake)
    }

    private fun open(): Agent {
        // JNA would load the library too, but only this calls its JNI_OnLoad.
        System.loadLibrary("thereabouts_mobile")
        val key = DatabaseKey(folder, keys).load()
        val agent = try {
            Agent(folder.path, key)
        } finally {
            key.fill(0)
        }
        agent.addListener(events)
        // Listeners may have tried to read while the database would not open, so tell them all to read again.
        Event.entries.forEach(events::onEvent)
        val driver = LoopDriver(this, agent.mail { relayLoop(hasSensor = true) }).also { driver = it }
        scope.launch { driver.run() }
        scope.launch { Notifier(this@Thereabouts).run(driver.wakes) }
        scope.launch { Schedule(this@Thereabouts).run() }
        scope.launch { keepChannelsNamed() }
        return agent
    }
}

/** The app's [Thereabouts]. */
val Context.thereabouts: Thereabouts
    get() {
        val owner = applicationContext as? Thereabouts.Owner
        return checkNotNull(owner) { "The Application must implement Thereabouts.Owner" }.thereabouts
    }
