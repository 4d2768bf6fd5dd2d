package org.thereabouts.android.logging

import android.content.Intent
import android.util.Log
import org.thereabouts.android.Permissions
import org.thereabouts.android.TAG
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.history
import org.thereabouts.android.notices.Notifier

/**
 * Starts the logging service. It stops by itself when the owner turns logging off in the settings.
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
     * Starts logging if it is turned on and allowed, or has it take up a new permission. Call it on the main thread,
     * while one of the app's activities is visible.
     */
    suspend fun start() {
        when {
            isRunning -> heartbeat.beat()

            // The owner is looking at the app, which says what is missing.
            !permissions.location || !permissions.notifications -> recordGap()

            isOn() == true -> startService()
        }
    }

    /** The same with the app closed, which takes the permission for location at all times. */
    internal suspend fun resume() {
        if (isRunning) return
        when (isOn()) {
            true -> if (permissions.allowsLoggingWhileClosed) startService() else reportStopped()
            false -> Unit
            null -> reportStopped()
        }
    }

    /** Whether a fix may be taken outside the service's own sampling, as for an answer or at a watched circle. */
    internal suspend fun allowsFix() = (permissions.notifications || thereabouts.inbox.hasCaller) && isOn() == true

    /** Null if the database will not open. */
    internal suspend fun isOn() = thereabouts.attempt("read the settings") { settings().logging }

    private suspend fun startService() {
        try {
            context.startForegroundService(Intent(context, LoggingService::class.java))
        } catch (refusal: IllegalStateException) {
            Log.w(TAG, "The system refused to start logging", refusal)
            reportStopped()
        }
    }

    /** Tells the core and the owner that logging should run and cannot, unless it has never run. */
    internal suspend fun reportStopped() {
        // Blocking notifications can end the process before the service has taken its circles back.
        if (!permissions.notifications) CircleWatch(thereabouts.context).stop()
        if (recordGap() != false) Notifier(thereabouts).showStopped()
    }

    /** Gives whether there was any logging for it to be a gap in. */
    private suspend fun recordGap() = thereabouts.attempt("record a gap") { now ->
        val hasLogged = status(now).lastSeen != null
        if (hasLogged) history { recordGap(now) }
        hasLogged
    }
}
