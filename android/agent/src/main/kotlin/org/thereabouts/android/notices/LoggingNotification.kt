package org.thereabouts.android.notices

import android.app.Notification
import android.app.NotificationManager
import android.location.LocationManager
import androidx.core.app.NotificationCompat
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.mapNotNull
import kotlinx.coroutines.flow.merge
import org.thereabouts.android.Permissions
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.broadcasts
import org.thereabouts.android.languageChanges
import org.thereabouts.android.system
import org.thereabouts.android.worded
import org.thereabouts.android.wording
import org.thereabouts.core.Conventions
import org.thereabouts.core.Event
import org.thereabouts.core.Notice
import org.thereabouts.core.NoticeDetail
import org.thereabouts.core.NoticeKind
import org.thereabouts.wording.Wording

/** The notification that is there for as long as the logging service runs. */
internal class LoggingNotification(private val thereabouts: Thereabouts) {
    /** [helpers] is set only when logging is off and the service runs just for a call for help. */
    private data class State(
        val isPaused: Boolean,
        val helpers: List<String>?,
        val locationIsOn: Boolean,
        val language: String
    )

    private val context = thereabouts.context

    /** The first notification. It is due before the database opens, so it is in the system's language. */
    fun starting(): Notification = thereabouts.wording(Conventions()).use { wording ->
        builder(wording, wording.text("android-logging-title")).withPause(wording).build()
    }

    /** Keeps the notification up to date. A timed pause ends without an event, so each heartbeat checks too. */
    suspend fun keepCurrent() = merge(
        thereabouts.changes(Event.POLICY, Event.SETTINGS),
        thereabouts.languageChanges(),
        thereabouts.logging.heartbeat.beats,
        context.broadcasts(LocationManager.MODE_CHANGED_ACTION)
    ).conflate()
        .mapNotNull { readState() }
        .distinctUntilChanged { old, new -> old == new && isShown }
        .collect { context.show(null, ID, build(it)) }

    private val isShown get() = context.system<NotificationManager>().activeNotifications.any { it.id == ID }

    private suspend fun readState(): State? {
        val (status, isLogging) =
            thereabouts.attempt("read the status") { now -> status(now) to settings().logging } ?: return null
        // With neither logging nor a call, the service is about to be stopped.
        val helpers = if (isLogging) null else (status.callForHelp ?: return null).helpers.map { it.contact }
        val language = thereabouts.worded { it.language() }
        return State(status.paused, helpers, Permissions(context).locationIsOn, language)
    }

    private suspend fun build(state: State): Notification {
        if (state.helpers != null) return buildForCall(state.helpers)
        val titleId = if (state.locationIsOn) "android-logging-title" else "android-logging-title-location-off"
        val textId = if (state.isPaused) "android-logging-text-paused" else "android-logging-text-sharing"
        val opening = thereabouts.opening(null)
        val hiding = thereabouts.opening(NoticeKind.HideHere)
        return thereabouts.worded { wording ->
            val builder = builder(wording, wording.text(titleId))
            builder.setContentText(wording.text(textId)).setContentIntent(opening)
            if (!state.isPaused) builder.withPause(wording)
            builder.addAction(0, wording.text("hide-here"), hiding).build()
        }
    }

    /**
     * The notification for a call for help with logging off. It has no Pause button, since a call overrides a pause.
     */
    private suspend fun buildForCall(helpers: List<String>): Notification {
        val notice = Notice(NoticeKind.OwnCall, null, NoticeDetail.To(helpers), count = 1u, actions = emptyList())
        val opening = thereabouts.opening(notice.kind)
        return thereabouts.worded { wording ->
            builder(wording, wording.notification(notice).title)
                .setVisibility(NotificationCompat.VISIBILITY_PRIVATE)
                .setContentIntent(opening)
                .build()
        }
    }

    private fun builder(wording: Wording, title: String) = Channel.LOGGING.builder(context, wording)
        .setContentTitle(title)
        .setCategory(NotificationCompat.CATEGORY_SERVICE)
        .setForegroundServiceBehavior(NotificationCompat.FOREGROUND_SERVICE_IMMEDIATE)
        .setVisibility(NotificationCompat.VISIBILITY_PUBLIC)
        .setShowWhen(false)
        .setOngoing(true)
        // From Android 14 on, even this can be swiped away. Logging must stay visible, so a heartbeat reposts it.
        .setDeleteIntent(thereabouts.logging.heartbeat.alarm)

    private fun NotificationCompat.Builder.withPause(wording: Wording) =
        addAction(0, wording.text("android-pause"), ButtonReceiver.pause(context))

    companion object {
        const val ID = 0x7e01
    }
}
