package org.thereabouts.android.logging

import android.app.NotificationManager
import android.app.Service
import android.content.Intent
import android.content.pm.ServiceInfo
import android.os.IBinder
import android.util.Log
import kotlinx.coroutines.Job
import kotlinx.coroutines.cancelAndJoin
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.merge
import kotlinx.coroutines.launch
import org.thereabouts.android.Permissions
import org.thereabouts.android.TAG
import org.thereabouts.android.broadcasts
import org.thereabouts.android.notices.LoggingNotification
import org.thereabouts.android.notices.Notifier
import org.thereabouts.android.thereabouts
import org.thereabouts.core.Event

/** Records the phone's location and reads the relay. It runs while fixes are wanted and its notification is visible. */
internal class LoggingService : Service() {
    private var work: Job? = null

    override fun onBind(intent: Intent?): IBinder? = null

    override fun onStartCommand(intent: Intent?, flags: Int, startId: Int): Int {
        // A null intent means that the system has restarted a killed service, so the app is in the background.
        val isAllowed = intent != null || Permissions(this).allowsLoggingWhileClosed
        if (!isAllowed || !enterForeground()) {
            thereabouts.scope.launch { thereabouts.logging.reportStopped() }
            stopSelf()
            return START_NOT_STICKY
        }
        thereabouts.logging.isRunning = true
        work?.cancel()
        work = thereabouts.scope.launch {
            runWhileWanted()
            thereabouts.logging.isRunning = false
            stopSelf(startId)
        }
        return START_STICKY
    }

    override fun onDestroy() {
        work?.cancel()
        thereabouts.logging.isRunning = false
    }

    private val isUnseen get() = !Permissions(this).notifications

    private fun notificationBlocks() = broadcasts(
        NotificationManager.ACTION_APP_BLOCK_STATE_CHANGED,
        NotificationManager.ACTION_NOTIFICATION_CHANNEL_BLOCK_STATE_CHANGED
    )

    private fun enterForeground(): Boolean = try {
        val notification = LoggingNotification(thereabouts).starting()
        startForeground(LoggingNotification.ID, notification, ServiceInfo.FOREGROUND_SERVICE_TYPE_LOCATION)
        true
    } catch (refusal: IllegalStateException) {
        Log.w(TAG, "The system refused to start logging", refusal)
        false
    } catch (refusal: SecurityException) {
        Log.w(TAG, "Logging lacks a permission", refusal)
        false
    }

    private suspend fun runWhileWanted() = coroutineScope {
        if (thereabouts.logging.isWanted() ?: return@coroutineScope thereabouts.logging.reportStopped()) {
            Notifier(thereabouts).clearStopped()
            val duties = launch {
                launch { Recorder(thereabouts).run() }
                launch { thereabouts.inbox.keepReading() }
                launch { LoggingNotification(thereabouts).keepCurrent() }
                launch { thereabouts.logging.heartbeat.run() }
            }
            merge(thereabouts.changes(Event.SETTINGS, Event.CONTACTS), notificationBlocks())
                .first { isUnseen || thereabouts.logging.isWanted() == false }
            duties.cancelAndJoin()
            if (isUnseen) thereabouts.logging.reportStopped()
        }
        thereabouts.logging.heartbeat.stop()
        CircleWatch(thereabouts.context).stop()
    }
}
