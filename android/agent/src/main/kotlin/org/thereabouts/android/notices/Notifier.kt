package org.thereabouts.android.notices

import android.app.NotificationManager
import androidx.core.app.NotificationCompat
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.flow.merge
import org.thereabouts.android.R
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.awake
import org.thereabouts.android.system
import org.thereabouts.core.Event
import org.thereabouts.core.Notice
import org.thereabouts.core.NoticeButton
import org.thereabouts.core.NoticeKind

private const val ID = 0x7e02

/** Shows the core's notices as notifications. */
internal class Notifier(private val thereabouts: Thereabouts) {
    private val context = thereabouts.context

    suspend fun run() = merge(thereabouts.changes(Event.LOG, Event.CONTACTS), thereabouts.logging.heartbeat.beats)
        .conflate()
        .collect { context.awake(::showNew) }

    suspend fun showNew() {
        thereabouts.attempt("take notices") { now -> takeNotices(now) }?.forEach { show(it) }
    }

    /** The core cannot word this one: it may be the database that will not open. */
    suspend fun showStopped() {
        val title = context.getString(R.string.thereabouts_stopped)
        show(Notice(NoticeKind.Stalled, title, context.getString(R.string.thereabouts_stopped_text), emptyList()))
    }

    fun clearStopped() = dismiss(NoticeKind.Stalled)

    fun dismiss(kind: NoticeKind) = context.system<NotificationManager>().cancel(kind.tag, ID)

    /** Says, in the notice's own place, why its button did nothing. */
    suspend fun showFailure(contact: String, reason: String, retry: NoticeButton) {
        val title = context.getString(R.string.thereabouts_not_sent, contact)
        show(Notice(NoticeKind.Refused(contact), title, reason, listOf(retry)))
    }

    private suspend fun show(notice: Notice) {
        val builder = channelOf(notice.kind).builder(context)
            .setContentTitle(notice.title)
            .setContentText(notice.text)
            .setStyle(NotificationCompat.BigTextStyle())
            .setContentIntent(thereabouts.opening(notice.kind))
            .setOnlyAlertOnce(notice.kind == NoticeKind.Stalled)
            .setAutoCancel(true)
        for (button in notice.buttons) {
            val action = NotificationCompat.Action.Builder(0, button.label, ButtonReceiver.share(context, button))
            builder.addAction(action.setAuthenticationRequired(true).build())
        }
        context.show(notice.kind.tag, ID, builder.build())
    }

    private fun channelOf(kind: NoticeKind) = when (kind) {
        NoticeKind.Questions, NoticeKind.Suggestion -> Channel.QUESTIONS
        NoticeKind.Stalled -> Channel.PROBLEMS
        is NoticeKind.Refused, is NoticeKind.Answer, is NoticeKind.Compare, is NoticeKind.NewRelay -> Channel.CONTACTS
    }
}
