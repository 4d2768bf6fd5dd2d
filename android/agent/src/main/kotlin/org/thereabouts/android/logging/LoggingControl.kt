package org.thereabouts.android.logging

import android.content.Intent
import android.util.Log
import kotlinx.coroutines.flow.filter
import kotlinx.coroutines.flow.merge
import org.thereabouts.android.Permissions
import org.thereabouts.android.TAG
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.history
import org.thereabouts.android.notices.Notifier
import org.thereabouts.android.sensors.battery
import org.thereabouts.core.Event
import org.thereabouts.core.Pace

/**
 * Starts the logging service, which runs while the core plans any fixes: with logging on, or during a call for help.
 *
 * It runs only while its notification can be seen. Otherwise whoever had the phone for a minute could block that
 * notification, and leave a tracker behind that shows nothing.
 */
class LoggingControl internal constructor(private val thereabouts: Thereabouts) {
    private val context get() = thereabouts.context
    private val permissions get() = Permissions(context)

    internal val heartbeat by lazy { Heartbeat(context) }

    /** Read and written on the main thread. */
    internal var isRunning = false

    /**
     * Starts the service if it is wanted and allowed, or has it take up a new permission. Call it on the main thread,
     * while one of the app's activities is visible.
     */
    suspend fun start() {
        when {
            isRunning -> heartbeat.beat()

            // The owner is looking at the app, which says what is missing.
            !permissions.location || !permissions.notifications -> recordGap()

            isWanted() == true -> startService()
        }
    }

    /** Calls [start] now, after each change of the settings, and when a call for help begins with logging off. */
    suspend fun keepStarting() = merge(
        thereabouts.changes(Event.SETTINGS),
        thereabouts.changes(Event.CONTACTS).filter { !isRunning && isLogging() == false && isWanted() == true }
    ).collect { start() }

    /** Like [start] with the app closed, which takes the permission for location at all times. */
    internal suspend fun resume() {
        if (isRunning) return
        when (isWanted()) {
            true -> if (permissions.allowsLoggingWhileClosed) startService() else reportStopped()
            false -> Unit
            null -> reportStopped()
        }
    }

    /** Whether a fix may be taken outside the service's own sampling, as for an answer or at a watched circle. */
    internal suspend fun allowsFix() = (permissions.notifications || thereabouts.inbox.hasCaller) && isWanted() == true

    /** Whether the core plans any fixes. Null if the database will not open. */
    internal suspend fun isWanted() =
        thereabouts.attempt("ask how to sample") { now -> sampling(context.battery(), now).pace != Pace.OFF }

    private suspend fun isLogging() = thereabouts.attempt("read the settings") { settings().logging }

    private suspend fun startService() {
        try {
            context.startForegroundService(Intent(context, LoggingService::class.java))
        } catch (refusal: IllegalStateException) {
            Log.w(TAG, "The system refused to start logging", refusal)
            reportStopped()
        }
    }

    /** Tells the core and the owner that logging should run and cannot, unless it is off or has never run. */
    internal suspend fun reportStopped() {
        // Blocking notifications can kill the process before the service has removed its proximity alerts.
        if (!permissions.notifications) CircleWatch(thereabouts.context).stop()
        if (recordGap() != false) Notifier(thereabouts).showStopped()
    }

    /** Records a gap if logging is on and has ever had a fix. Returns whether it did, or null on failure. */
    private suspend fun recordGap() = thereabouts.attempt("record a gap") { now ->
        val hasLogged = settings().logging && status(now).lastSeen != null
        if (hasLogged) history { recordGap(now) }
        hasLogged
    }
}
